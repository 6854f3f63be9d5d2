#pragma once

#include <functional>
#include <optional>

#include "base/report.h"
#include "gbc/angles.h"
#include "gbc/hosts/host.h"
#include "gbc/lcd.h"

namespace lambent::gbc {

// What an engine gives to its host, such as the viewer.
struct EngineCode {
    // Once. With the whole console, the LCD must be off and VRAM clear.
    Routine start;
    // Makes a hidden picture of the host's pose. Interrupts may be on. Its cycles are those of the slowest view.
    Routine draw;
    // Shows that picture. Call it at the start of VBlank, with the ROM bank as `draw` left it.
    Routine present;
    // RAM below this is free when `draw` starts, so a game's host can run it there.
    Value stack_top;

    int palettes = 0;
    int mean_draw_cycles = 0;
    int most_tiles = 0;
    bool flips = false;  // between two sets of them
    int presets = 1;
    std::optional<glm::ivec2> scroll_range;  // of a map
    bool uses_sprites = false;
    int zenith = standard_zenith;  // of the light that the engine was tuned for
    // A raster engine draws while the screen does. Each VBlank its host calls `present`, and then `draw`, which
    // returns just before the next VBlank. Interrupts must be off.
    bool raster = false;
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
};

// What a host adds to an engine's cycles.
struct HostCycles {
    int each_frame = 0;
    int each_picture = 0;  // besides the engine's `draw` and `present`

    // The frames that a picture takes, and all the cycles at work in them.
    int frames(int engine_cycles) const { return (engine_cycles + each_picture - 1) / (frame_cycles - each_frame) + 1; }
    int total(int engine_cycles) const { return engine_cycles + each_picture + frames(engine_cycles) * each_frame; }
};

// The most cycles that a raster engine's host takes in each frame.
struct RasterOverhead {
    int before = 0;   // from the start of VBlank to `present`
    int between = 0;  // from there to `draw`
    int after = 0;    // from there to being ready for VBlank
};

}  // namespace lambent::gbc
