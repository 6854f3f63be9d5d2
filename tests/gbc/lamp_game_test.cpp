#include <gmock/gmock.h>

#include <random>

#include "gbc/console_test.h"
#include "gbc/sprite_light.h"
#include "gbc_support/lamp_probe.h"
#include "gbc_support/made_maps.h"
#include "gbc_support/random_job.h"

namespace lambent::test {
namespace {

using Job = LampProbe::Job;
using gbc::map_cell::wall;

TEST(LampGame, ChangesRoomsAndCellsAndKeepsItsPromises) {
    const Exported thing(subject_of_rooms(made_map({.rooms = {{40, 30}, {30, 40}}, .fixed_lamps = 1})),
                         {{"engine", "lamp"}, {"first-bank", "3"}, {"palettes", "2-6"}});
    const gbc::lamp::LampMap& map = *thing.exported.job.lamp_map();
    const gbc::Rom rom = LampProbe::build(thing);
    EXPECT_EQ(encoding_difference(thing.exported, rom), "");
    LampProbe game(rom, thing, {});
    const auto shows = [&](const gbc::lamp::Room& room) {
        game.run(10);
        return same_picture(game.console.screen(), expected_screen(map, room, game.settings()));
    };
    EXPECT_TRUE(shows(map.rooms[0]));
    const int ticks = game.word("ticks");
    const std::int64_t cycles = game.cycles;

    // A wall goes up beside the lamp, and comes down again.
    game.ask(Job::enter, 1);
    gbc::lamp::Room room = map.rooms[1];
    for (int row = 12; row < 19; ++row)
        EXPECT_EQ(game.ask(Job::set_cell, row << 8 | 22, room.cells(22, row) = room.cells(0, row) | wall), 1);
    EXPECT_TRUE(shows(room));
    EXPECT_EQ(game.ask(Job::get_cell, 15 << 8 | 22), room.cells(22, 15));
    EXPECT_EQ(game.ask(Job::get_cell, 30) & wall, wall);
    EXPECT_EQ(game.ask(Job::light_at, 8 * 23 + 4, 124), 0);
    game.ask(Job::set_cell, 15 << 8 | 22, room.cells(22, 15) &= ~wall);
    EXPECT_TRUE(shows(room));

    const auto light_at = [&](int x, int y) { return gbc::SpriteLight::of(game.ask(Job::light_at, 160 + x, 120 + y)); };
    EXPECT_TRUE(light_at(0, 0).overhead);
    EXPECT_EQ(light_at(-28, 0).direction, 0);
    EXPECT_EQ(light_at(0, 28).direction, 2);
    EXPECT_EQ(light_at(-20, -20).direction, 7);
    EXPECT_GT(light_at(-12, 0).level, light_at(-36, 0).level);

    for (int column = 7; column <= 32; ++column)
        EXPECT_EQ(game.ask(Job::set_cell, column - 7, 0), column < 32) << "a room in ROM takes 32 changes";

    // A room that the game builds in RAM takes any number.
    room = {.cells = {12, 20}};
    for (int i = 0; i < 12 * 20; ++i)
        game.poke_word(game.console.address_of("own_cells") + 2 * i, room.cells.cells[i] = map.rooms[0].cells.cells[i]);
    MapSettings settings = game.settings();
    settings.lamps[0].place = {40, 140};
    settings.write(game.console, game.console.address_of("thing_map"));
    game.ask(Job::enter_own);
    game.ask(Job::set_cell, 17 << 8 | 3, room.cells(3, 17) = wall | 2);
    EXPECT_TRUE(shows(room));
    EXPECT_EQ(game.word("own_cells", 2 * (17 * 12 + 3)), wall | 2);

    constexpr int tick_cycles = 1024 * (256 - 0xBD);
    EXPECT_NEAR(game.word("ticks") - ticks, static_cast<double>(game.cycles - cycles) / tick_cycles, 1.01);
    EXPECT_EQ(game.broken_promises(), "");
    EXPECT_EQ(game.console.lost_writes(), 0);
}

TEST(LampGame, AnUpdateKeepsToItsLinesAmongWallsAndWhileItScrolls) {
    constexpr int lines = 50, most_lines_over = 24;
    const Exported thing(subject_of_rooms(made_map({.rooms = {{40, 30}}, .wall_share = 0.05F})),
                         {{"engine", "lamp"}, {"first-bank", "3"}, {"radius", "64"}});
    const gbc::lamp::LampMap& map = *thing.exported.job.lamp_map();
    LampProbe game(LampProbe::build(thing), thing, {.lines = lines, .quiet = true, .walks = true});
    game.calls.clear();
    const glm::ivec2 start = game.settings().lamps[0].place;
    game.run(4 * 48);
    EXPECT_EQ(game.settings().lamps[0].place, start) << "the game missed a frame";
    EXPECT_LT(game.calls.at("thing_update").longest, (lines + most_lines_over) * gbc::line_cycles);
    game.console.poke(game.console.address_of("asked") + 2, 0);
    game.run(20);
    EXPECT_TRUE(same_picture(game.console.screen(), expected_screen(map, map.rooms[0], game.settings())));
}

// By day a cell looks the same wherever the lamps are, so every frame has one right picture.
TEST(LampGame, NoCellScrollsIntoSightBeforeItIsDrawn) {
    const Exported thing(subject_of_rooms(made_map({.rooms = {{60, 40}}})),
                         {{"engine", "lamp"}, {"first-bank", "3"}, {"ambient", "ffffff"}});
    const gbc::lamp::LampMap& map = *thing.exported.job.lamp_map();
    LampProbe game(LampProbe::build(thing), thing, {.lines = 1, .quiet = true});
    std::mt19937 random(first_seed());
    MapSettings settings = game.settings(), shown = settings;
    settings.follows = false;
    glm::ivec2 speed(0);
    for (int frame = 0; frame < 200; ++frame) {
        if (frame % 12 == 0) speed = {static_cast<int>(random() % 9) - 4, static_cast<int>(random() % 9) - 4};
        settings.camera += speed;
        settings.write(game.console, game.console.address_of("thing_map"));
        game.console.run(1);
        settings = game.settings();
        shown.camera = {game.console.peek(gbc::reg::SCX), game.console.peek(gbc::reg::SCY)};
        shown.camera = settings.camera + glm::ivec2(glm::i8vec2(shown.camera - settings.camera));
        shown.follows = false;
        ASSERT_TRUE(same_picture(game.console.screen(), expected_screen(map, map.rooms[0], shown, true))) << frame;
    }
}

TEST(LampGame, StartsWhateverIsInRamAtPowerOn) {
    const Exported thing(subject_of_rooms(made_map({})), {{"engine", "lamp"}, {"first-bank", "3"}});
    const gbc::lamp::LampMap& map = *thing.exported.job.lamp_map();
    const gbc::Rom rom = LampProbe::build(thing);
    for (unsigned seed = 1; seed <= 12; ++seed) {
        const LampProbe game(rom, thing, {.ram_seed = seed});
        EXPECT_TRUE(same_picture(game.console.screen(), expected_screen(map, map.rooms[0], game.settings()))) << seed;
    }
}

}  // namespace
}  // namespace lambent::test
