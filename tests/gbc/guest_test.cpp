#include <fmt/core.h>

#include <glm/trigonometric.hpp>
#include <random>

#include "base/error.h"
#include "gbc/console_test.h"
#include "gbc_support/game_watch.h"

namespace lambent::test {
namespace {

struct GuestCase {
    std::string name;
    Shape shape;
    Flags flags;
    Probe::Setup setup;
};

std::ostream& operator<<(std::ostream& out, const GuestCase& given) { return out << given.name; }

Flags in_bank_1(Flags flags) {
    flags["first-bank"] = "1";
    return flags;
}

// Asks for a new pose every few frames. From the first picture on, each frame must show a whole one that was asked for.
testing::AssertionResult shows_whole_pictures(Probe& probe, const Exported& thing, int poses, unsigned seed) {
    std::mt19937 random(seed);
    const auto any = [&](int count) { return static_cast<int>(random() % count); };
    std::vector<gbc::Pose> asked{{0, {gbc::first_azimuth, thing.guest.engine.code.zenith}}};
    const auto shown = [&] {
        const Screenshot screen = probe.console.screen();
        return std::ranges::find_if(asked, [&](const gbc::Pose& pose) { return probe.expected(pose) == screen; });
    };
    const auto settle = [&] {
        for (int frame = 0; frame < 400 && probe.expected(asked.back()) != probe.console.screen(); ++frame)
            probe.run(1);
        return same_picture(probe.console.screen(), probe.expected(asked.back()));
    };
    probe.ask(asked[0]);
    if (auto first = settle(); !first) return first << " in the first picture";
    for (int i = 0; i < poses; ++i) {
        probe.ask(asked.emplace_back(gbc::Pose{any(thing.guest.job.placement().views()), {any(256), any(129)}}));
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

class EveryGuest : public testing::TestWithParam<GuestCase> {};

void check_in_a_game(const Exported& thing, const Probe::Setup& setup, int poses) {
    const gbc::Rom rom = Probe::build(thing);
    EXPECT_EQ(encoding_difference(thing.guest, rom), "");
    Probe probe(rom, thing, setup);
    ASSERT_TRUE(shows_whole_pictures(probe, thing, poses, 1));
    EXPECT_EQ(probe.broken_promises(), "");
    EXPECT_GT(probe.calls["lambent_work"].longest, 1000);
    EXPECT_LE(probe.calls["lambent_work"].longest, setup.steps * gbc::Library::step_cycles);
    EXPECT_LE(probe.longest_without_interrupts, gbc::Library::longest_without_interrupts);
    const gbc::VblankCost vblank = thing.guest.vblank;
    EXPECT_LE(probe.calls["lambent_present"].longest,
              setup.single_speed ? vblank.lines_at_single_speed() * 456 : vblank.lines() * 912);
    EXPECT_LE(thing.guest.size_of(sm83::Region::rom0, 0), 1024);
}

TEST_P(EveryGuest, ShowsWholePicturesAndKeepsItsPromises) {
    check_in_a_game({made_subject(GetParam().shape), in_bank_1(GetParam().flags)}, GetParam().setup, 16);
}

// `make soak-gbc` runs many more, by --gtest_repeat and --gtest_shuffle.
TEST(Guest, AnyExportWorksOrIsRefusedWithAReason) {
    std::mt19937 random(GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 1);
    const auto any = [&](int first, int last) { return first + static_cast<int>(random() % (last - first + 1)); };
    int built = 0;
    for (int trial = 0; trial < 8; ++trial) {
        const std::string kind = std::array{"compiled", "direct", "palette", "hicolor", "sprites", "map"}[any(0, 5)];
        const int most = kind == "sprites" ? 48 : 112;
        const Shape shape{any(6, most),
                          any(6, most),
                          kind == "map" ? 1 : any(1, 3),
                          any(0, 3) == 0,
                          any(0, 1) == 0,
                          static_cast<float>(any(0, 4)) / 8,
                          static_cast<unsigned>(trial)};
        Flags flags{{kind == "sprites" || kind == "map" ? "layer" : "engine", kind}};
        const auto sometimes = [&](const std::string& name, const std::string& value) {
            if (any(0, 2) == 0) flags[name] = value;
        };
        const int first_palette = any(0, 7);
        sometimes("palettes", fmt::format("{}-{}", first_palette, any(first_palette, 7)));
        // The probe's own sprites use tile 0.
        flags["first-tile"] = std::to_string(any(1, 140));
        sometimes("vram-bank", std::to_string(any(0, 1)));
        sometimes("tile-data", "8000");
        sometimes("map", "9c00");
        sometimes("high-ram", std::to_string(any(0, 96)));
        sometimes("interrupt-stack", std::to_string(any(112, 304)));
        sometimes("dither", any(0, 1) ? "ordered" : "noise");
        sometimes("outline", "true");
        sometimes("rim", "604020");
        if (kind != "direct") sometimes("highlight", "0.6");
        if (kind != "direct" && kind != "compiled") sometimes("second-light", "2040a0");
        if (kind != "hicolor") sometimes("at", fmt::format("{},{}", any(0, 6), any(0, 4)));
        if (kind != "hicolor") sometimes("single-speed", "true");
        SCOPED_TRACE(testing::PrintToString(flags) + fmt::format(" {}x{}x{}", shape.width, shape.height, shape.views));
        std::optional<Exported> thing;
        try {
            thing.emplace(made_subject(shape), in_bank_1(flags));
        } catch (const Error& refusal) {
            EXPECT_NE(refusal.help(), "");
            continue;
        }
        ++built;
        check_in_a_game(*thing, {any(0, 1) ? 1 : any(2, 20), thing->guest.works_at_single_speed && any(0, 1)}, 5);
    }
    EXPECT_GT(built, 0);
}

const Shape tiny{.width = 24, .height = 24, .colored = true};
const Shape colorful{.colored = true, .roughness = 0.2F};
const Shape wide{.width = 112, .height = 96, .views = 2, .colored = true};

INSTANTIATE_TEST_SUITE_P(
    , EveryGuest,
    testing::Values(
        GuestCase{"Compiled", {}, {{"look", "classic"}}, {.steps = 1}},
        GuestCase{"CompiledAcrossTheSeam",
                  colorful,
                  {{"engine", "compiled"}, {"first-tile", "120"}, {"at", "29,30"}},
                  {.steps = 3}},
        GuestCase{
            "CompiledFlipped", wide, {{"engine", "compiled"}, {"first-tile", "9"}, {"high-ram", "0"}}, {.steps = 9}},
        GuestCase{"CompiledInBothBanks",
                  wide,
                  {{"look", "classic"}, {"first-tile", "100"}, {"tile-data", "8000"}, {"map", "9c00"}},
                  {.steps = 1}},
        GuestCase{"CompiledAtSingleSpeed",
                  {},
                  {{"look", "classic"}, {"single-speed", "true"}},
                  {.steps = 2, .single_speed = true}},
        GuestCase{"Direct", {}, {{"engine", "direct"}, {"vram-bank", "0"}}, {.steps = 4}},
        GuestCase{"Palette", colorful, {{"second-light", "4080ff"}}, {.steps = 1}},
        GuestCase{"PaletteFlipped", wide, {{"palettes", "2-4"}}, {.steps = 2}},
        GuestCase{"OnePaletteAtSingleSpeed", {.views = 1}, {{"palettes", "6"}}, {.steps = 1, .single_speed = true}},
        GuestCase{"Sprites", tiny, {{"layer", "sprites"}, {"palettes", "5-7"}}, {.steps = 1, .single_speed = true}},
        GuestCase{"Map",
                  {.width = 176, .height = 64, .views = 1, .fills_frame = true},
                  {{"layer", "map"}, {"first-tile", "110"}},
                  {.steps = 1}},
        GuestCase{"Hicolor", colorful, {{"engine", "hicolor"}, {"rim", "804020"}}, {.steps = 5}},
        GuestCase{"HicolorFlipped",
                  wide,
                  {{"engine", "hicolor"}, {"palettes", "0-7"}, {"second-light", "4080ff"}},
                  {.steps = 4}}),
    testing::PrintToStringParamName());

TEST(Guest, ATorchGivesItsDirection) {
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
}

TEST(Guest, StopsInMidPictureAndStartsAgain) {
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

TEST(Guest, DoesNotStartAtASpeedThatIsTooSlow) {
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
