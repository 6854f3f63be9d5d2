// The plugin's C and its engine in mGBA: in a stand-in for GB Studio, and in the real one if GB_STUDIO_CLI names its
// command-line compiler.
#include <gtest/gtest.h>

#include <random>

#include "gbc_support/debugger.h"
#include "gbc_support/exported.h"
#include "gbstudio/sample_game.h"

namespace lambent::test {
namespace {

// The example's midnight and torch, so that the engine's prediction is for them.
const Settings crypt_light{{"radius", "40"}, {"ambient", "383c64"}};
constexpr int dusk = 1, day = 2;  // presets

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

gbc::Rom build_stand_in(const Artifacts& plugin) {
    Artifacts files;
    for (const char* header : {"gbdk/platform", "bankdata", "vm", "actor", "data/game_globals", "data_manager",
                               "fade_manager", "game_time", "scroll", "system", "vm_exceptions", "palette"}) {
        files[std::string(header) + ".h"] = to_bytes("#include \"studio.h\"\n");
    }
    files["studio.h"] = DiskFiles().read(source_path("tests/gbstudio/console/studio.h"));
    int bank = 0;
    for (const auto& [name, bytes] : plugin) {
        std::string text = replaced({bytes.begin(), bytes.end()}, "#pragma bank 255", "");
        if (name.extension() == ".s") {
            const std::string number = std::to_string(++bank);
            text = replaced(replaced(text, "_CODE_255", "_CODE_" + number), " = 255\n",
                            std::string(" = ").append(number).append("\n"));
        }
        files[name.filename()] = to_bytes(text);
    }
    gbc::Rom rom = build_with_sdcc(source_path("tests/gbstudio/console/game.c"), files);
    constexpr int cartridge_type = 0x147, with_ram = 0x1A, ram_size = 0x149, four_banks = 3;
    rom.bytes[cartridge_type] = with_ram;
    rom.bytes[ram_size] = four_banks;
    return rom;
}

class StandIn {
public:
    enum Job { scene = 1, sun, time, lamp, actor, go_to, push, pop, load };

    explicit StandIn(const gbc::Rom& rom) : console(rom) {
        console.run(10);
        write_word(5, 320 - 160);
        write_word(7, 224 - 144);
    }

    void stand_at(glm::ivec2 where) {
        place = where;
        write_word(1, place.x);
        write_word(3, place.y);
    }

    void ask(Job job, const std::vector<int>& values = {}) {
        for (int i = 0; i < std::ssize(values); ++i) write_word(27 + 2 * (i - std::ssize(values)), values[i]);
        console.poke(console.address_of("asked"), job);
        console.run(40);
    }

    int word(const std::string& symbol, int offset) const {
        return console.peek(console.address_of(symbol) + offset) | console.peek(console.address_of(symbol) + offset + 1)
                                                                       << 8;
    }

