#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

#include "gbstudio/game.h"
#include "gbstudio/stand_in.h"

namespace lambent::test {
namespace {

constexpr int dusk = 1, day = 2;  // presets

// The crypt has priority on its walls, and a Replace Tile on its stairs.
struct StandInGame : SampleGame {
    StandInGame() {
        edit("assets/backgrounds/crypt.png.gbsres", "+01", "+81");
        add_tileset();
        add_event("crypt", "REPLACE_TILE_XY", R"("x": 18, "y": 0, "tilesetId": "door", "tileIndex": 0)");
    }
};

// Building the ROM takes most of the time, so one test plays it all.
class Plugin : public testing::Test {
protected:
    int unlike(const Screenshot& expected) const {
        return pixels_unlike(game.console.screen(), expected, [](int, int) { return true; });
    }
    int wrong_pixels(int preset = 0) const {
        return unlike(plugin.gbc->predict({.preset = preset, .scroll = game.place}));
    }
    bool is_unlit() const { return std::ranges::count(game.console.screen().cells, 31 | 31 << 10) == 160 * 144; }
    void light_torch() { game.ask(StandIn::lamp, {0, 0, 0, 0, 40, 0, 255, 223, 172}); }
    void put_out(int lamp) { game.ask(StandIn::lamp, {lamp, 255, 0, 0, 0, 0, 0, 0, 0}); }
    void set_sun(int grey, int degrees) {
        game.ask(StandIn::sun, {grey, grey, grey, degrees, 1, 0});
        game.console.run(20);
    }
    Bytes ui_tiles() const {
        const Bytes video = game.console.video_memory();
        Bytes tiles;
        for (const int start : {0x0C00, 0x2C00}) tiles.insert(tiles.end(), &video[start], &video[start + 64 * 16]);
        return tiles;
    }

    int cells_with_wrong_priority() const {
        const Bytes video = game.console.video_memory();
        const glm::ivec2 corner = glm::ivec2(game.word("draw_scroll_x", 0), game.word("draw_scroll_y", 0)) / 8;
        int wrong = 0;
        for (int i = 0; i < 20 * 18; ++i) {
            const glm::ivec2 cell = corner + glm::ivec2(i % 20, i / 20);
            wrong += (video[0x3800 + cell.y % 32 * 32 + cell.x % 32] ^ crypt.tile_colors[cell.y * 40 + cell.x]) >> 7;
        }
        return wrong;
    }

    void walk_and_jump() {
        const int first_tick = game.word("ticks", 0), first_frame = game.word("frames_played", 0);
        int frames = 0;
        std::mt19937 random(1);
        for (int leg = 0; leg < 12; ++leg) {
            const glm::ivec2 goal(20 + random() % 280, 20 + random() % 184), way = glm::abs(goal - game.place);
            game.walk_to(goal, 2);
            frames += (std::max(way.x, way.y) + 1) / 2 + 20;
            ASSERT_EQ(wrong_pixels(), 0) << "after leg " << leg;
            ASSERT_EQ(cells_with_wrong_priority(), 0) << "after leg " << leg;
        }
        EXPECT_NEAR(game.word("ticks", 0) - first_tick, frames * 256 / gbc::refresh_rate, 1) << "the music's tempo";
        EXPECT_NEAR(game.word("frames_played", 0) - first_frame, frames, 1) << "the game's speed";
        for (const glm::ivec2 far : {glm::ivec2(40, 40), glm::ivec2(280, 200)}) {
            game.stand_at(far);
            game.console.run(40);
            EXPECT_EQ(wrong_pixels(), 0) << "after a jump";
        }
    }

    void leave_and_come_back() {
        game.ask(StandIn::load);
        EXPECT_EQ(wrong_pixels(), 0) << "after loading";
        game.ask(StandIn::push);
        game.ask(StandIn::go_to, {1});
        EXPECT_TRUE(is_unlit());
        game.ask(StandIn::pop);
        EXPECT_EQ(wrong_pixels(), 0) << "after the scene stack";
    }

