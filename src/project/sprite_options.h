#pragma once

#include <optional>
#include <vector>

#include "project/option.h"

namespace lambent {

// For the Game Boy's sprite engine.
struct SpriteOptions {
    int copies = 1;
    std::optional<int> layers;
    bool tall = false;
    // Three for each layer. Sprites that are given the same ones can use the same palettes.
    std::vector<Rgb8> colors;
    bool shares_palettes = false;  // so their levels of light are fixed
};

std::vector<Option> sprite_options();

}  // namespace lambent
