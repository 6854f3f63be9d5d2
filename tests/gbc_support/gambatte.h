#pragma once

#include "gbc_support/built.h"

namespace lambent::test {

// The second opinion. Its core is a global, so there can be only one at a time.
class Gambatte {
public:
    explicit Gambatte(Bytes rom);
    Gambatte(const Gambatte&) = delete;
    Gambatte& operator=(const Gambatte&) = delete;
    ~Gambatte();

    // Buttons are as for GameBoy::run.
    void run(int frames, int buttons = 0);
    // Work RAM, with its bank 1.
    int peek(int address) const;
    Screenshot screen() const { return screen_; }

private:
    static bool answer(unsigned question, void* data);
    static void take_picture(const void* pixels, unsigned width, unsigned height, std::size_t pitch);

    Bytes rom_;
    Screenshot screen_{gbc::screen_width, gbc::screen_height};
    int buttons_ = 0;
    bool four_bytes_a_pixel_ = false;
};

}  // namespace lambent::test
