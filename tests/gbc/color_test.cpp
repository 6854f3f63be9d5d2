#include <glm/geometric.hpp>

#include "gbc/console_test.h"
#include "gbc/engines/shared/color/light_tables.h"
#include "support/workspace.h"

namespace lambent::test {
namespace {

// Red light from the right, or from the top of a sky, and blue from elsewhere.
Image two_colored_image(bool sky) {
    Image image{32, 16, Image::Floats(32 * 16)};
    for (int i = 0; i < 32 * 16; ++i) {
        const bool red = sky ? i / 32 < 8 : i % 32 >= 16;
        std::get<Image::Floats>(image.pixels)[i] = {red ? 1 : 0.05F, 0.05F, red ? 0.05F : 1, 1};
    }
    return image;
}

TEST(Color, TheEmulatorsPictureIsAsNearToExactLightingAsReported) {
    for (const auto& [engine, least] : {std::pair("hicolor", 29), std::pair("palette", 25)}) {
        const Built built(made_subject({.width = 96, .height = 80, .views = 2}), {{"engine", engine}, {"lcd", "raw"}});
        const double psnr = measure_relit_psnr(built, 3);
        EXPECT_GT(psnr, least) << engine;
        EXPECT_NEAR(psnr, built.figure("relit_psnr"), 0.5) << engine;
    }
}

TEST(Color, SuzanneMeetsItsTargets) {
    const auto suzanne = shared_data("normal-maps/suzanne");
    if (!suzanne) GTEST_SKIP() << "no shared data";
    const Built built(load_views(*suzanne, {}), {{"lcd", "raw"}});
    EXPECT_GT(measure_relit_psnr(built, 67), 28);
    EXPECT_GE(built.figure("worst_views_per_second"), 20);
    EXPECT_LE(built.rom.bytes.size(), 512 << 10);
}

TEST(Hicolor, TurnsALargeObjectInTwoFramesAndAFullScreenInThree) {
    for (const auto& [shape, frames] :
         {std::pair(Shape{.width = 124, .height = 140, .views = 32, .colored = true}, 2),
          std::pair(Shape{.width = 160, .height = 144, .views = 32, .fills_frame = true}, 3)}) {
        const Built built(made_subject(shape), {});
        EXPECT_NEAR(built.figure("worst_views_per_second"), gbc::refresh_rate / frames, 0.01);
        EXPECT_GE(built.figure("hblank_margin_cycles"), 32);
        Debugger console(built.rom);
        console.run(first_second);
        console.run(60, button::right);
        EXPECT_GE(console.time(30, button::right).flips, 30 / frames);
        EXPECT_EQ(console.lost_writes(), 0);
    }
}

// One colour at a time, so that no error of the palettes hides one of the arithmetic.
TEST(Color, EveryTermOfTheModelIsLitInLinearLight) {
    const std::vector<Flags> cases{{},
                                   {{"light-color", "ff9040"}, {"ambient", "304080"}},
                                   {{"highlight", "0.6"}, {"tightness", "16"}, {"light-color", "ffe0b0"}},
                                   {{"second-light", "4080ff"}},
                                   {{"rim", "c06020"}},
                                   {{"toon", "4"}}};
    for (Flags flags : cases) {
        flags["engine"] = "palette";
        const Built built(made_subject({.width = 8, .height = 8, .views = 1, .colored = true}), flags);
        const gbc::Placement placement(built.subject, false);
        const gbc::Presets presets(built.project, nullptr);
        const gbc::FeatureSpace features(placement, presets[0]);
        const gbc::LightTables tables(presets, built.subject, features.glosses());
        double error = 0, count = 0;
        for (const gbc::ColorTile& tile : features.tiles(0)) {
            for (int pixel = 0; pixel < 64; ++pixel) {
                if (!tile.covers(pixel)) continue;
                const gbc::ColorEntry entry = tables.encode(features.swatch(tile.features[pixel]));
                const Texel& texel =
                    *placement.pixel(0, 8 * tile.cell.column + pixel % 8, 8 * tile.cell.row + pixel / 8).texel;
                for (const glm::vec3 light : fibonacci_directions(24)) {
                    const gbc::Pose pose{0, gbc::LightAngles::towards(light)};
                    const Rgb8 exact = to_rgb8(shade(texel.albedo, texel.normal,
                                                     built.subject.materials[texel.material].finish, presets.at(pose)));
                    const Rgb8 shown = gbc::displayed(tables.shade(entry, pose), Lcd::corrected);
                    error += std::abs(exact.r - shown.r) + std::abs(exact.g - shown.g) + std::abs(exact.b - shown.b);
                    count += 3;
                }
            }
        }
        // A step of five bits is 8.
        EXPECT_LT(error / count, 6) << testing::PrintToString(flags);
    }
}

TEST(Color, EachLookLightsAsItsModelSays) {
    const Built built(made_subject({.views = 1}), {});
    ASSERT_EQ(built.rom.presets, 4);
    for (int preset = 1; preset < built.rom.presets; ++preset) {
        EXPECT_GT(measure_relit_psnr(built, 9, preset), 23) << preset;
        EXPECT_FALSE(built.rom.predict({0, {96, 36}, preset}) == built.rom.predict({0, {96, 36}, preset - 1}));
    }
}

TEST(Color, AMatcapTurnsAboutTheViewAndASkyAboutTheVertical) {
    const auto is_red = [](gbc::Color15 color) { return (color & 31) > (color >> 10); };
    for (const char* engine : {"palette", "hicolor"}) {
        const Built matcap(made_subject({.views = 1}), {{"engine", engine}},
                           std::make_shared<Environment>(Environment::from_matcap(two_colored_image(false))));
        EXPECT_TRUE(plays_whole_pictures(matcap, random_script(40, 3, button::up | button::b), false));
        Debugger console(matcap.rom);
        console.run(first_second);
        EXPECT_TRUE(is_red(console.screen()(92, 72)) && !is_red(console.screen()(68, 72))) << engine;
        const Screenshot turned = console.show({0, {gbc::first_azimuth + 64, 36}}, 1);
        EXPECT_TRUE(is_red(turned(80, 61)) && !is_red(turned(80, 83))) << engine;
    }
    const Built sky(made_subject({.views = 1}), {},
                    std::make_shared<Environment>(Environment::from_sky(two_colored_image(true))));
    for (const int azimuth : {0, 100}) {
        const Screenshot picture = sky.rom.predict({0, {azimuth, 36}});
        EXPECT_TRUE(is_red(picture(80, 60)) && !is_red(picture(80, 84)));
    }
}

TEST(Color, TheLcdShowsCorrectedColoursAsTheyWereMeant) {
    for (const Rgb8 color : {Rgb8{200, 120, 60}, Rgb8{40, 90, 130}, Rgb8{128, 128, 128}, Rgb8{255, 255, 255}, Rgb8{}}) {
        const Rgb8 seen = gbc::displayed(gbc::nearest_color(to_linear(color), Lcd::corrected), Lcd::corrected);
        EXPECT_NEAR(seen.r, color.r, 7);
        EXPECT_NEAR(seen.g, color.g, 7);
        EXPECT_NEAR(seen.b, color.b, 7);
    }
    // The LCD brightens the middle of the range.
    EXPECT_EQ(gbc::nearest_color(to_linear({128, 128, 128}), Lcd::raw), 16 * 0x421);
    EXPECT_EQ(gbc::nearest_color(to_linear({128, 128, 128}), Lcd::corrected), 13 * 0x421);
}

TEST(Palette, RelightsInTheReportedCyclesAndWithinItsTarget) {
    const Built built(made_subject({.width = 120, .height = 108, .views = 1}), {{"engine", "palette"}});
    EXPECT_LE(built.figure("relight_cycles"), 7000);
    Debugger console(built.rom);
    console.run(first_second);
    console.run(45, button::up);
    const double moving = console.time(10, button::up).busy_cycles;
    console.run(45);
    const double still = console.time(10, 0).busy_cycles;
    EXPECT_NEAR((moving - still) / built.figure("relight_cycles"), 1, 0.02);
}

TEST(Palette, WorksAtSingleSpeed) {
    Built built(made_subject({.width = 120, .height = 100, .colored = true}), {{"engine", "palette"}});
    const int speed_switch = Debugger(built.rom).address_of("viewer_speed_switch");
    built.rom.bytes[speed_switch] = 0;
    EXPECT_TRUE(plays_whole_pictures(built, random_script(60, 2, 255 & ~button::select), true));
    Debugger console(built.rom);
    console.run(first_second);
    EXPECT_EQ(console.peek(gbc::reg::KEY1) & 0x80, 0);
}

}  // namespace
}  // namespace lambent::test
