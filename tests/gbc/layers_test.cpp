#include <gmock/gmock.h>

#include <map>
#include <random>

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

// Random pixels of a few inks, with steep random relief unless it is flat.
struct DrawnTile {
    std::vector<int> inks;
    unsigned seed = 0;
    bool flat = false;
    int flips = 0;  // 1 for x, 2 for y
};

Subject drawn_map(const std::vector<DrawnTile>& tiles, int columns = 20) {
    const int rows = std::max(18, static_cast<int>(tiles.size()) / columns);
    Subject subject{.views = {Surface(8 * columns, 8 * rows)}, .materials = {{}}, .has_albedo = true};
    for (int cell = 0; cell < columns * rows; ++cell) {
        const DrawnTile& tile = tiles[cell % tiles.size()];
        std::mt19937 random(tile.seed);
        const auto slope = [&] { return tile.flat ? 0 : static_cast<float>(random() % 200) / 100 - 1; };
        for (int i = 0; i < 64; ++i) {
            const int ink = tile.inks[random() % tile.inks.size()];
            const int x = i % 8 ^ (tile.flips & 1 ? 7 : 0), y = i / 8 ^ (tile.flips & 2 ? 7 : 0);
            subject.views[0](cell % columns * 8 + x, cell / columns * 8 + y) = {
                .normal = glm::normalize(glm::vec3{(tile.flips & 1 ? -1.F : 1.F) * slope(), slope(), 1}),
                .albedo = glm::vec3(ink % 3, ink / 3 % 3, ink / 9) * 0.3F + 0.1F,
                .coverage = 1};
        }
    }
    return subject;
}

// With ambient light alone, each ink must be one colour, and no other ink's.
testing::AssertionResult shows_as_drawn(const Subject& subject) {
    const Built built(subject, {{"layer", "map"}, {"ambient", "fff"}, {"light-color", "000"}, {"lcd", "raw"}});
    Debugger console(built.rom);
    console.run(first_second);
    const Screenshot screen = console.screen();
    const glm::ivec2 scroll = console.pose().scroll;
    for (int i = 0; i < screen.width * screen.height; ++i) {
        const Rgb8 drawn = to_rgb8(subject.views[0](i % screen.width + scroll.x, i / screen.width + scroll.y).albedo);
        const Rgb8 shown = gbc::displayed(screen.cells[i], Lcd::raw);
        if (std::max({std::abs(drawn.r - shown.r), std::abs(drawn.g - shown.g), std::abs(drawn.b - shown.b)}) > 20)
            return testing::AssertionFailure() << "pixel " << i << " has lost its colour";
    }
    return testing::AssertionSuccess();
}

TEST(MapLayer, KeepsEveryColourOfArtThatFitsTheHardware) {
    for (unsigned seed = 0; seed < 5; ++seed) {
        std::mt19937 random(seed);
        std::vector<DrawnTile> tiles;
        for (int palette = 0; palette < 8; ++palette) {
            std::array<int, 4> inks{};
            for (int& ink : inks) ink = static_cast<int>(random() % 27);
            for (int i = 0; i < 5; ++i)
                tiles.push_back(
                    {{inks[random() % 4], inks[random() % 4], inks[random() % 4]}, static_cast<unsigned>(random())});
        }
        EXPECT_TRUE(shows_as_drawn(drawn_map(tiles))) << seed;
    }
}

TEST(MapLayer, LooksTheSameHoweverItsTilesAreLaid) {
    std::vector<DrawnTile> tiles;
    for (unsigned seed = 0; seed < 20; ++seed) tiles.push_back({{static_cast<int>(seed % 5), 9}, seed});
    const Built first(drawn_map(tiles), {{"layer", "map"}});
    std::reverse(tiles.begin() + 1, tiles.end());
    tiles.insert(tiles.end(), 40, tiles[3]);
    const Built second(drawn_map(tiles), {{"layer", "map"}});
    const gbc::Pose pose{.light = {20, 40}};
    const auto one = first.rom.predict(pose), other = second.rom.predict(pose);
    for (int i = 0; i < 160 * 8; ++i) ASSERT_EQ(one.cells[i], other((20 - i % 160 / 8) % 20 * 8 + i % 8, i / 160));
}

TEST(MapLayer, SharesMirroredTiles) {
    std::vector<DrawnTile> flat, steep;
    for (int i = 0; i < 40; ++i) flat.push_back({{0, 4, 8}, i / 4U, true, i % 4});
    const Built built(drawn_map(flat), {{"layer", "map"}});
    EXPECT_EQ(built.figure("tiles"), 10 + 1);
    EXPECT_TRUE(plays_whole_pictures(built, random_script(20, 1), true));
    EXPECT_TRUE(shows_as_drawn(drawn_map(flat)));

    // Mirrored relief needs tiles of its own, until there is no room for them.
    for (int i = 0; i < 600; ++i) steep.push_back({{0, 4}, i / 2U, false, i % 2});
    EXPECT_EQ(Built(drawn_map(steep, 30), {{"layer", "map"}}).figure("tiles"), 300 + 1);
    EXPECT_TRUE(shows_as_drawn(drawn_map(steep, 30)));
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
            std::vector<DrawnTile> tiles;
            for (unsigned seed = 0; seed < 600; ++seed) tiles.push_back({{0, 1, 2}, seed % 599});
            Built(drawn_map(tiles, 30), {{"layer", "map"}});
        },
        ThrowsMessage<Error>(testing::ContainsRegex(
            "has [0-9]+ different tiles, and VRAM holds 480; the rarest, used once, start at pixel .8, 0., .16, 0.")));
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
