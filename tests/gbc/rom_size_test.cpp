// The ways in which many views take less ROM.
#include "gbc/console_test.h"
#include "gbc/engines/shared/color/mirrors.h"
#include "gbc_support/game_watch.h"

namespace lambent::test {
namespace {

// Its second half mirrors its first.
Subject subject_with_mirror_images(const Shape& shape) {
    Subject subject = made_subject(shape);
    for (int view = 0; view < shape.views; ++view) {
        Surface image = subject.views[view];
        for (int y = 0; y < image.height; ++y) std::reverse(&image(0, y), &image(0, y) + image.width);
        for (Texel& texel : image.cells) texel.normal.x = -texel.normal.x;
        subject.views.push_back(std::move(image));
    }
    return subject;
}

const Shape lopsided{.width = 96, .height = 96, .views = 2, .colored = true, .roughness = 0.2F};

double exported_bytes(const Exported& thing) {
    Report report;
    gbc::report_export(thing.exported, report);
    return report.number("rom_bytes");
}

TEST(MirroredViews, AreFoundUnlessADetailDiffers) {
    Subject subject = subject_with_mirror_images(lopsided);
    subject.views[3](48, 48).albedo = 1.F - glm::round(subject.views[3](48, 48).albedo);
    const gbc::Mirrors mirrors(gbc::Placement(subject, false));
    EXPECT_EQ(mirrors.original_of(1), std::nullopt);
    EXPECT_EQ(mirrors.original_of(2), 0);
    EXPECT_EQ(mirrors.original_of(3), std::nullopt);
}

TEST(MirroredViews, AreLitAsWellAsTheirOriginals) {
    for (const char* highlight : {"0", "0.5"}) {
        const Flags flags{{"engine", "palette"}, {"lcd", "raw"}, {"highlight", highlight}};
        const Built both(subject_with_mirror_images(lopsided), flags);
        EXPECT_NEAR(measure_relit_psnr(both, 3), measure_relit_psnr(Built(made_subject(lopsided), flags), 3), 0.2);
        EXPECT_TRUE(plays_whole_pictures(both, random_script(60, 4, 255 & ~button::select), false));
    }
}

TEST(MirroredViews, ShareTheirTilesInAGame) {
    const Flags flags{{"first-bank", "1"}, {"first-tile", "1"}};
    const Exported thing(subject_with_mirror_images(lopsided), flags);
    Shape distinct = lopsided;
    distinct.views = 4;
    const double saved = exported_bytes({made_subject(distinct), flags}) - exported_bytes(thing);
    EXPECT_GT(saved, thing.exported.engine.code.most_tiles * gbc::block_size);
    Probe probe(thing, {.steps = 8});
    for (const int view : {2, 0, 3, 1, 2}) {
        const gbc::Pose pose{view, {40 * view, 40}};
        probe.ask(pose);
        probe.run(12);
        EXPECT_TRUE(same_picture(probe.console.screen(), probe.expected(pose))) << view;
    }
    EXPECT_EQ(probe.broken_promises(), "");
}

// Equal views keep their straight code, so the first view is lit in both ways.
TEST(CompactLighting, GivesTheColorsOfStraightCodeInLessRom) {
    Subject many = made_subject({.views = 16});
    many.has_albedo = true;
    for (Surface& view : many.views) {
        for (int y = 0; y < view.height; ++y) {
            for (int x = 0; x < view.width; ++x) view(x, y).albedo = {0.7F, x / 60.F, y / 50.F};
        }
    }
    for (const char* highlight : {"0", "0.5"}) {
        const Flags flags{{"first-bank", "1"}, {"first-tile", "1"}, {"palettes", "0-7"}, {"highlight", highlight}};
        Subject few = many;
        std::copy_n(many.views.begin(), 8, few.views.begin() + 8);
        const Exported compact(many, flags), straight(few, flags);
        EXPECT_LT(exported_bytes(compact) / 16, 0.6 * exported_bytes(straight) / 8);
        std::vector<Screenshot> relit;
        for (const Exported* thing : {&compact, &straight}) {
            const gbc::Pose pose{0, {110, 30}};
            Probe probe(*thing, {.steps = 1});
            probe.ask(pose);
            probe.run(40);
            EXPECT_TRUE(same_picture(probe.console.screen(), probe.expected(pose)));
            probe.tell(Probe::Command::light_color, 0x5299FF);
            probe.run(40);
            EXPECT_NE(relit.emplace_back(probe.console.screen()), probe.expected(pose));
            EXPECT_EQ(probe.broken_promises(), "");
            EXPECT_LE(probe.calls["lambent_work"].longest, gbc::Library::step_cycles);
        }
        for (int y = 56; y < 88; ++y)
            EXPECT_TRUE(std::equal(&relit[0](64, y), &relit[0](96, y), &relit[1](64, y))) << y;
    }
}

}  // namespace
}  // namespace lambent::test
