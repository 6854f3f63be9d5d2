// Prints the table of docs/lamps.md. Pictures and cycles are measured in mGBA.
//
//   lamp_bench LAMBENT MAPS_FOLDER

#include <fmt/format.h>

#include <random>
#include <sstream>

#include "driver/load_map.h"
#include "gbc_support/lamp_play.h"
#include "gbc_support/lamp_probe.h"
#include "gbc_support/made_maps.h"
#include "support/loading.h"

namespace lambent::test {
namespace {

namespace fs = std::filesystem;

constexpr int walk_frames = 4 * 192;

struct Walked {
    double cycles, pools_a_second;
};

// Every pool that is begun is finished, and begins by changing the place that the lamp was taken at.
Walked walk(Debugger& console, const std::string& taken, bool by_pad) {
    double cycles = 0, pools = 0;
    const int address = console.address_of(taken);
    for (int frame = 0; frame < walk_frames; ++frame) {
        const auto before = std::pair(console.peek(address), console.peek(address + 2));
        console.trace(1, by_pad ? square_walk(frame) : 0,
                      [&](const Debugger::Step& step) { cycles += step.idle ? 0 : step.cycles; });
        pools += before != std::pair(console.peek(address), console.peek(address + 2));
    }
    return {cycles / walk_frames, pools / walk_frames * gbc::refresh_rate};
}

double psnr_all_over(const Built& built) {
    constexpr int places = 64;
    const TileMap& drawn = *built.subject.rooms;
    Debugger console(built.rom);
    const int address = console.address_of("lambent_map");
    std::mt19937 random(1);
    std::vector<Screenshot> screens;
    std::vector<MapSettings> settings;
    for (int i = 0; i < places; ++i) {
        console.run(60);
        const Grid<int>& tiles = drawn.rooms[0].tiles;
        MapSettings{.lamps = {{{48 + random() % (8 * tiles.width - 96), 48 + random() % (8 * tiles.height - 96)}, 48}}}
            .write(console, address);
        console.run(20);
        screens.push_back(console.screen());
        settings.push_back(MapSettings::read(console, address, 1));
    }
    return pool_psnr_against_formula(drawn, screens, settings);
}

std::string time_lamp_build(const fs::path& lambent, const fs::path& input) {
    const ScratchFolder folder;
    folder.run(find_program("time", "/usr/bin").value(),
               {"-f", "%U %S %M", "-o", "time", lambent, "build", input, "--engine", "lamp", "-o", "out.gbc"});
    const Bytes text = folder.read("time");
    double user = 0, system = 0, kibibytes = 0;
    std::istringstream(std::string(text.begin(), text.end())) >> user >> system >> kibibytes;
    return fmt::format("{:.2f} s, {:.0f} MiB", user + system, kibibytes / 1024);
}

void measure(const std::string& name, const Subject& subject, Flags flags, const std::string& build_time,
             bool is_plain_run) {
    flags.insert({{"engine", "lamp"}, {"lcd", "raw"}});
    const Built built(subject, flags);
    Walked viewer{};
    {
        Debugger console(built.rom);
        console.run(60);
        viewer = walk(console, "lambent_lamp0_taken", true);
    }
    const std::string psnr = is_plain_run ? fmt::format("{:.1f} dB", psnr_all_over(built)) : "";
    flags.insert({{"first-bank", "3"}, {"tiles", "used"}});
    const Exported thing(subject, flags);
    LampProbe game(LampProbe::build(thing), thing, {.lines = 120, .quiet = true, .walks = true});
    // Of Lambent's routines, without the game's own loop and handlers.
    game.calls.clear();
    game.run(walk_frames);
    double own = 0;
    for (const auto& routine : game.calls) own += static_cast<double>(routine.second.cycles) / walk_frames;
    const Walked in_game = walk(game.console, "thing_lamp0_taken", false);
    fmt::print("| {} | {} | {:.0f} at {:.1f} Hz | {:.0f} at {:.1f} Hz | {} | {} KiB; {} banks | {} |\n", name,
               built.figure("tiles"), viewer.cycles, viewer.pools_a_second, own, in_game.pools_a_second, psnr,
               built.rom.bytes.size() >> 10, thing.exported.bank_count(), build_time);
}

}  // namespace
}  // namespace lambent::test

int main(int argc, char** argv) {
    using namespace lambent;
    using namespace lambent::test;
    if (argc != 3) return 2;
    fmt::print(
        "| Map | Tiles | Viewer's cycles | A game's cycles | Pool PSNR | ROM; export | Build, CPU "
        "|\n|---|---|---|---|---|---|---|\n");
    Subject last = subject_of_rooms(made_map({.rooms = {{64, 40}}}));
    measure("made by the tests", last, {}, "", true);
    for (const char* name : {"tiny_dungeon/Tiled/sampleMap.tmx", "cobbles", "rooms/room.tmx", "dungeon"}) {
        const auto input = std::filesystem::absolute(argv[2]) / name;
        if (!exists(input)) continue;
        DiskFiles files;
        Report unused;
        last = load_rooms(disk_project(input), {unused, files});
        measure(name, last, {}, time_lamp_build(std::filesystem::absolute(argv[1]), input), true);
    }
    measure("the last, radius 32", last, {{"radius", "32"}}, "", false);
    measure("the last, radius 72", last, {{"radius", "72"}}, "", false);
    TileMap walled = *last.rooms;
    Grid<std::uint8_t>& walls = walled.rooms[0].walls = {walled.rooms[0].tiles.width, walled.rooms[0].tiles.height};
    for (int i = 0; i < std::ssize(walls.cells); ++i)
        walls.cells[i] = i % walls.width % 10 >= 8 && i / walls.width % 8 < 2;
    measure("the last, with pillars", subject_of_rooms(walled), {}, "", false);
}
