#pragma once

#include <memory>

#include "base/artifacts.h"
#include "gbc/lcd.h"

struct mCore;

namespace lambent {

// Bits for GameBoy::run.
namespace button {
constexpr int a = 1, b = 2, select = 4, start = 8, right = 16, left = 32, up = 64, down = 128;
}

// A console in libmgba, switched on with a ROM in it. Throws an Error if the library is not installed.
class GameBoy {
public:
    enum class Model { color, monochrome };

    explicit GameBoy(Bytes rom, Model model = Model::color);

    void run(int frames, int buttons = 0);
    Grid<gbc::Color15> screen() const;

    // For tests and benchmarks that look inside.
    mCore& core() const { return *core_; }

private:
    Bytes rom_;
    std::vector<std::uint32_t> pixels_;
    std::shared_ptr<mCore> core_;
};

}  // namespace lambent
