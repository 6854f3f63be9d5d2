#include <set>

#include "gbc/console_test.h"

namespace lambent::test {
namespace {

class Viewer : public testing::Test {
protected:
    Debugger& boot(Subject subject, const Flags& flags = {{"engine", "palette"}}) {
        console_.reset();
        console_.emplace(built_.emplace(std::move(subject), flags).rom).run(first_second);
        return *console_;
    }

    // How far the light orbits, in 256ths of a turn.
    int orbit(int frames, int buttons) {
        int steps = 0;
        for (int i = 0; i < frames; ++i) {
            const int before = console_->pose().light.azimuth;
            console_->run(1, buttons);
            steps += static_cast<std::int8_t>(console_->pose().light.azimuth - before);
        }
        return steps;
    }

    void press(int button) {
        console_->run(2, button);
        console_->run(2);
    }

private:
    std::optional<Built> built_;
    std::optional<Debugger> console_;
};

TEST_F(Viewer, TheLightHasInertiaAndOrbitsOnceASecond) {
    boot(made_subject({}));
    EXPECT_EQ(orbit(30, 0), 0) << "the show is off at first";
    const int starting = orbit(10, button::up);
    orbit(79, button::up);
    const int at_speed = orbit(60, button::up);
    EXPECT_GE(at_speed, 256);
    EXPECT_LT(starting, at_speed / 6 / 2);
    EXPECT_NEAR(orbit(60, button::up), at_speed, 1);
    EXPECT_GT(orbit(89, 0), 30);
    EXPECT_EQ(orbit(10, 0), 0);
    EXPECT_LT(orbit(30, button::down), 0);
}

TEST_F(Viewer, LeftAndRightReachEveryViewInOrder) {
    Debugger& console = boot(made_subject({.width = 8, .height = 8, .views = 7}));
    for (const auto& [buttons, step] : {std::pair(button::right, 1), std::pair(button::left, 6)}) {
        std::set<int> seen;
        for (int i = 0; i < 90; ++i) {
            const int before = console.pose().view;
            console.run(1, buttons);
            EXPECT_TRUE(console.pose().view == before || console.pose().view == (before + step) % 7);
            seen.insert(console.pose().view);
        }
        EXPECT_EQ(seen.size(), 7);
        console.run(60);
    }
}

TEST_F(Viewer, WithAHeldUpAndDownRaiseAndLowerTheLightWithinLimits) {
    Debugger& console = boot(made_subject({}));
    EXPECT_EQ(orbit(90, button::a | button::up), 0);
    EXPECT_EQ(console.pose().light.zenith, 4);
    console.run(150, button::a | button::down);
    EXPECT_EQ(console.pose().light.zenith, 112);
}

TEST_F(Viewer, StartTogglesTheShowAndBStepsThroughTheLooks) {
    Debugger& console = boot(made_subject({}));
    press(button::start);
    EXPECT_GT(orbit(100, 0), 100);
    EXPECT_NE(console.pose().view, 0);
    press(button::start);
    orbit(30, 0);
    EXPECT_EQ(orbit(10, 0), 0);
    for (const int preset : {1, 2, 3, 0}) {
        press(button::b);
        EXPECT_EQ(console.pose().preset, preset);
    }
}

TEST_F(Viewer, PlaysAnAnimationAtItsRateAndMovesBetweenRowsWithAHeld) {
    Subject subject = made_subject({.width = 8, .height = 8, .views = 12});
    subject.rows = 2;
    subject.views_per_second = 10;
    Debugger& console = boot(subject);
    int changes = 0;
    for (int i = 0; i < 120; ++i) {
        const int before = console.pose().view;
        console.run(1);
        changes += console.pose().view != before;
        EXPECT_LT(console.pose().view, 6);
    }
    EXPECT_NEAR(changes, 20, 1);
    console.run(58, button::a | button::right);
    EXPECT_GE(console.pose().view, 6);
}

TEST_F(Viewer, TheHelpLineStaysClearOfTheObject) {
    for (const int height : {100, 144}) {
        Debugger& console = boot(made_subject({.width = 100, .height = height, .views = 1, .fills_frame = true}));
        const Screenshot plain = console.screen();
        press(button::select);
        const Screenshot helped = console.screen();
        // A picture that fills the height moves up to make room.
        const int shift = height == 144 ? 8 * plain.width : 0;
        const auto help_start = helped.cells.end() - 8 * plain.width;
        EXPECT_TRUE(std::equal(helped.cells.begin(), help_start, plain.cells.begin() + shift));
        EXPECT_EQ(std::set(help_start, helped.cells.end()).size(), 3) << "the background, a backing and letters";
        console.run(170);
        EXPECT_FALSE(console.screen() == helped) << "the next hint follows";
        press(button::select);
        EXPECT_TRUE(same_picture(console.screen(), plain));
        EXPECT_EQ(console.lost_writes(), 0);
    }
}

TEST_F(Viewer, HaltsWhenNothingMoves) {
    Debugger& console = boot(made_subject({}), {{"engine", "compiled"}});
    const Debugger::Timing timing = console.time(20, 0);
    EXPECT_EQ(timing.pictures, 0);
    EXPECT_LT(timing.busy_cycles, gbc::frame_cycles / 100);
}

TEST_F(Viewer, AMonochromeGameBoyGetsOneLineOfText) {
    GameBoy console(Built(made_subject({}), {}).rom.bytes, GameBoy::Model::monochrome);
    console.run(first_second);
    const Screenshot screen = console.screen();
    std::set<int> inked_lines;
    for (std::size_t i = 0; i < screen.cells.size(); ++i) {
        if (screen.cells[i] != screen.cells[0]) inked_lines.insert(static_cast<int>(i) / screen.width);
    }
    EXPECT_EQ(inked_lines, (std::set{66, 67, 68, 69, 70}));
}

TEST(TimedViewer, ShowsEachTimedViewForItsOwnDuration) {
    Subject subject = made_subject({.width = 16, .height = 16, .views = 2});
    subject.view_milliseconds = {750, 250};
    subject.views_per_second = 2;
    const Built built(subject, {{"engine", "direct"}});
    Debugger console(built.rom);
    console.run(first_second);
    int second_view = 0;
    for (int frame = 0; frame < 120; ++frame) {
        console.run(1);
        second_view += console.pose().view;
    }
    EXPECT_NEAR(second_view, 30, 2);
}

}  // namespace
}  // namespace lambent::test
