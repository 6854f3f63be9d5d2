#pragma once

#include <array>
#include <optional>
#include <vector>

#include "project/option.h"

namespace lambent {

enum class Engine { compiled, direct };
enum class Dither { none, noise, ordered };
// The screen that colours are chosen for: the console's LCD, or one that shows the 15-bit values as sRGB.
enum class Lcd { corrected, raw };

// What is not set is left to the look and the engine.
struct GbcOptions {
    Engine engine = Engine::compiled;
    std::optional<int> cycles;
    std::optional<std::array<Rgb8, 4>> colors;
    std::optional<Dither> dither;
    std::optional<Lcd> lcd;
    bool outline = false;
};

std::vector<Option> gbc_options();

}  // namespace lambent
