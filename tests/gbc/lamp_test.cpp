#include <gmock/gmock.h>

#include <random>

#include "base/error.h"
#include "gbc/console_test.h"
#include "gbc/engines/lamp/shadows.h"
#include "gbc_support/gambatte.h"
#include "gbc_support/lamp_play.h"
#include "gbc_support/made_maps.h"

namespace lambent::test {
namespace {

using gbc::lamp::LampMap;

// Enough for four lamps, or for a change between night and day.
constexpr int settling_frames = 20;

struct LampRom {
    explicit LampRom(const TileMap& drawn, Flags flags = {})
        : built(subject_of_rooms(drawn), (flags.insert({{"engine", "lamp"}, {"lcd", "raw"}}), flags)),
          map(*built.rom.lamp_map) {}

    Built built;
    const LampMap& map;
};

TEST(Lamp, ItsPoolIsNearTheFormula) {
    const TileMap drawn = made_map({});
    const LampRom rom(drawn);
    Debugger console(rom.built.rom);
    console.run(first_second);
    const MapSettings settings = MapSettings::read(console, console.address_of("lambent_map"), 1);
    EXPECT_EQ(settings.lamps[0].place, glm::ivec2(160, 120));
    EXPECT_GT(pool_psnr_against_formula(drawn, std::array{console.screen()}, std::array{settings}), 26);
    EXPECT_EQ(rom.built.figure("tiles"), 4) << "mirror images are shared";
}

void play_and_check(auto& console, const LampRom& rom, int address) {
    std::mt19937 random(7);
    console.run(first_second);
    for (int move = 0; move < 14; ++move) {
        const int pad = std::array{0, button::left, button::right}[random() % 3] |
                        std::array{0, button::up, button::down}[random() % 3];
        console.run(1 + static_cast<int>(random() % 70), pad | (move % 3 ? 0 : button::a));
        console.run(settling_frames);
        ASSERT_TRUE(same_picture(console.screen(),
                                 expected_screen(rom.map, rom.map.rooms[0], MapSettings::read(console, address, 4))))
            << move;
    }
}

TEST(Lamp, TheViewerShowsWhatIsPredictedInTwoEmulators) {
    const LampRom rom(made_map({.wall_share = 0.08F, .fixed_lamps = 3}));
    Debugger mgba(rom.built.rom);
    const int address = mgba.address_of("lambent_map");
    play_and_check(mgba, rom, address);
    EXPECT_EQ(mgba.lost_writes(), 0);
    Gambatte gambatte(rom.built.rom.bytes);
    play_and_check(gambatte, rom, address);
}

TEST(Lamp, WhileItWalksThePoolMovesInEveryOtherFrameAndTheMapInEach) {
    const LampRom rom(made_map({.rooms = {{64, 64}}}));
    Debugger console(rom.built.rom);
    console.run(first_second);
    std::vector<MapSettings> asked;
    int whole = 0;
    for (int frame = 0; frame < 60; ++frame) {
        console.run(1, frame < 30 ? button::right : button::up);
        asked.push_back(MapSettings::read(console, console.address_of("lambent_map"), 1));
        if (frame < 4) continue;
        for (int lag = 1; lag <= 2; ++lag) {
            const MapSettings shown{asked[frame - 1].camera, true, asked[frame - lag + 1].lamps};
            whole += console.screen() == expected_screen(rom.map, rom.map.rooms[0], shown);
        }
    }
    EXPECT_EQ(asked.back().camera - asked[0].camera, glm::ivec2(29, -30));
    EXPECT_GE(whole, 45) << "of 56 frames are one whole pool, at most a frame old";
}

// Lamps of every size jump and wander, on and off the screen and beyond the room, under a camera that does the same.
TEST(Lamp, AnySettingsGiveThePredictedPicture) {
    const std::vector<glm::ivec2> sizes{{256, 256}, {9, 7}, {21, 40}, {50, 19}};
    const LampRom rom(made_map({.rooms = sizes, .wall_share = 0.1F, .fixed_lamps = 2}), {{"radius", "72"}});
    Debugger console(rom.built.rom);
    const int address = console.address_of("lambent_map");
    std::mt19937 random(3);
    const auto within = [&](glm::ivec2 most) {
        return glm::ivec2(random() % (2 * most.x + 1), random() % (2 * most.y + 1)) - most;
    };
    for (int room = 0; room < std::ssize(sizes); ++room) {
        console.run(first_second);
        MapSettings settings = MapSettings::read(console, address, 4);
        settings.follows = false;
        for (int round = 0; round < 12; ++round) {
            // The corners of a large room are where one byte runs out.
            settings.camera =
                round % 3 ? settings.camera + within({20, 20}) : glm::ivec2(round % 2, round / 6) * 8 * sizes[room];
            settings.write(console, address);
            console.run(settling_frames);
            settings.camera = MapSettings::read(console, address, 0).camera;
            for (gbc::lamp::MovingLamp& lamp : settings.lamps) {
                lamp.place = random() % 2 ? lamp.place + within({9, 9})
                                          : settings.camera + glm::ivec2(80, 72) + within({140, 130});
                lamp.radius = random() % 4 ? static_cast<int>(random() % 90) : 0;
            }
            settings.write(console, address);
            console.run(settling_frames);
            ASSERT_TRUE(same_picture(console.screen(), expected_screen(rom.map, rom.map.rooms[room], settings)))
                << room << ", " << round;
        }
        console.run(2, button::select);
    }
    EXPECT_EQ(console.lost_writes(), 0);
}

TEST(Lamp, ByDayTheArtIsAsItWasDrawnAndTheNightComesBack) {
    const TileMap drawn = made_map({});
    const LampRom rom(drawn);
    Debugger console(rom.built.rom);
    console.run(first_second);
    const Screenshot night = console.screen();
    const auto press_b = [&] {
        console.run(2, button::b);
        console.run(settling_frames);
    };
    press_b();
    const Screenshot dusk = rom.built.rom.predict({.preset = 1, .scroll = rom.map.rooms[0].start});
    for (std::size_t i = 0; i < dusk.cells.size(); ++i) {
        for (const int shift : {0, 5, 10})
            ASSERT_NEAR(console.screen().cells[i] >> shift & 31, dusk.cells[i] >> shift & 31, 1);
        i += 36;
    }
    press_b();
    const glm::ivec2 camera = MapSettings::read(console, console.address_of("lambent_map"), 0).camera;
    Screenshot as_drawn = night;
    for (int i = 0; i < std::ssize(as_drawn.cells); ++i) {
        const glm::ivec2 pixel = camera + glm::ivec2(i % night.width, i / night.width);
        as_drawn.cells[i] = gbc::nearest_color(
            drawn.tiles[drawn.rooms[0].tiles(pixel.x / 8, pixel.y / 8)](pixel.x % 8, pixel.y % 8).albedo, Lcd::raw);
    }
    EXPECT_TRUE(same_picture(console.screen(), as_drawn));
    press_b();
    EXPECT_TRUE(same_picture(console.screen(), night));
}

TEST(Lamp, CellsThatScrollInByDayAreDarkAtNight) {
    const LampRom rom(made_map({.rooms = {{90, 70}}, .wall_share = 0.07F, .fixed_lamps = 6}));
    Debugger console(rom.built.rom);
    console.run(first_second);
    for (int preset = 0; preset < 3; ++preset) {
        if (preset == 2) console.run(100, button::right | button::down);
        console.run(2, button::b);
        console.run(settling_frames);
    }
    const MapSettings settings = MapSettings::read(console, console.address_of("lambent_map"), 1);
    EXPECT_TRUE(same_picture(console.screen(), expected_screen(rom.map, rom.map.rooms[0], settings)));
}

TEST(Lamp, AnimatedTilesTakeTurnsInTheLight) {
    LampRom rom(made_map({.is_animated = true}));
    Debugger console(rom.built.rom);
    console.run(40);
    LampMap map = rom.map;
    for (int turn = 0; turn < 3; ++turn) {
        ASSERT_TRUE(same_picture(
            console.screen(),
            expected_screen(map, map.rooms[0], MapSettings::read(console, console.address_of("lambent_map"), 1))))
            << turn;
        std::ranges::reverse(map.animations[0].frames);
        console.run(40, turn ? button::left : button::down);
        console.run(20);
    }
}

TEST(Lamp, AWallIsLitInFrontAndLeavesDarknessBehindIt) {
    const auto shadows = gbc::lamp::cast_shadows(6, [](glm::ivec2 at) { return at.x == 2 && at.y != 4; });
    for (int y = -3; y <= 2; ++y) {
        EXPECT_EQ(shadows(6 + 1, 6 + y), 0);
        EXPECT_EQ(shadows(6 + 2, 6 + y), 0) << "the wall's own face";
        for (int x = 3; x <= 6; ++x) EXPECT_EQ(shadows(6 + x, 6 + y), gbc::lamp::total_shadow);
    }
    const auto through_door = gbc::lamp::cast_shadows(6, [](glm::ivec2 at) { return at.x == 2 && std::abs(at.y) > 1; });
    EXPECT_EQ(through_door(6 + 5, 6), 0);
    EXPECT_EQ(through_door(6 + 3, 6 + 5), gbc::lamp::total_shadow);
}

TEST(Lamp, RoomsOfOneTilesetLookAlikeWhenBuiltApart) {
    TileMap first = made_map({}), second = first;
    std::ranges::reverse(second.rooms[0].tiles.cells);
    std::fill_n(second.rooms[0].tiles.cells.begin(), 500, 2);
    const LampRom one(first), other(second);
    for (std::size_t tile = 0; tile < one.map.lit.tiles.size(); ++tile)
        EXPECT_TRUE(one.map.lit.tiles[tile].lit == other.map.lit.tiles[tile].lit);
}

TEST(Lamp, TablesThatOverflowTheirBankAreRefused) {
    TileMap map = made_map({.is_animated = true});
    map.animations[0].frames.assign(250, {1, 60'000});
    EXPECT_THROW(const LampRom rom(map), Error);
}

TEST(Lamp, TooManyTilesAreCountedAndTheRarestShown) {
    TileMap map = made_map({.rooms = {{40, 30}}});
    for (int i = 0; i < 1100; ++i) {
        map.rooms[0].tiles.cells[i + 1] = static_cast<int>(map.tiles.size());
        map.tiles.emplace_back(8, 8, Texel{.albedo = {0.5F, 0.5F, static_cast<float>(i) / 1100}, .coverage = 1});
    }
    try {
        const LampRom rom(map);
        ADD_FAILURE();
    } catch (const Error& error) {
        EXPECT_THAT(error.what(), testing::HasSubstr("1104 different"));
        EXPECT_THAT(error.help(), testing::HasSubstr("8,0 in room0 (used 1)"));
    }
}

}  // namespace
}  // namespace lambent::test
