#include <gmock/gmock.h>

#include "base/error.h"
#include "gbc/console_test.h"

namespace lambent::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

// A ball, over and over.
Subject tiled_map(int width, int height, int period, bool colored = true) {
    Subject subject =
        made_subject({.width = period, .height = period, .views = 1, .colored = colored, .roughness = 0.3F});
    Surface map(width, height);
    for (int i = 0; i < width * height; ++i) map.cells[i] = subject.views[0](i % width % period, i / width % period);
    subject.views = {map};
    return subject;
}

TEST(MapLayer, SharesEqualTilesAndScrollsToEveryEdge) {
    const Built built(tiled_map(403, 301, 40), {{"layer", "map"}});
    EXPECT_LE(built.figure("tiles"), 25 + 5 + 5 + 2);
    Script script(100, button::right | button::up);
    script.insert(script.end(), 70, button::a | button::right);
    EXPECT_TRUE(plays_whole_pictures(built, script, true));

    Debugger console(built.rom);
    console.run(first_second);
    for (const int buttons : script) console.run(1, buttons);
    EXPECT_EQ(console.pose().scroll, glm::ivec2(403 - 160, 301 - 144));
    console.run(100, button::left);
    console.run(100, button::a | button::left);
    EXPECT_EQ(console.pose().scroll, glm::ivec2(0));
}

TEST(MapLayer, UsesBothBanksOfVramAndShowsWhatItWasGiven) {
    const Built built(tiled_map(200, 200, 200, false), {{"layer", "map"}});
    EXPECT_GT(built.figure("tiles"), 360);
    EXPECT_TRUE(plays_whole_pictures(built, random_script(60, 1), false));
    EXPECT_GT(measure_relit_psnr(Built(tiled_map(160, 144, 16), {{"layer", "map"}}), 9), 20);
}

TEST(MapLayer, RefusesWhatVramCannotHold) {
    EXPECT_THAT(
        [] {
            Built(tiled_map(480, 480, 480, false), {{"layer", "map"}});
        },
        ThrowsMessage<Error>(HasSubstr("VRAM holds 480")));
    EXPECT_THAT([] { Built(made_subject({}), {{"layer", "map"}}); }, ThrowsMessage<Error>(HasSubstr("one picture")));
}

TEST(SpriteLayer, LightsHardwareSpritesAndLeavesTheBackgroundAlone) {
    const Built built(made_subject({.width = 48, .height = 48, .colored = true}), {{"layer", "sprites"}});
    EXPECT_TRUE(plays_whole_pictures(built, random_script(80, 4, 255 & ~button::select), true));
    EXPECT_GT(measure_relit_psnr(built, 11), 19);

    Debugger console(built.rom);
    console.run(first_second);
    const Screenshot plain = console.screen();
    console.run(3, button::select);
    const Screenshot helped = console.screen();
    const auto help_start = 128 * plain.width;
    EXPECT_TRUE(std::equal(plain.cells.begin(), plain.cells.begin() + help_start, helped.cells.begin()));
    EXPECT_FALSE(plain == helped);
    console.poke(gbc::reg::LCDC, console.peek(gbc::reg::LCDC) & ~gbc::lcdc::sprites & ~gbc::lcdc::second_map);
    console.run(2);
    EXPECT_TRUE(same_picture(console.screen(), Screenshot(plain.width, plain.height, plain(0, 0))));
}

TEST(SpriteLayer, RefusesMoreSpritesThanTheConsoleHas) {
    EXPECT_THAT(
        [] {
            Built(made_subject({.width = 64, .height = 64}), {{"layer", "sprites"}});
        },
        ThrowsMessage<Error>(HasSubstr("has 40 and 10")));
    EXPECT_THAT(
        [] {
            Built(made_subject({.width = 96, .height = 8, .fills_frame = true}), {{"layer", "sprites"}});
        },
        ThrowsMessage<Error>(HasSubstr("12 side by side")));
}

}  // namespace
}  // namespace lambent::test
