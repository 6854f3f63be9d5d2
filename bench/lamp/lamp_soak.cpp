// Plays the lamp viewer at random. It stops every few seconds, and the picture must then be the predicted one.

#include <fmt/format.h>

#include <random>

#include "gbc_support/lamp_play.h"
#include "gbc_support/made_maps.h"

int main(int argc, char** argv) {
    using namespace lambent;
    using namespace lambent::test;
    const auto frames = static_cast<int>((argc > 1 ? std::stod(argv[1]) : 1) * 60 * gbc::refresh_rate);
    const Built built(
        subject_of_rooms(made_map({.rooms = {{90, 70}, {20, 18}, {256, 30}}, .wall_share = 0.07F, .fixed_lamps = 6})),
        {{"engine", "lamp"}});
    const gbc::lamp::LampMap& map = *built.rom.lamp_map;
    Debugger console(built.rom);
    std::mt19937 random(1);
    int checks = 0, wrong = 0;
    for (int frame = 0; frame < frames;) {
        const auto run = [&](int count, int buttons) {
            console.run(count, buttons);
            frame += count;
        };
        for (int move = 0; move < 4; ++move) {
            const int press =
                std::array{button::a, button::b, button::start, button::select, 0, 0, 0, 0, 0, 0}[random() % 10];
            run(1 + static_cast<int>(random() % 90), press | static_cast<int>(random() & 0xF0));
        }
        // The pad ends the show.
        run(10, button::left);
        run(30, 0);
        const int preset = console.peek(console.address_of("viewer_preset"));
        if (preset == 1) continue;
        const gbc::lamp::Room& room = map.rooms[console.peek(console.address_of("viewer_room"))];
        const MapSettings settings = MapSettings::read(console, console.address_of("lambent_map"), 4);
        const Screenshot shown = console.screen(), expected = expected_screen(map, room, settings, preset == 2);
        if (shown != expected) {
            const auto at = std::ranges::mismatch(shown.cells, expected.cells).in1 - shown.cells.begin();
            fmt::print("frame {}, {}, preset {}, camera {},{}: wrong from pixel {},{}\n", frame, room.name, preset,
                       settings.camera.x, settings.camera.y, at % shown.width, at / shown.width);
            ++wrong;
        }
        ++checks;
    }
    fmt::print("lamp      {} frames, {} of {} pictures wrong, {} lost writes\n", frames, wrong, checks,
               console.lost_writes());
    return wrong == 0 && console.lost_writes() == 0 ? 0 : 1;
}
