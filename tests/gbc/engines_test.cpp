#include <tbb/global_control.h>

#include "base/error.h"
#include "gbc/console_test.h"
#include "gbc_support/random_job.h"

namespace lambent::test {
namespace {

struct EngineCase {
    std::string name;
    Shape shape;
    Flags flags;
};

std::ostream& operator<<(std::ostream& out, const EngineCase& engine_case) { return out << engine_case.name; }

constexpr Shape small{};
constexpr Shape small_colored{.colored = true};
constexpr Shape large{.width = 150, .height = 120, .views = 3};
constexpr Shape full{.width = 160, .height = 144, .views = 2, .fills_frame = true, .colored = true};
constexpr int without_help = 255 & ~button::select;

class EveryEngine : public testing::TestWithParam<EngineCase> {};

INSTANTIATE_TEST_SUITE_P(
    , EveryEngine,
    testing::Values(EngineCase{"CompiledClassic", small, {{"look", "classic"}, {"outline", "true"}}},
                    EngineCase{"CompiledRough", {.roughness = 0.6F}, {{"engine", "compiled"}, {"dither", "noise"}}},
                    EngineCase{"CompiledTinted", small_colored, {{"engine", "compiled"}, {"rim", "444"}}},
                    EngineCase{"CompiledLarge", large, {{"engine", "compiled"}, {"cycles", "130000"}}},
                    EngineCase{"CompiledFull", full, {{"engine", "compiled"}, {"cycles", "550000"}}},
                    EngineCase{"DirectSmall", small, {{"engine", "direct"}}},
                    EngineCase{"DirectLarge", large, {{"engine", "direct"}, {"look", "classic"}}},
                    EngineCase{"PaletteSmall", small, {{"engine", "palette"}, {"dither", "ordered"}}},
                    EngineCase{"PaletteFull", full, {{"engine", "palette"}, {"second-light", "46c"}}},
                    EngineCase{"HicolorSmall", small, {{"outline", "true"}}},
                    EngineCase{"HicolorLarge", large, {{"toon", "3"}, {"dither", "noise"}}},
                    EngineCase{"HicolorFull", full, {}},
                    EngineCase{"HicolorRich", full, {{"second-light", "46c"}, {"rim", "840"}, {"highlight", "0.4"}}}),
    testing::PrintToStringParamName());

TEST_P(EveryEngine, ShowsOnlyWholePicturesAtThePredictedCost) {
    const Built built(made_subject(GetParam().shape), GetParam().flags);
    EXPECT_TRUE(plays_whole_pictures(built, random_script(100, 5, without_help), true));

    Debugger console(built.rom);
    console.run(first_second);
    console.run(50, button::up | button::right | button::select);
    console.run(10, button::up | button::right | button::b);
    console.run(10, button::up | button::right | button::select);
    EXPECT_EQ(console.lost_writes(), 0) << "with the help line on";

    const int frames_each = static_cast<int>(std::lround(gbc::refresh_rate / built.figure("pictures_per_second")));
    // About one turn of the object.
    const int pictures = 43 / frames_each;
    const Debugger::Timing timing = console.time(pictures * frames_each, button::up | button::right);
    EXPECT_GE(timing.pictures, pictures);
    const double cycles = timing.busy_cycles * pictures * frames_each / timing.pictures;
    EXPECT_LE(cycles, 1.02 * built.figure("worst_cycles"));
    const bool raster = built.rom.symbols.find("lambent_slice") != std::string::npos;
    // The palette engine's figure includes loading a view, which these few do not need in every frame.
    if (built.project.gbc.engine != Engine::palette) {
        EXPECT_NEAR(cycles / built.figure("mean_cycles"), 1, 0.02);
    }
    if (!raster) {
        EXPECT_LE(timing.longest_without_interrupts, gbc::line_cycles);
    }
}

TEST(Engines, AnyRomPlaysWholePicturesOrIsRefusedWithAReason) {
    int built = 0;
    for (unsigned seed = first_seed(); seed < first_seed() + 24; ++seed) {
        const RandomJob job(seed, seed % 4 ? 90 : 160, 144);
        SCOPED_TRACE(job.description());
        std::optional<Built> rom;
        try {
            rom.emplace(made_subject(job.shape), job.flags);
        } catch (const Error& refusal) {
            EXPECT_NE(refusal.help(), "");
            continue;
        }
        ++built;
        EXPECT_TRUE(plays_whole_pictures(*rom, random_script(24, seed, without_help), false));
    }
    EXPECT_GT(built, 12);
}

TEST(Engines, EmptyAndUnlitViewsAreShown) {
    Subject subject = made_subject({.views = 3, .colored = true});
    subject.views[1] = Surface(subject.views[0].width, subject.views[0].height);
    for (Texel& texel : subject.views[2].cells) texel.material = 3;
    for (const char* engine : {"compiled", "direct", "palette", "hicolor"}) {
        const Built built(subject, {{"engine", engine}});
        Debugger console(built.rom);
        console.run(first_second);
        const Screenshot empty = console.show({1, {0, 40}}, 3);
        EXPECT_TRUE(same_picture(empty, Screenshot(empty.width, empty.height, empty(0, 0)))) << engine;
        const Screenshot unlit = console.show({2, {0, 40}}, 3);
        EXPECT_NE(unlit(80, 72), unlit(0, 0)) << engine;
        EXPECT_TRUE(same_picture(console.show({2, {128, 20}}, 3), unlit)) << engine;
    }
}

TEST(Engines, ReachViewsInBanksPast255) {
    const Built built(made_subject({.width = 160, .height = 144, .views = 64, .fills_frame = true}),
                      {{"engine", "direct"}});
    ASSERT_EQ(built.rom.bytes.size(), 8 << 20);
    Debugger console(built.rom);
    console.run(first_second);
    for (const int view : {31, 62, 63}) {
        const gbc::Pose pose{view, {10, 36}};
        EXPECT_TRUE(same_picture(console.show(pose, 64, 30), built.rom.predict(pose)));
    }
}

TEST(Engines, GiveTheSameBytesOnAnyNumberOfThreads) {
    for (const char* engine : {"compiled", "direct", "palette", "hicolor"}) {
        const Subject subject = made_subject({.views = 5, .colored = true});
        const Bytes many = Built(subject, {{"engine", engine}}).rom.bytes;
        const tbb::global_control one(tbb::global_control::max_allowed_parallelism, 1);
        EXPECT_TRUE(Built(subject, {{"engine", engine}}).rom.bytes == many) << engine;
    }
}

}  // namespace
}  // namespace lambent::test
