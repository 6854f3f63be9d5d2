#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "base/report.h"
#include "gbc/angles.h"
#include "gbc/hosts/host.h"
#include "gbc/lcd.h"

namespace lambent::gbc {

// Before its first picture, an engine has drawn and shown this view.
constexpr int no_view = 255;

struct MapOffer;

// What an engine gives to its host.
struct EngineCode {
    // Once. See Video for the state of the LCD.
    Routine start;
    // Makes a hidden picture of the host's pose. Interrupts may be on. Its cycles are those of the slowest view.
    Routine draw;
    // Shows that picture. Call it at the start of VBlank, with the ROM bank as `draw` left it.
    Routine present;
    // RAM below this is free when `draw` starts, so a game's library can run it there.
    Value stack_top;

    int palettes = 0;
    int mean_draw_cycles = 0;
    int most_tiles = 0;
    bool flips = false;  // between two sets of them
    int presets = 1;
    std::optional<glm::ivec2> scroll_range;  // of a map
    bool uses_sprites = false;
    bool takes_direction = true;   // from its pose. A game does not aim its light at one that has lights of its own.
    int zenith = standard_zenith;  // of the light that the engine was tuned for
    bool light_rises = true;       // whether another zenith gives another picture
    // A raster engine draws while the screen does. Each VBlank its host calls `present`, and then `draw`, which
    // returns just before the next VBlank. Interrupts must be off.
    bool raster = false;
    // Set if it keeps the whole background. Then `draw` and `present` are only for its colours.
    std::shared_ptr<const MapOffer> whole_map;
};

// The picture that the console will show for a pose, worked out on the PC without running its code.
using Prediction = std::function<Grid<Color15>(const Pose&)>;

// What that picture aims at, from lighting in floating point.
using ExactPicture = std::function<Picture(const Pose&)>;

struct BuiltEngine {
    EngineCode code;
    Prediction predict;
    Report report;  // what is particular to the engine
    ExactPicture exact;
    std::vector<Rgb8> sprite_colors;  // see SpriteOptions::colors
};

}  // namespace lambent::gbc
