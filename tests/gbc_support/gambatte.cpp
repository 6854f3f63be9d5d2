#include "gbc_support/gambatte.h"

#include <dlfcn.h>
#include <libretro.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace lambent::test {
namespace {

Gambatte* running = nullptr;

template <class Function>
Function* core_function(const char* name) {
    static void* const core = dlopen(GAMBATTE_CORE, RTLD_NOW);
    if (!core) throw std::runtime_error("cannot open " GAMBATTE_CORE);
    return reinterpret_cast<Function*>(dlsym(core, name));
}
#define RETRO(name) core_function<decltype(retro_##name)>("retro_" #name)

// In the order of GameBoy's bits.
constexpr std::array<unsigned, 8> retro_buttons{RETRO_DEVICE_ID_JOYPAD_A,      RETRO_DEVICE_ID_JOYPAD_B,
                                                RETRO_DEVICE_ID_JOYPAD_SELECT, RETRO_DEVICE_ID_JOYPAD_START,
                                                RETRO_DEVICE_ID_JOYPAD_RIGHT,  RETRO_DEVICE_ID_JOYPAD_LEFT,
                                                RETRO_DEVICE_ID_JOYPAD_UP,     RETRO_DEVICE_ID_JOYPAD_DOWN};

}  // namespace

Gambatte::Gambatte(Bytes rom) : rom_(std::move(rom)) {
    running = this;
    RETRO(set_environment)(answer);
    RETRO(set_video_refresh)(take_picture);
    RETRO(set_audio_sample)([](std::int16_t, std::int16_t) {});
    RETRO(set_audio_sample_batch)([](const std::int16_t*, std::size_t frames) { return frames; });
    RETRO(set_input_poll)([] {});
    RETRO(set_input_state)
    ([](unsigned, unsigned, unsigned, unsigned button) -> std::int16_t {
        return running->buttons_ >> (std::ranges::find(retro_buttons, button) - retro_buttons.begin()) & 1;
    });
    RETRO(init)();
    const retro_game_info game{"test.gbc", rom_.data(), rom_.size(), nullptr};
    if (!RETRO(load_game)(&game)) throw std::runtime_error("Gambatte refuses this ROM");
}

Gambatte::~Gambatte() {
    RETRO(unload_game)();
    RETRO(deinit)();
    running = nullptr;
}

bool Gambatte::answer(unsigned question, void* data) {
    switch (question) {
        case RETRO_ENVIRONMENT_GET_CAN_DUPE: return *static_cast<bool*>(data) = true;
        case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT:
            running->four_bytes_a_pixel_ = *static_cast<retro_pixel_format*>(data) == RETRO_PIXEL_FORMAT_XRGB8888;
            return true;
        case RETRO_ENVIRONMENT_GET_VARIABLE: {
            auto& variable = *static_cast<retro_variable*>(data);
            variable.value = "disabled";
            return std::strcmp(variable.key, "gambatte_gbc_color_correction") == 0;
        }
        default: return false;
    }
}

void Gambatte::take_picture(const void* pixels, unsigned width, unsigned height, std::size_t pitch) {
    const bool wide = running->four_bytes_a_pixel_;
    const auto [red, green, blue] = wide ? std::array{19, 11, 3} : std::array{11, 6, 0};
    for (unsigned i = 0; pixels && i < width * height; ++i) {
        std::uint32_t pixel = 0;
        std::memcpy(&pixel, static_cast<const char*>(pixels) + i / width * pitch + i % width * (wide ? 4 : 2),
                    wide ? 4 : 2);
        running->screen_.cells[i] = (pixel >> red & 31) | (pixel >> green & 31) << 5 | (pixel >> blue & 31) << 10;
    }
}

int Gambatte::peek(int address) const {
    return static_cast<std::uint8_t*>(RETRO(get_memory_data)(RETRO_MEMORY_SYSTEM_RAM))[address - 0xC000];
}

void Gambatte::run(int frames, int buttons) {
    buttons_ = buttons;
    for (int i = 0; i < frames; ++i) RETRO(run)();
}

}  // namespace lambent::test
