// What a game sets at run time: the light's colours, fades, and its own buffer.
#include <fmt/format.h>

#include "gbc/console_test.h"
#include "gbc_support/game_watch.h"
#include "gbc_support/made_maps.h"
#include "light/environment.h"

namespace lambent::test {
namespace {

using Command = Probe::Command;

struct LightCase {
    std::string name;
    Flags flags;
};

std::ostream& operator<<(std::ostream& out, const LightCase& given) { return out << given.name; }

const Shape small_ball{.width = 32, .height = 32, .views = 2, .colored = true};
const gbc::Pose from_the_left{1, {110, 34}};

Flags with(Flags flags, const Flags& more) {
    flags.insert(more.begin(), more.end());
    flags["first-bank"] = "1";
    return flags;
}

void tell_and_wait(Probe& probe, Command command, int argument) {
    probe.tell(command, argument);
    probe.run(2);
}

int map_levels(int color, auto level) {
    return level(color & 31) | level(color >> 5 & 31) << 5 | level(color >> 10 & 31) << 10;
}

int faded(int color, int fade) {
    return map_levels(color, [&](int level) {
        return static_cast<int>(std::lround(level + ((fade > 0 ? 31 : 0) - level) * std::abs(fade) / 16.0));
    });
}

int corrected_for_advance(int color) {
    return map_levels(color, [](int level) { return level > 10 ? level * 3 / 4 + 8 : level * 3 / 2; });
}

int distance(int color, int other) {
    int most = 0;
    for (const int shift : {0, 5, 10}) most = std::max(most, std::abs((color >> shift & 31) - (other >> shift & 31)));
    return most;
}

struct Gap {
    int most = 0;
    double mean = 0;
};

// In levels, over the object's pixels, from its prediction after `change`.
Gap gap_from(const Screenshot& screen, const Exported& thing, const gbc::Pose& pose, auto change) {
    const Screenshot predicted = thing.exported.engine.predict(pose);
    const auto& cells = thing.exported.job.placement().cells(pose.view);
    Gap gap;
    for (const gbc::Cell cell : cells) {
        for (int i = 0; i < 64; ++i) {
            const int x = 8 * cell.column + i % 8, y = 8 * cell.row + i / 8;
            const int apart = distance(screen(x, y), change(predicted(x, y)));
            gap = {std::max(gap.most, apart), gap.mean + apart / (64.0 * static_cast<double>(cells.size()))};
        }
    }
    return gap;
}

int palette_color(const Probe& probe, int index) {
    const Bytes video = probe.console.video_memory();
    return (video[0x4000 + 2 * index] | video[0x4001 + 2 * index] << 8) & 0x7FFF;
}

class EveryEngineInAGame : public testing::TestWithParam<LightCase> {};

// Against exact lighting in the new colours, it must be about as close as an export that was made for them.
TEST_P(EveryEngineInAGame, TakesTheLightsColorsAtRunTime) {
    const Exported thing(made_subject(small_ball), with(GetParam().flags, {{"ambient", "606060"}}));
    // Three quarters of the brightness is 0.54 of the light.
    const Exported wanted(made_subject(small_ball),
                          with(GetParam().flags, {{"light-color", "3c73c2"}, {"ambient", "502030"}}));
    Probe probe(thing, {.steps = 3});
    probe.ask(from_the_left);
    probe.run(20);
    const Screenshot before = probe.console.screen();
    tell_and_wait(probe, Command::light_color, 0x5299FF);
    tell_and_wait(probe, Command::ambient, 0x502030);
    tell_and_wait(probe, Command::brightness, 96);
    probe.run(45);

    const Picture exact = wanted.exported.engine.exact(from_the_left);
    const auto error_of = [&](const Screenshot& screen) {
        double sum = 0, count = 0;
        for (int y = 56; y < 88; ++y) {
            for (int x = 64; x < 96; ++x) {
                if (thing.exported.job.placement().pixel(from_the_left.view, x, y).kind == gbc::Pixel::Kind::empty)
                    continue;
                const Rgb8 shown = gbc::displayed(screen(x, y), thing.exported.job.lcd()), aim = exact(x, y);
                sum += std::abs(shown.r - aim.r) + std::abs(shown.g - aim.g) + std::abs(shown.b - aim.b);
                count += 3;
            }
        }
        return sum / count;
    };
    const double best = error_of(wanted.exported.engine.predict(from_the_left));
    EXPECT_LT(error_of(probe.console.screen()), best + 3);
    EXPECT_GT(std::abs(error_of(before) - best), 4);
    EXPECT_EQ(probe.broken_promises(), "");
    EXPECT_LE(probe.calls["lambent_work"].longest, 3 * gbc::Library::step_cycles);
}

TEST_P(EveryEngineInAGame, FadesAndComesBack) {
    const Exported thing(made_subject(small_ball), with(GetParam().flags, {}));
    Probe probe(thing, {.steps = 2});
    probe.run(8);
    gbc::Pose pose = from_the_left;
    for (const int fade : {-5, -16, 9, 16, -100, 0}) {
        pose.view ^= 1;
        probe.ask(pose);
        probe.tell(Command::fade, fade);
        probe.run(32);
        const Gap gap =
            gap_from(probe.console.screen(), thing, pose, [&](int color) { return faded(color, std::max(fade, -16)); });
        EXPECT_LE(gap.most, fade % 16 == 0 || fade < -16 ? 0 : 1) << fade;
    }
    EXPECT_EQ(probe.broken_promises(), "");
    EXPECT_LE(probe.calls["lambent_work"].longest, 2 * gbc::Library::step_cycles);
}

INSTANTIATE_TEST_SUITE_P(
    , EveryEngineInAGame,
    testing::Values(LightCase{"Palette", {{"second-light", "302000"}, {"rim", "202020"}, {"highlight", "0.6"}}},
                    LightCase{"Hicolor", {{"engine", "hicolor"}}}, LightCase{"Compiled", {{"engine", "compiled"}}},
                    LightCase{"Direct", {{"engine", "direct"}}}),
    testing::PrintToStringParamName());

TEST(LightInAGame, WhiteLightLeavesASkyAndAGivenRampAsTheyAre) {
    const Image sky{16, 16, Image::Floats(256, glm::vec4(0.3F, 0.5F, 0.9F, 1))};
    const auto environment = std::make_shared<Environment>(Environment::from_matcap(sky));
    for (const bool has_sky : {true, false}) {
        const Exported thing(made_subject(small_ball), with({}, has_sky ? Flags{} : Flags{{"look", "classic"}}),
                             "thing", gbc::Toolchain::gbdk, has_sky ? environment : nullptr);
        Probe probe(thing, {});
        probe.ask(from_the_left);
        probe.run(8);
        const auto gap = [&] { return gap_from(probe.console.screen(), thing, from_the_left, std::identity{}); };
        probe.tell(Command::brightness, 128);
        probe.run(6);
        EXPECT_LT(gap().mean, 0.8) << has_sky;
        probe.tell(Command::brightness, 60);
        probe.run(6);
        EXPECT_GT(gap().mean, 1.5) << has_sky;
    }
}

TEST(LightInAGame, TheGamesPalettesFadeInTheSameFrameAsATurningObject) {
    const Exported thing(made_subject(small_ball), with({}, {}));
    Probe probe(thing, {});
    probe.run(8);
    tell_and_wait(probe, Command::own_palette, 0);
    tell_and_wait(probe, Command::own_palette, 15);
    constexpr int red = 31, last = 5 | 16 << 5 | 27 << 10;
    const int background = palette_color(probe, 4);
    for (int frame = 0; frame < 40; ++frame) {
        probe.ask({frame % 2, {5 * frame, 30}});
        probe.tell(Command::fade, std::min(frame / 2, 16));
        probe.run(1);
        // Red's green goes from 0 to 31, so it tells how far the fade is.
        const int fade = static_cast<int>(std::ceil((palette_color(probe, 0) >> 5 & 31) * 16 / 31.0));
        EXPECT_LE(distance(palette_color(probe, 0), faded(red, fade)), 1);
        EXPECT_LE(distance(palette_color(probe, 63), faded(last, fade)), 1) << frame;
        EXPECT_LE(distance(palette_color(probe, 4), faded(background, fade)), 1) << frame;
    }
    EXPECT_EQ(palette_color(probe, 63), 0x7FFF);
    EXPECT_EQ(probe.console.lost_writes(), 0);
}

TEST(LightInAGame, ABufferGetsWhatTheHardwareWould) {
    const Exported thing(made_subject(small_ball), with({}, {}));
    Probe probe(thing, {});
    probe.run(8);
    const int before = palette_color(probe, 6);
    tell_and_wait(probe, Command::use_buffer, 1);
    probe.ask(from_the_left);
    tell_and_wait(probe, Command::fade, 4);
    probe.run(2);
    EXPECT_EQ(palette_color(probe, 6), before);
    std::vector<int> buffered(32);
    for (int i = 0; i < 32; ++i) buffered[i] = probe.word("buffer", 2 * i);
    tell_and_wait(probe, Command::use_buffer, 0);
    probe.run(1);
    for (int i = 0; i < 32; ++i) EXPECT_EQ(buffered[i], i < 4 ? 0 : palette_color(probe, i)) << i;
    EXPECT_NE(palette_color(probe, 6), before);
}

TEST(LightInAGame, CostsWhatTheManualSays) {
    const Exported thing(made_subject(small_ball), with({}, {}));
    Probe probe(thing, {.quiet = true});
    int azimuth = 0;
    const auto cycles_of_a_picture = [&] {
        probe.run(5);
        probe.calls.clear();
        probe.ask({0, {azimuth += 16, 48}});
        probe.run(4);
        return probe.calls.at("lambent_work").longest;
    };
    const int plain = cycles_of_a_picture();
    probe.tell(Probe::Command::light_color, 0xFFB060);
    const int colored = cycles_of_a_picture();
    probe.tell(Probe::Command::fade, -8);
    probe.run(1);
    const int fading = probe.calls.at("lambent_set_fade").longest, when_faded = cycles_of_a_picture();
    EXPECT_NEAR(plain, 8600, 600);
    EXPECT_NEAR(colored, 21500, 1000);
    EXPECT_NEAR(fading, 17300, 1000);
    EXPECT_NEAR(when_faded, 34600, 1500);
}

TEST(LightInAGame, AnAdvanceGetsBrighterColors) {
    const Exported thing(made_subject(small_ball), with({}, {}));
    Probe probe(thing, {});
    probe.console.poke(probe.console.address_of("_is_GBA"), 1);
    probe.ask(from_the_left);
    probe.run(10);
    EXPECT_EQ(gap_from(probe.console.screen(), thing, from_the_left, corrected_for_advance).most, 0);
}

// The pixels of a viewer's first picture that an Advance shows as a Game Boy Color does, and those that it has wrong.
std::pair<int, int> same_and_wrong_on_advance(const Built& built) {
    const auto screen_of = [&](int model) {
        GameBoy console(built.rom.bytes);
        set_register_b(console, model);
        console.run(first_second);
        return console.screen();
    };
    const Screenshot color = screen_of(0), advance = screen_of(1);
    int same = 0, wrong = 0;
    // The help line is below.
    for (int i = 0; i < 160 * 128; ++i) {
        const bool is_right = advance.cells[i] == corrected_for_advance(color.cells[i]);
        if (!is_right) ++(advance.cells[i] == color.cells[i] ? same : wrong);
    }
    return {same, wrong};
}

TEST(LightInTheViewer, AnAdvanceGetsBrighterColors) {
    for (const char* engine : {"palette", "compiled", "sprite"}) {
        const Built built(made_subject(small_ball), {{"engine", engine}, {"background", "405060"}});
        EXPECT_EQ(same_and_wrong_on_advance(built), std::pair(0, 0)) << engine;
    }
    // Its background and unlit parts are fixed in code that has no time to choose.
    const Built hicolor(made_subject({.width = 32, .height = 32}), {{"engine", "hicolor"}, {"background", "000000"}});
    EXPECT_EQ(same_and_wrong_on_advance(hicolor), std::pair(0, 0));
    const Built room(subject_of_rooms(made_map({})), {{"engine", "lamp"}});
    EXPECT_EQ(same_and_wrong_on_advance(room), std::pair(0, 0));
}

TEST(LightInAGame, DoesNotStartOnAMonochromeGameBoy) {
    const Exported thing(made_subject(small_ball), with({}, {{"single-speed", "true"}, {"palettes", "6-7"}}));
    const gbc::Rom rom = Probe::build(thing);
    const Debugger symbols(rom);
    for (const auto model : {GameBoy::Model::color, GameBoy::Model::monochrome}) {
        GameBoy console(rom.bytes, model);
        console.run(2);
        // Its steps, and single speed.
        for (const int field : {5, 0}) poke(console, symbols.address_of("asked") + field, 1);
        poke(console, symbols.address_of("started"), 7);
        console.run(16);
        EXPECT_EQ(peek(console, symbols.address_of("started")), model == GameBoy::Model::color);
    }
}

TEST(LightInAGame, HicolorSpoilsNoFrameAndLosesNoTick) {
    const Exported thing(made_subject({.width = 48, .height = 96, .views = 1, .colored = true}),
                         with({}, {{"engine", "hicolor"}}));
    const gbc::Rom rom = Probe::build(thing);
    // At double speed the timer counts at 8192 Hz.
    for (const int period : {128, 32}) {
        Probe probe(rom, thing, {});
        probe.set(Probe::Field::timer, 256 - period);
        probe.ask({0, from_the_left.light});
        probe.run(20);
        const int ticks = probe.word("ticks");
        constexpr int frames = 120;
        for (int frame = 0; frame < frames; ++frame, probe.run(1))
            ASSERT_TRUE(same_picture(probe.console.screen(), probe.expected({0, from_the_left.light}))) << frame;
        EXPECT_NEAR(probe.word("ticks") - ticks, frames * gbc::frame_cycles / (1024.0 * period), 1.5);
        EXPECT_EQ(probe.broken_promises(), "");
    }
}

}  // namespace
}  // namespace lambent::test
