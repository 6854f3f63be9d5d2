// The example in mGBA, as GB Studio builds it. GB_STUDIO_CLI must name its command-line compiler.
#include <gmock/gmock.h>

#include <cstdlib>
#include <set>

#include "gbstudio/sample_game.h"
#include "verify/gbc/game_boy.h"

namespace lambent::test {
namespace {

class CompiledGame : public testing::Test, public SampleGame {
protected:
    void SetUp() override {
        if (!compiler) GTEST_SKIP() << "GB_STUDIO_CLI is not set";
    }

    void export_all() const {
        ASSERT_EQ(export_plugin({background("crypt"), background("yard"), hero(), goblet(), "--radius", "40",
                                 "--ambient", "383c64"})
                      .err,
                  "");
    }

    Bytes build() const {
        const ScratchFolder folder;
        folder.run(compiler, {"make:rom", path("game/torchlight.gbsproj"), "game.gb"});
        return folder.read("game.gb");
    }

    void on_button(const std::string& name, const std::string& events) const {
        add_event("crypt", "SET_INPUT_SCRIPT", R"("override": true, "input": [")" + name + R"("])", events);
    }

    const char* compiler = std::getenv("GB_STUDIO_CLI");
};

void tap(GameBoy& console, int buttons, int frames_after) {
    console.run(4, buttons);
    console.run(frames_after);
}

TEST_F(CompiledGame, PlaysLitInColourAndUnlitInMonochrome) {
    on_button("select", R"(
        {"id": "menu", "command": "EVENT_MENU",
         "args": {"variable": "1", "items": 2, "option1": "Save", "option2": "Yes", "layout": "dialogue"}},
        {"id": "save", "command": "EVENT_SAVE_DATA", "args": {"saveSlot": 0}, "children": {"true": [], "load": []}})");
    on_button("b", R"({"id": "load", "command": "EVENT_LOAD_DATA", "args": {"saveSlot": 0}})");
    export_all();
    const Bytes rom = build();
    GameBoy console(rom);
    console.run(200);

    const Compilation crypt = compile({background("crypt")}, crypt_light);
    // The hero is in the middle, the second lamp reaches the right, and dialogue takes the bottom.
    const auto is_floor = [](int x, int y) {
        return x < 120 && y < 104 && (std::abs(x - 80) > 8 || std::abs(y - 64) > 8);
    };
    const auto wrong_pixels = [&] {
        // GB Studio's camera looks at the hero's feet, five pixels below the lamp.
        const Screenshot centred = crypt.gbc->predict({.scroll = {159, 107}});
        Screenshot expected = centred;
        for (int y = 0; y < 104; ++y) std::copy_n(&centred(1, y + 5), 120, &expected(0, y));
        return pixels_unlike(console.screen(), expected, is_floor);
    };
    const auto shows_paper = [&] { return (console.screen()(150, 130) & 31) > 28; };
    EXPECT_EQ(wrong_pixels(), 0);
    for (const int way : {button::left, button::right}) {
        console.run(44, way);
        console.run(20);
    }
    for (const int opens : {button::a, button::select}) {
        tap(console, opens, 90);
        EXPECT_EQ(wrong_pixels(), 0) << "behind dialogue, and a menu";
        EXPECT_TRUE(shows_paper());
        tap(console, button::a, 60);
        EXPECT_FALSE(shows_paper());
    }
    console.run(44, button::left);
    EXPECT_GT(wrong_pixels(), 0);
    tap(console, button::b, 150);
    EXPECT_EQ(wrong_pixels(), 0) << "after loading";

    tap(console, button::start, 120);
    const Compilation treasure = compile({goblet()}, {{"ambient", "383c64"}});
    std::set<int> views;
    for (int frame = 0; frame < 64; ++frame) {
        console.run(1);
        // Every view covers the middle of its cup.
        const auto is_cup = [](int x, int y) { return std::abs(x - 80) < 8 && std::abs(y - 56) < 8; };
        const auto shows = [&](int view) {
            return pixels_unlike(console.screen(), treasure.gbc->predict({view, {96, treasure.gbc->zenith}}), is_cup) ==
                   0;
        };
        int view = 0;
        while (view < 32 && !shows(view)) ++view;
        ASSERT_LT(view, 32) << "a torn picture";
        views.insert(view);
    }
    EXPECT_GE(views.size(), 6U);
    tap(console, button::start, 150);
    EXPECT_EQ(wrong_pixels(), 0) << "after the scene stack";

    GameBoy monochrome(rom, GameBoy::Model::monochrome);
    monochrome.run(200);
    const Screenshot unlit = monochrome.screen();
    // The floor repeats every two tiles, where a lamp would make it differ.
    for (int x = 0; x < 16; ++x) EXPECT_EQ(unlit(88 + x, 68), unlit(104 + x, 68));
    EXPECT_EQ(std::set(unlit.cells.begin(), unlit.cells.end()).size(), 4U);
    tap(monochrome, button::start, 120);
    EXPECT_NE(monochrome.screen(), unlit);
    tap(monochrome, button::start, 150);
    EXPECT_EQ(monochrome.screen(), unlit);
}

TEST_F(CompiledGame, StopsIfAPaletteHasChangedSinceTheExport) {
    export_all();
    edit("project/palettes/wall.gbsres", "B88860", "B88868");
    // The message comes long before the end of what it prints.
    const ScratchFolder folder;
    folder.run("/bin/sh",
               {"-c", R"(! "$0" make:rom "$1" game.gb >log 2>&1)", compiler, path("game/torchlight.gbsproj")});
    const Bytes log = folder.read("log");
    EXPECT_THAT(std::string(log.begin(), log.end()), testing::HasSubstr("run lambent export again"));
}

}  // namespace
}  // namespace lambent::test
