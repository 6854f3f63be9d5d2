#include <fmt/format.h>

#include <glm/trigonometric.hpp>
#include <random>

#include "base/error.h"
#include "gbc/console_test.h"
#include "gbc_support/game_watch.h"
#include "gbc_support/random_job.h"

namespace lambent::test {
namespace {

struct GameCase {
    std::string name;
    Shape shape;
    Flags flags;
    Probe::Setup setup;
};

std::ostream& operator<<(std::ostream& out, const GameCase& given) { return out << given.name; }

Flags in_bank_1(Flags flags) {
    flags["first-bank"] = "1";
    return flags;
}

// Asks for a new pose every few frames. From the first picture on, each frame must show a whole one that was asked for.
testing::AssertionResult shows_whole_pictures(Probe& probe, const Exported& thing, int poses, unsigned seed) {
    std::mt19937 random(seed);
    const auto any = [&](int count) { return static_cast<int>(random() % count); };
    std::vector<gbc::Pose> asked{{0, {gbc::first_azimuth, thing.exported.engine.code.zenith}}};
    const auto shown = [&] {
        const Screenshot screen = probe.console.screen();
        return std::ranges::find_if(asked, [&](const gbc::Pose& pose) { return probe.expected(pose) == screen; });
    };
    const auto settle = [&] {
        for (int frame = 0; frame < 600 && probe.expected(asked.back()) != probe.console.screen(); ++frame)
            probe.run(1);
        return same_picture(probe.console.screen(), probe.expected(asked.back()));
    };
    probe.ask(asked[0]);
    if (auto first = settle(); !first) return first << " in the first picture";
    for (int i = 0; i < poses; ++i) {
        probe.ask(asked.emplace_back(gbc::Pose{any(thing.exported.job.placement().views()), {any(256), any(129)}}));
        for (int frames = 1 + any(5); frames > 0; --frames) {
            probe.run(1);
            const auto match = shown();
            if (match == asked.end())
                return same_picture(probe.console.screen(), probe.expected(asked[0])) << " at pose " << i;
            asked.erase(asked.begin(), match);
        }
    }
    return settle() << " in the last picture";
}

class EveryExport : public testing::TestWithParam<GameCase> {};

void check_in_a_game(const Exported& thing, const Probe::Setup& setup, int poses) {
    const gbc::Rom rom = Probe::build(thing);
    EXPECT_EQ(encoding_difference(thing.exported, rom), "");
    Probe probe(rom, thing, setup);
    ASSERT_TRUE(shows_whole_pictures(probe, thing, poses, 1));
    EXPECT_EQ(probe.broken_promises(), "");
    EXPECT_GT(probe.calls["lambent_work"].longest, 1000);
    EXPECT_LE(probe.calls["lambent_work"].longest, setup.steps * gbc::Library::step_cycles);
    EXPECT_LE(probe.longest_without_interrupts, gbc::Library::longest_without_interrupts);
    const gbc::VblankCost vblank = thing.exported.vblank;
    EXPECT_LE(probe.calls["lambent_present"].longest - gbc::VblankCost::leaving_cycles,
              setup.single_speed ? vblank.lines_at_single_speed() * 456 : vblank.lines() * 912);
    EXPECT_LE(thing.exported.size_of(sm83::Region::rom0, 0), 1024);
}

TEST_P(EveryExport, ShowsWholePicturesAndKeepsItsPromises) {
    check_in_a_game({made_subject(GetParam().shape), in_bank_1(GetParam().flags)}, GetParam().setup, 16);
}

TEST(InAGame, AnyExportWorksOrIsRefusedWithAReason) {
    int built = 0;
    for (unsigned seed = first_seed(); seed < first_seed() + 10; ++seed) {
        RandomJob job(seed, 112, 112);
        const int first_palette = job.any(0, 7);
        job.sometimes("palettes", fmt::format("{}-{}", first_palette, job.any(first_palette, 7)));
        // The probe's own sprites use tile 0.
        job.flags["first-tile"] = std::to_string(job.any(1, 140));
        job.sometimes("vram-bank", std::to_string(job.any(0, 1)));
        job.sometimes("tile-data", "8000");
        job.sometimes("map", "9c00");
        job.sometimes("high-ram", std::to_string(job.any(0, 96)));
        job.sometimes("interrupt-stack", std::to_string(job.any(112, 304)));
        if (job.kind != "hicolor") job.sometimes("at", fmt::format("{},{}", job.any(0, 6), job.any(0, 4)));
        job.sometimes("single-speed", "true");
        SCOPED_TRACE(job.description());
        std::optional<Exported> thing;
        try {
            thing.emplace(made_subject(job.shape), in_bank_1(job.flags));
        } catch (const Error& refusal) {
            EXPECT_NE(refusal.help(), "");
            continue;
        }
        ++built;
        check_in_a_game(
            *thing, {job.any(0, 1) ? 1 : job.any(2, 20), thing->exported.works_at_single_speed && job.any(0, 1)}, 5);
    }
    EXPECT_GT(built, 2);
}

const Shape tiny{.width = 24, .height = 24, .colored = true};
const Shape colorful{.colored = true, .roughness = 0.2F};
const Shape wide{.width = 112, .height = 96, .views = 2, .colored = true};

INSTANTIATE_TEST_SUITE_P(
    , EveryExport,
    testing::Values(
        GameCase{"Compiled", {}, {{"look", "classic"}}, {.steps = 1}},
        GameCase{"CompiledAcrossTheSeam",
                 colorful,
                 {{"engine", "compiled"}, {"first-tile", "120"}, {"at", "29,30"}},
                 {.steps = 3}},
        GameCase{
            "CompiledFlipped", wide, {{"engine", "compiled"}, {"first-tile", "9"}, {"high-ram", "0"}}, {.steps = 9}},
        GameCase{"CompiledInBothBanks",
                 wide,
                 {{"look", "classic"}, {"first-tile", "100"}, {"tile-data", "8000"}, {"map", "9c00"}},
                 {.steps = 1}},
        GameCase{"CompiledAtSingleSpeed",
                 {},
                 {{"look", "classic"}, {"single-speed", "true"}},
                 {.steps = 2, .single_speed = true}},
        GameCase{"CompiledFlippedAtSingleSpeed",
                 {.width = 47, .height = 37, .colored = true},
                 {{"engine", "compiled"}, {"first-tile", "101"}, {"palettes", "1-2"}, {"single-speed", "true"}},
                 {.steps = 1, .single_speed = true}},
        GameCase{"Direct", {}, {{"engine", "direct"}, {"vram-bank", "0"}}, {.steps = 4}},
        GameCase{"Palette", colorful, {{"second-light", "4080ff"}}, {.steps = 1}},
        GameCase{"PaletteFlipped", wide, {{"palettes", "2-4"}}, {.steps = 2}},
        GameCase{"PaletteInBothBanks", wide, {{"first-tile", "100"}, {"tile-data", "8000"}}, {.steps = 1}},
        GameCase{"OnePaletteAtSingleSpeed", {.views = 1}, {{"palettes", "6"}}, {.steps = 1, .single_speed = true}},
        GameCase{"Sprites", tiny, {{"layer", "sprites"}, {"palettes", "5-7"}}, {.steps = 1, .single_speed = true}},
        GameCase{"Map",
                 {.width = 176, .height = 64, .views = 1, .fills_frame = true},
                 {{"layer", "map"}, {"first-tile", "110"}},
                 {.steps = 1}},
        GameCase{"Hicolor",
                 colorful,
                 {{"engine", "hicolor"}, {"rim", "804020"}, {"highlight", "1"}, {"second-light", "4080ff"}},
                 {.steps = 5}},
        GameCase{"HicolorFlipped",
                 wide,
                 {{"engine", "hicolor"}, {"palettes", "0-7"}, {"second-light", "4080ff"}},
                 {.steps = 4}}),
    testing::PrintToStringParamName());

TEST(InAGame, ATorchGivesItsDirection) {
    const Exported thing(made_subject(tiny), in_bank_1({}));
    Probe probe(thing, {});
    probe.set(Probe::Field::has_torch, 1);
    probe.run(8);
    const glm::ivec2 middle(probe.word("thing_object", gbc::record::x), probe.word("thing_object", gbc::record::y));
    std::mt19937 random(1);
    for (int i = 0; i < 120; ++i) {
        const int reach = i < 100 ? 100 : 8191;
        std::uniform_int_distribution<int> along(-reach, reach);
        const glm::ivec3 offset(i == 0 ? 0 : along(random), i == 1 ? 0 : along(random), 1 + random() % 255);
        for (int byte = 0; byte < 4; ++byte)
            probe.set(Probe::Field::torch, (middle[byte / 2] + offset[byte / 2]) >> 8 * (byte % 2), byte);
        probe.set(Probe::Field::height, offset.z);
        probe.run(2);
        const glm::vec3 wanted = glm::normalize(glm::vec3(offset.x, -offset.y, offset.z));
        EXPECT_GT(glm::dot(probe.drawn_pose("thing").light.direction(), wanted), std::cos(glm::radians(4.F)))
            << offset.x << ", " << offset.y << ", " << offset.z;
    }
    // The shortest lengths take the longest.
    for (int byte = 0; byte < 4; ++byte) probe.set(Probe::Field::torch, (middle[byte / 2] - 1) >> 8 * (byte % 2), byte);
    probe.set(Probe::Field::height, 1);
    probe.run(2);
    EXPECT_LE(probe.calls["lambent_place_light"].longest, 3700);
}

TEST(InAGame, StopsInMidPictureAndStartsAgain) {
    const Exported thing(made_subject({}), in_bank_1({{"look", "classic"}}));
    Probe probe(thing, {.steps = 1});
    const gbc::Pose first{1, {10, 30}}, second{2, {140, 50}};
    probe.ask(first);
    probe.run(40);
    probe.ask({second.view + 3 * 4, second.light});
    probe.run(2);
    probe.set(Probe::Field::stop, 1);
    probe.run(30);
    EXPECT_TRUE(same_picture(probe.console.screen(), probe.expected(first)));
    probe.set(Probe::Field::stop, 0);
    probe.set(Probe::Field::restart, 1);
    probe.run(30);
    EXPECT_TRUE(same_picture(probe.console.screen(), probe.expected(second)));
    EXPECT_EQ(probe.console.peek(probe.console.address_of("lambent_count")), 1);
    EXPECT_EQ(probe.broken_promises(), "");
}

TEST(InAGame, StartingAgainKeepsTheLastPictureWhole) {
    const Exported thing(made_subject(wide), in_bank_1({{"look", "classic"}}));
    Probe probe(thing, {.steps = 8});
    std::array<gbc::Pose, 2> poses{{{0, {10, 30}}, {1, {140, 50}}}};
    probe.ask(poses[0]);
    probe.run(20);
    for (int round = 0; round < 2; ++round, std::swap(poses[0], poses[1])) {
        probe.ask(poses[1]);
        probe.set(Probe::Field::restart, 1);
        for (int frame = 0; frame < 16 && probe.console.screen() != probe.expected(poses[1]); ++frame, probe.run(1))
            ASSERT_TRUE(same_picture(probe.console.screen(), probe.expected(poses[0])));
        ASSERT_TRUE(same_picture(probe.console.screen(), probe.expected(poses[1])));
    }
}

TEST(InAGame, DoesNotStartAtASpeedThatIsTooSlow) {
    const Exported thing(made_subject(tiny), in_bank_1({{"engine", "hicolor"}}));
    Probe probe(thing, {.single_speed = true});
    probe.run(4);
    const Bytes before = probe.console.video_memory();
    probe.run(20);
    EXPECT_EQ(probe.console.peek(probe.console.address_of("started")), 0);
    EXPECT_EQ(probe.console.video_memory(), before);
}

}  // namespace
}  // namespace lambent::test
