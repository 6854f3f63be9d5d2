// How near the colour engines come to glossy, shadowed and dark subjects.
#include <fmt/format.h>

#include <glm/geometric.hpp>

#include "gbc/console_test.h"
#include "gbc/engines/shared/color/color_scene.h"
#include "gbc_support/exported.h"
#include "process/process.h"
#include "support/workspace.h"

namespace lambent::test {
namespace {

// A plate that faces the viewer, with a fin that stands out from its middle.
Built finned_plate(Flags flags, float albedo = 0.8F) {
    const ScratchFolder folder;
    folder.write("fin.mtl", to_bytes(fmt::format("newmtl Paint\nKd {0} {0} {0}\nKs 0 0 0\n", albedo)));
    folder.write("fin.obj", to_bytes("mtllib fin.mtl\nusemtl Paint\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
                                     "v 0 -1 0\nv 0 1 0\nv 0 1 1\nv 0 -1 1\nf 1 2 3 4\nf 5 6 7 8\n"));
    flags.insert({{"views", "1"}, {"turn", "0"}, {"tilt", "0"}, {"size", "64x64"}, {"lcd", "raw"}});
    return Built(load_views(folder.path() / "fin.obj", flags), flags);
}

// The green levels to the left and to the right of the fin.
std::pair<int, int> beside_the_fin(const Built& built, gbc::LightAngles light) {
    Debugger console(built.rom);
    console.run(first_second);
    const Screenshot shot = console.show({0, light}, 1);
    return {shot(72, 72) >> 5 & 31, shot(88, 72) >> 5 & 31};
}

TEST(Shadows, FallAwayFromTheLight) {
    for (const char* engine : {"hicolor", "palette"}) {
        const Built built = finned_plate({{"engine", engine}});
        const auto [left, right] = beside_the_fin(built, {0, 40});
        EXPECT_LT(left + 6, right) << engine;
        const auto [now_lit, now_dark] = beside_the_fin(built, {128, 40});
        EXPECT_LT(now_dark + 6, now_lit) << engine;
    }
    const auto [left, right] = beside_the_fin(finned_plate({{"shadows", "off"}}), {0, 40});
    EXPECT_NEAR(left, right, 2);
}

TEST(Exposure, RaisesOnlyDarkModels) {
    const auto level = [](const Flags& flags, float albedo) {
        return beside_the_fin(finned_plate(flags, albedo), {0, 0}).first;
    };
    EXPECT_GT(level({}, 0.1F), level({{"exposure", "1"}}, 0.1F) + 4);
    EXPECT_EQ(level({}, 0.8F), level({{"exposure", "1"}}, 0.8F));
}

TEST(SwatchFit, FindsOneNormalsOwnHighlightAndWidensThatOfMany) {
    const Subject subject{.materials = {{"", {.highlight = 0.5F, .tightness = 64}}}};
    const gbc::Responses responses(subject, {}, true);
    const std::vector<float> tightnesses{64, 32, 16, 8};
    const auto fitted = [&](float spread) {
        std::vector<Texel> texels;
        for (int i = 0; i < 25; ++i) {
            const glm::vec2 slope = glm::vec2(0.3F, -0.1F) + spread * glm::vec2(i % 5 - 2, i / 5 - 2);
            texels.push_back({.normal = glm::normalize(glm::vec3(slope, 1)), .albedo = {0.4F, 0.1F, 0.2F}});
        }
        gbc::Members members;
        for (const Texel& texel : texels) members.texels.push_back(&texel);
        return gbc::fit_swatch(responses, members, {{glm::vec3(0.3F)}}, tightnesses).best;
    };
    const gbc::Swatch one = fitted(0), many = fitted(0.15F);
    EXPECT_LT(glm::distance(one.point.albedo, glm::vec3(0.4F, 0.1F, 0.2F)), 0.03);
    EXPECT_LT(glm::distance(*one.highlight_centre, glm::vec2(0.286F, -0.095F)), 0.02);
    EXPECT_NEAR(one.finish.tightness, 64, 0.1);
    EXPECT_NEAR(one.finish.highlight, 0.5, 0.08);
    EXPECT_LT(many.finish.tightness, 33);
    EXPECT_LT(many.finish.highlight, 0.2);
}

TEST(EqualViews, AreStoredOnce) {
    const Subject two = made_subject({.width = 96, .height = 96, .views = 2, .colored = true});
    Subject many = two;
    for (int view = 2; view < 24; ++view) many.views.push_back(two.views[view / 3 % 2]);
    for (const char* engine : {"palette", "compiled"}) {
        const Flags flags{{"engine", engine}};
        const Built built(many, flags);
        EXPECT_EQ(built.rom.bytes.size(), Built(two, flags).rom.bytes.size()) << engine;
        EXPECT_TRUE(plays_whole_pictures(built, random_script(60, 5), false)) << engine;
    }
}

TEST(Exports, OfTheClassicTeapotTakeFourteenBanks) {
    const auto teapot = shared_data("normal-maps/teapot");
    if (!teapot) GTEST_SKIP() << "no shared data";
    const Flags flags{{"normals", "world-z-up"}, {"outline", "true"}, {"look", "classic"}};
    const Exported thing(load_views(*teapot, flags), flags);
    EXPECT_LE(thing.exported.bank_count(), 14);
    EXPECT_LT(thing.exported.engine.report.number("wrong_shade"), 0.03);
}

// The mean step in the features' error between pixels that lie side by side across a border.
float step_across_borders(const gbc::PaletteFit& fit) {
    const auto error = [&](std::size_t tile, int pixel) {
        const gbc::Subpalette& subpalette = fit.subpalettes()[fit.palette_of(tile)];
        gbc::Feature miss = subpalette.centres[fit.pixels(tile, Dither::none)[pixel] - subpalette.background];
        for (int axis = 0; axis < gbc::feature_size; ++axis) miss[axis] -= fit.tiles()[tile].features[pixel][axis];
        return miss;
    };
    float sum = 0, count = 0;
    for (std::size_t tile = 1; tile < fit.tiles().size(); ++tile) {
        const gbc::ColorTile &left = fit.tiles()[tile - 1], &right = fit.tiles()[tile];
        for (int pixel = 0; pixel < 64 && left.cell.row == right.cell.row; pixel += 8) {
            if (!left.covers(pixel + 7) || !right.covers(pixel)) continue;
            sum += std::sqrt(gbc::distance_squared(error(tile - 1, pixel + 7), error(tile, pixel)));
            count += 1;
        }
    }
    return sum / count;
}

TEST(Seams, AreSmallerOnceHidden) {
    const Subject subject = made_subject({.width = 96, .height = 96, .views = 1, .roughness = 0.1F});
    const gbc::Placement placement(subject, false);
    const gbc::Presets presets({}, nullptr);
    const gbc::ColorScene scene(placement, presets, Dither::none, 8);
    gbc::PaletteFit fit = scene.start_fit(0, scene.fixed_strips);
    fit.improve();
    const float before = step_across_borders(fit);
    fit.hide_seams();
    EXPECT_LT(step_across_borders(fit), 0.9F * before);
}

}  // namespace
}  // namespace lambent::test