    void pass_a_day() {
        game.ask(StandIn::sun, {0x80, 0x70, 0x8C, 0, 0, 120});
        EXPECT_GT(wrong_pixels(dusk), 0) << "on the way to dusk";
        game.console.run(110);
        EXPECT_EQ(wrong_pixels(dusk), 0);
        game.ask(StandIn::time, {12, 0, 0, 0});
        EXPECT_EQ(wrong_pixels(day), 0);
        game.ask(StandIn::time, {-24, 0, 0, 0});
        EXPECT_EQ(wrong_pixels(), 0) << "at midnight";
    }

    void light_four_lamps() {
        // A cell that found no tile would show tile 0.
        for (int i = 1; i < 4; ++i)
            game.ask(StandIn::lamp, {i, 255, 200 + i % 2 * 80, 120 + i / 2 * 70, 40, 0, 255, 223, 172});
        const Bytes video = game.console.video_memory();
        for (int row = 10; row < 28; ++row) {
            for (int column = 20; column < 40; ++column) ASSERT_NE(video[0x1800 + 32 * row + column % 32], 0);
        }
        EXPECT_GT(wrong_pixels(), 1000) << "with four lamps";
        for (int i = 1; i < 4; ++i) put_out(i);
        EXPECT_EQ(wrong_pixels(), 0) << "after they go out";
    }

    void turn_the_sun(int grey) {
        set_sun(grey, 80);
        const Screenshot from_right = game.console.screen();
        set_sun(grey, 280);
        // The torch is at the bottom right.
        EXPECT_GT(pixels_unlike(game.console.screen(), from_right, [](int x, int) { return x < 64; }), 50) << grey;
        set_sun(grey, 80);
        EXPECT_EQ(game.console.screen(), from_right);
    }

    void light_the_hero() {
        // The first bytes of its tile and of the twin that its mirror image shows. See console/game.c.
        const auto shadings = [&] {
            const Bytes video = game.console.video_memory();
            return std::pair<int, int>(video[16 * 2], video[16 * game.word("mirrored_tile", 0)]);
        };
        game.ask(StandIn::time, {0, 0, 0, 0});
        game.ask(StandIn::actor, {0, 0, 1, game.console.address_of("sprite_list")});
        const int by_torch = game.word("SprPalette", 2) & 31;
        EXPECT_EQ(shadings(), std::pair(8, 8)) << "under its own torch";
        game.walk_to({160, 108}, 2);
        for (const auto& [x, y, way] : {std::array{178, 108, 0}, {164, 90, 2}, {146, 108, 4}}) {
            game.ask(StandIn::lamp, {0, 255, x, y, 40, 0, 255, 223, 172});
            EXPECT_EQ(shadings(), std::pair(way, 10 + way)) << "by a lamp at " << x << "," << y;
        }
        put_out(0);
        EXPECT_LT(game.word("SprPalette", 2) & 31, by_torch / 2);
        for (const auto& [degrees, way] : {std::pair(0, 2), {90, 0}, {225, 5}}) {
            set_sun(255, degrees);
            EXPECT_EQ(shadings(), std::pair(way, 10 + way)) << "in the sun at " << degrees;
        }
        game.ask(StandIn::actor, {0, 255, 1, game.console.address_of("sprite_list")});
        EXPECT_EQ(shadings(), std::pair(8, 8)) << "with its light off";
    }