    Debugger console;
    glm::ivec2 place{0};

private:
    void write_word(std::ptrdiff_t offset, int word) {
        const int address = console.address_of("asked") + static_cast<int>(offset);
        console.poke(address, word & 255);
        console.poke(address + 1, word >> 8 & 255);
    }
};

TEST(Plugin, KeepsTheRightLightThroughAllThatAGameDoes) {
    const Compilation plugin = SampleGame().compile_crypt(crypt_light);
    StandIn game(build_stand_in(plugin.artifacts));
    const auto wrong_pixels = [&](int preset = 0) {
        return pixels_unlike(game.console.screen(), plugin.gbc->predict({.preset = preset, .scroll = game.place}),
                             [](int, int) { return true; });
    };
    const auto is_unlit = [&] { return std::ranges::count(game.console.screen().cells, 31 | 31 << 10) == 160 * 144; };
    const auto light_torch = [&] { game.ask(StandIn::lamp, {0, 0, 0, 0, 40, 0, 255, 222, 172}); };

    const auto ui_tiles = [&] {
        const Bytes video = game.console.video_memory();
        Bytes tiles;
        for (const int start : {0x0C00, 0x2C00}) tiles.insert(tiles.end(), &video[start], &video[start + 64 * 16]);
        return tiles;
    };
    const Bytes first_ui_tiles = ui_tiles();

    game.stand_at({160, 108});
    game.ask(StandIn::scene, {1});
    light_torch();
    EXPECT_EQ(wrong_pixels(), 0);

    std::mt19937 random(1);
    for (int leg = 0; leg < 12; ++leg) {
        const glm::ivec2 goal(20 + random() % 280, 20 + random() % 184);
        while (game.place != goal) {
            game.stand_at(game.place + glm::clamp(goal - game.place, -2, 2));
            game.console.run(1);
        }
        game.console.run(12);
        ASSERT_EQ(wrong_pixels(), 0) << "after leg " << leg;
    }
    for (const glm::ivec2 far : {glm::ivec2(40, 40), glm::ivec2(280, 200)}) {
        game.stand_at(far);
        game.console.run(40);
        EXPECT_EQ(wrong_pixels(), 0) << "after a jump";
    }

    game.ask(StandIn::load);
    EXPECT_EQ(wrong_pixels(), 0) << "after loading";
    game.ask(StandIn::push);
    game.ask(StandIn::go_to, {1});
    EXPECT_TRUE(is_unlit());
    game.ask(StandIn::pop);
    EXPECT_EQ(wrong_pixels(), 0) << "after the scene stack";

    game.ask(StandIn::sun, {0x80, 0x70, 0x8C, 0, 0, 120});
    EXPECT_GT(wrong_pixels(dusk), 0) << "on the way to dusk";
    game.console.run(110);
    EXPECT_EQ(wrong_pixels(dusk), 0);
    game.ask(StandIn::time, {12, 0, 0, 0});
    EXPECT_EQ(wrong_pixels(day), 0);
    game.ask(StandIn::time, {-24, 0, 0, 0});
    EXPECT_EQ(wrong_pixels(), 0) << "at midnight";

    // A cell that found no tile would show tile 0.
    for (int i = 1; i < 4; ++i)
        game.ask(StandIn::lamp, {i, 255, 200 + i % 2 * 80, 120 + i / 2 * 70, 40, 0, 255, 222, 172});
    const Bytes video = game.console.video_memory();
    for (int row = 10; row < 28; ++row) {
        for (int column = 20; column < 40; ++column) ASSERT_NE(video[0x1800 + 32 * row + column % 32], 0);
    }
    EXPECT_GT(wrong_pixels(), 1000) << "with four lamps";
    for (int i = 1; i < 4; ++i) game.ask(StandIn::lamp, {i, 255, 0, 0, 0, 0, 0, 0, 0});
    EXPECT_EQ(wrong_pixels(), 0) << "after they go out";

    game.ask(StandIn::actor, {0, 0});
    const int by_torch = game.word("SprPalette", 2) & 31;
    game.ask(StandIn::lamp, {0, 255, 0, 0, 0, 0, 0, 0, 0});
    EXPECT_LT(game.word("SprPalette", 2) & 31, by_torch / 2);

    game.ask(StandIn::sun, {255, 255, 255, 80, 1, 0});
    const Screenshot from_right = game.console.screen();
    game.ask(StandIn::sun, {255, 255, 255, 280, 1, 0});
    EXPECT_GT(pixels_unlike(game.console.screen(), from_right, [](int, int) { return true; }), 100);
    game.ask(StandIn::sun, {255, 255, 255, 80, 1, 0});
    EXPECT_EQ(game.console.screen(), from_right);

    game.ask(StandIn::scene, {0});
    EXPECT_TRUE(is_unlit());
    EXPECT_EQ(game.word("SprPalette", 2), 0x7FFF);
    EXPECT_EQ(game.word("BkgPalette", 7 * 8), 0x7FFF) << "the UI's";
    game.ask(StandIn::scene, {1});
    game.ask(StandIn::go_to, {0});
    EXPECT_TRUE(is_unlit()) << "a scene starts afresh";
    EXPECT_EQ(ui_tiles(), first_ui_tiles);
    EXPECT_EQ(game.console.lost_writes(), 0);
}

TEST(Plugin, TheExamplePlaysWhenGbStudioCompilesIt) {
    const char* compiler = std::getenv("GB_STUDIO_CLI");
    if (!compiler) GTEST_SKIP() << "GB_STUDIO_CLI is not set";
    const SampleGame game;
    ASSERT_EQ(
        game.export_plugin({game.background("crypt"), game.background("yard"), "--radius", "40", "--ambient", "383c64"})
            .err,
        "");
    const ScratchFolder folder;
    folder.run(compiler, {"make:rom", game.path("game/torchlight.gbsproj"), "game.gb"});

    GameBoy console(folder.read("game.gb"));
    console.run(200);
    const Compilation plugin = game.compile_crypt(crypt_light);
    // The hero is in the middle, the second lamp reaches the right, and dialogue takes the bottom.
    const auto is_floor = [](int x, int y) {
        return x < 120 && y < 104 && (std::abs(x - 80) > 8 || std::abs(y - 64) > 8);
    };
    const auto wrong_pixels = [&] {
        // GB Studio's camera looks at the hero's feet, five pixels below the lamp.
        const Screenshot centred = plugin.gbc->predict({.scroll = {159, 107}});
        Screenshot expected = centred;
        for (int y = 0; y < 104; ++y) std::copy_n(&centred(1, y + 5), 120, &expected(0, y));
        return pixels_unlike(console.screen(), expected, is_floor);
    };
    EXPECT_EQ(wrong_pixels(), 0);
    for (const int way : {button::left, button::right}) {
        console.run(44, way);
        console.run(20);
    }
    console.run(5, button::a);
    console.run(90);
    EXPECT_EQ(wrong_pixels(), 0) << "after a walk, and behind dialogue";
    EXPECT_GT(console.screen()(150, 130) & 31, 28) << "the UI's paper";
}

}  // namespace
}  // namespace lambent::test
