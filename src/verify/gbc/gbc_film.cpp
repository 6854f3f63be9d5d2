#include "verify/gbc/gbc_film.h"

#include <unordered_map>

#include "gbc/cartridge.h"
#include "verify/gbc/game_boy.h"

namespace lambent {
namespace {

constexpr int boot_frames = 60;
constexpr int speeding_up_frames = 30;
// In this time the show turns the object once and takes the light round twice, so the film loops.
constexpr int show_frames = 256;
constexpr int frames_each = 2;

}  // namespace

Film film_game_boy(const Bytes& rom, bool moving) {
    GameBoy console(rom);
    const Lcd lcd = gbc::intended_lcd(rom);
    std::unordered_map<gbc::Color15, Rgb8> seen;
    Film film{.centiseconds_each = 4};
    const auto shoot = [&] {
        const auto screen = console.screen();
        Picture& picture = film.pictures.emplace_back(screen.width, screen.height);
        for (std::size_t i = 0; i < screen.cells.size(); ++i) {
            const auto [color, added] = seen.try_emplace(screen.cells[i]);
            if (added) color->second = gbc::displayed(screen.cells[i], lcd);
            picture.cells[i] = color->second;
        }
    };
    console.run(boot_frames);
    if (moving) {
        console.run(2, button::start);
        console.run(speeding_up_frames);
    }
    for (int i = 0; i < (moving ? show_frames / frames_each : 1); ++i) {
        console.run(frames_each);
        shoot();
    }
    return film;
}

}  // namespace lambent
