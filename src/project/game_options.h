#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <vector>

#include "project/option.h"

namespace lambent {

// What a Game Boy game gives to an export.
struct GameOptions {
    std::optional<int> first_tile;
    std::optional<int> vram_bank;
    bool low_tiles = false;  // background tiles 0 to 127 come from $8000, not $9000
    int first_palette = 1;
    int last_palette = 7;
    int map = 0x9800;
    std::optional<glm::ivec2> at;  // the column and row of the image's top left corner
    int high_ram = 64;
    int interrupt_stack = 112;
    int interrupt_cycles = 4000;
    std::optional<int> first_bank;
    bool single_speed = false;
    bool overlay = false;
};

std::vector<Option> game_options();

}  // namespace lambent
