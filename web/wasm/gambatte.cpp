// One Game Boy Color, for web/studio/game_boy.js.
#include <emscripten.h>
#include <gambatte/gambatte.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace {

void ignore_log(int /*level*/, const char* /*format*/, ...) {}

constexpr int width = 160, height = 144;

struct Console : gambatte::InputGetter {
    unsigned operator()() override { return buttons; }

    std::vector<std::uint8_t> rom;
    gambatte::GB core;
    unsigned buttons = 0;
    std::array<gambatte::video_pixel_t, width * height> pixels{};
    std::array<std::uint16_t, width * height> colors{};
};
std::unique_ptr<Console> console;

}  // namespace

// Gambatte expects its front end to define this.
auto* log_cb = ignore_log;

// Starts afresh, and returns where to put the ROM.
extern "C" EMSCRIPTEN_KEEPALIVE std::uint8_t* new_cartridge(std::size_t bytes) {
    console = std::make_unique<Console>();
    console->rom.resize(bytes);
    return console->rom.data();
}

extern "C" EMSCRIPTEN_KEEPALIVE bool switch_on() {
    if (console->core.load(console->rom.data(), console->rom.size()) != 0) return false;
    console->core.setInputGetter(console.get());
    console->core.setColorCorrection(false);
    return true;
}

// Returns the screen, as the console's own 15-bit colours.
extern "C" EMSCRIPTEN_KEEPALIVE const std::uint16_t* run_frame(unsigned buttons) {
    // Gambatte counts time in sound samples, and may overrun by this many.
    constexpr unsigned frame_samples = 35112, overrun = 2064;
    static std::array<gambatte::uint_least32_t, frame_samples + overrun> sound;
    console->buttons = buttons;
    unsigned samples = frame_samples;
    if (console->core.runFor(console->pixels.data(), width, sound.data(), samples) >= 0) {
        std::ranges::transform(console->pixels, console->colors.begin(), [](std::uint32_t pixel) {
            return (pixel >> 16 & 31) | (pixel >> 8 & 31) << 5 | (pixel & 31) << 10;
        });
    }
    return console->colors.data();
}
