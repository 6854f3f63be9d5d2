#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <vector>

#include "base/claim.h"
#include "project/option.h"

namespace lambent {

// What a Game Boy game gives to an export.
struct GameOptions {
    std::optional<int> first_tile;
    std::optional<int> vram_bank;
    bool low_tiles = false;     // background tiles 0 to 127 come from $8000, not $9000
    bool has_palettes = false;  // otherwise it takes free ones, from the first up
    std::optional<int> palette_count;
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
    bool small_bank0 = false;

    // These are not settings. They say what it is exported with.
    std::vector<Claim> taken;
    int most_palettes = 8;
    std::string shared_ram;           // the name of its whole game, if it is an asset of one
    std::optional<int> library_bank;  // that game's first bank
    std::optional<int> vblank_lines;  // if its game leaves fewer than most do

    // It has nothing of its own in bank 0.
    bool is_far() const { return small_bank0 || !shared_ram.empty(); }
};

std::vector<Option> game_options();

}  // namespace lambent
