// Builds examples/dungeon as its README says, and plays it.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <utility>

#include "dungeon/player/player.h"
#include "gbc/hardware.h"
#include "gbc_support/exported.h"

namespace lambent::test {
namespace {

using Scene = DungeonPlayer::Scene;

gbc::Rom build_dungeon(const std::string& gbdk) {
    const ScratchFolder folder;
    folder.run(find_program("make", "/usr/bin").value(),
               {"-j2", "-C", source_path("examples/dungeon"), std::string("LAMBENT=") + BUILD_FOLDER + "/lambent",
                "OUT=" + folder.path().string(), "GBDK_HOME=" + gbdk});
    return {folder.read("dungeon.gbc"), symbols_from_noi(folder.read("dungeon.noi"))};
}

// Of the screen above the HUD, out of 31.
struct MeanColor {
    explicit MeanColor(const Screenshot& screen) {
        constexpr int pixels = 160 * 136;
        for (int i = 0; i < pixels; ++i) {
            red += (screen.cells[i] & 31) / double{pixels};
            blue += (screen.cells[i] >> 10) / double{pixels};
        }
    }
    double red = 0, blue = 0;
};

void expect_a_whole_game(Debugger& console, DungeonPlayer& player) {
    const auto change_of = [&](const char* symbol, int& last) {
        const int now = player.peek(symbol);
        return (now - std::exchange(last, now)) & 255;
    };
    std::vector<std::pair<Scene, int>> visits;
    int frames = 0, late_frames = 0, loading = 0, longest_loading = 0, rounds = 0, ticks = player.peek("music_ticks");
    int all_ticks = 0, spells = 0;
    glm::ivec2 camera(0);
    for (; !player.has_finished(); ++frames) {
        ASSERT_LT(frames, 10'000) << "stuck in room " << player.peek("room");
        console.run(1, player.decide());
        all_ticks += change_of("music_ticks", ticks);
        const int new_rounds = change_of("frames", rounds);
        const glm::ivec2 asked = std::exchange(camera, {player.peek("crypt_map"), player.peek("crypt_map", 2)});
        if (player.peek("is_loading")) {
            longest_loading = std::max(longest_loading, ++loading);
            if (loading > 1) {
                ASSERT_EQ(std::ranges::max(console.screen().cells), 0) << "a scene loads in view, in frame " << frames;
            }
            continue;
        }
        if (std::exchange(loading, 0) > 0 || frames == 0) {
            const bool is_item = player.scene() == Scene::item;
            visits.emplace_back(player.scene(), is_item ? player.hero(DungeonPlayer::item) : player.peek("room"));
        } else {
            const glm::ivec2 scroll(console.peek(gbc::reg::SCX), console.peek(gbc::reg::SCY));
            late_frames += new_rounds != 1 || (player.scene() == Scene::crypt && scroll != asked);
        }
        if (player.hero(DungeonPlayer::spell) == 24 && player.scene() == Scene::crypt) {
            const MeanColor color(console.screen());
            EXPECT_GT(color.blue, 1.4 * color.red) << "the spell's light is blue, in frame " << frames;
            ++spells;
        }
    }
    visits.erase(std::unique(visits.begin(), visits.end()), visits.end());
    EXPECT_EQ(visits, (std::vector<std::pair<Scene, int>>{{Scene::title, 0},
                                                          {Scene::crypt, 0},
                                                          {Scene::crypt, 1},
                                                          {Scene::item, 1},
                                                          {Scene::crypt, 1},
                                                          {Scene::crypt, 2},
                                                          {Scene::item, 2}}));
    EXPECT_GT(spells, 0);
    // The game's loop ran once in every frame that showed anything, which is 59.7 Hz.
    EXPECT_EQ(late_frames, 0);
    EXPECT_LT(longest_loading, 60);
    // The timer ticks once in 131072 cycles, and a frame has 140448.
    EXPECT_NEAR(all_ticks, frames * 140448.0 / 131072, 2);
    EXPECT_EQ(console.lost_writes(), 0);
    testing::Test::RecordProperty("frames", frames);
    testing::Test::RecordProperty("longest_loading", longest_loading);
}

// A hero who walks up to the foes and never fights falls, and starts the room again.
void expect_a_fall(Debugger& console, DungeonPlayer& player) {
    while (player.scene() != Scene::crypt || player.peek("is_loading")) console.run(1, player.decide());
    const int start = player.hero(DungeonPlayer::y);
    console.run(100, button::up);
    EXPECT_LT(player.hero(DungeonPlayer::y), start - 64);
    std::set<int> hearts;
    for (int frame = 0; frame < 1000 && !player.peek("is_loading"); ++frame, console.run(1))
        hearts.insert(player.hero(DungeonPlayer::hearts));
    EXPECT_EQ(hearts, (std::set{0, 1, 2, 3}));
    console.run(60);
    EXPECT_EQ(player.hero(DungeonPlayer::hearts), 3);
    EXPECT_EQ(player.hero(DungeonPlayer::y), start);
}

void play_dungeon(const std::string& gbdk) {
    Debugger console(build_dungeon(gbdk));
    DungeonPlayer player(console);
    console.run(90);
    ASSERT_NO_FATAL_FAILURE(expect_a_whole_game(console, player));
    expect_a_fall(console, player);
}

TEST(Dungeon, PlaysThroughWhenBuiltWithSdccAlone) { play_dungeon(""); }

TEST(Dungeon, PlaysThroughWhenBuiltWithGbdk) {
    const char* gbdk = std::getenv("GBDK_HOME");
    if (!gbdk) GTEST_SKIP() << "GBDK_HOME is not set";
    play_dungeon(gbdk);
}

}  // namespace
}  // namespace lambent::test