    void replace_the_stairs() {
        game.ask(StandIn::time, {12, 0, 0, 0});
        game.walk_to({160, 72}, 2);
        ASSERT_EQ(wrong_pixels(day), 0);
        const auto is_door = [&] {
            const Screenshot seen = game.console.screen();
            const auto is_right = [&](int i) { return ((seen(64 + i % 8, i / 8) & 31) > 16) == (i % 8 >= 4); };
            int right = 0;
            for (int i = 0; i < 64; ++i) right += is_right(i);
            return right == 64;
        };
        EXPECT_FALSE(is_door());
        game.ask(StandIn::replace_tile, {18, 0x55});
        game.ask(StandIn::replace_tile, {5, 0xF0});
        EXPECT_EQ(wrong_pixels(day), 0) << "pixels and places that the export did not know";
        game.ask(StandIn::replace_tile, {18, 0xF0});
        EXPECT_TRUE(is_door());
        for (const glm::ivec2 far : {glm::ivec2(280, 200), glm::ivec2(160, 72)}) {
            game.stand_at(far);
            game.console.run(40);
        }
        EXPECT_TRUE(is_door()) << "after a jump";
    }

    void show_the_goblet() {
        game.stand_at({0, 0});
        game.ask(StandIn::go_to, {1});
        const Compilation alone = files.compile({files.goblet()}, {{"ambient", "383c64"}, {"views", "8"}});
        const Screenshot own_art = game.console.screen();
        // Only the cells that it covers are predicted.
        const auto is_view = [&](int view, int azimuth) {
            const Screenshot seen = game.console.screen();
            const auto is_covered = [&](int x, int y) { return seen(x, y) != own_art(x, y); };
            return pixels_unlike(seen, alone.gbc->predict({view, {azimuth, alone.gbc->zenith}}), is_covered) == 0;
        };
        game.ask(StandIn::object, {1, 0, 90, 0});
        EXPECT_GT(unlike(own_art), 1000);
        EXPECT_TRUE(is_view(0, 0));
        EXPECT_FALSE(is_view(0, 128));
        game.ask(StandIn::object, {1, 64, 0, 0});
        std::set<int> views;
        for (int frame = 0; frame < 64; ++frame) {
            game.console.run(1);
            int view = 0;
            while (view < 8 && !is_view(view, 64)) ++view;
            ASSERT_LT(view, 8) << "a torn picture";
            views.insert(view);
        }
        EXPECT_GE(views.size(), 4U);  // its six sides make views half a turn apart alike
        game.ask(StandIn::object, {0, 0, 0, 0});
        EXPECT_EQ(game.console.screen(), own_art);
    }

    StandInGame files;
    Compilation plugin = files.compile({files.background("crypt"), files.goblet()},
                                       {{"radius", "40"}, {"ambient", "383c64"}, {"views", "8"}});
    DiskFiles disk;
    gbstudio::Background crypt = gbstudio::Game(disk, files.path("game")).backgrounds.at(0);
    StandIn game{build_stand_in(plugin.artifacts)};
};

TEST_F(Plugin, KeepsTheRightLightThroughAllThatAGameDoes) {
    const Bytes first_ui_tiles = ui_tiles();
    game.stand_at({160, 108});
    game.ask(StandIn::scene, {1});
    light_torch();
    ASSERT_EQ(wrong_pixels(), 0);

    walk_and_jump();
    leave_and_come_back();
    pass_a_day();
    light_four_lamps();
    for (const int grey : {200, 255}) turn_the_sun(grey);
    light_the_hero();
    replace_the_stairs();

    game.ask(StandIn::scene, {0});
    EXPECT_TRUE(is_unlit());
    EXPECT_EQ(game.word("SprPalette", 2), 0x7FFF);
    EXPECT_EQ(game.word("BkgPalette", 7 * 8), 0x7FFF) << "the UI's";
    game.ask(StandIn::scene, {1});
    game.ask(StandIn::go_to, {0});
    EXPECT_TRUE(is_unlit()) << "a scene starts afresh";
    show_the_goblet();
    EXPECT_EQ(ui_tiles(), first_ui_tiles);
    EXPECT_EQ(game.console.lost_writes(), 0);
}

}  // namespace
}  // namespace lambent::test
