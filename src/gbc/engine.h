#pragma once

#include <functional>
#include <optional>

#include "base/report.h"
#include "gbc/angles.h"
#include "gbc/lcd.h"
#include "gbc/runtime/runtime.h"

namespace lambent::gbc {

// What an engine gives to its client, such as the viewer.
struct EngineCode {
    // Once, with the LCD off and VRAM clear.
    Routine start;
    // Makes a hidden picture of the runtime's pose. Interrupts may be on. Its cycles are those of the slowest view.
    Routine draw;
    // Shows that picture. Call it at the start of VBlank, with the ROM bank as `draw` left it.
    Routine present;

    int mean_draw_cycles = 0;
    int most_tiles = 0;
    int looks = 1;
    std::optional<glm::ivec2> scroll_range;  // of a map
    bool uses_sprites = false;
    int zenith = standard_zenith;  // of the light that the engine was tuned for
    // A raster engine draws while the screen does. Each VBlank its client calls `present`, and then `draw`, which
    // returns just before the next VBlank. Interrupts must be off.
    bool raster = false;
};

// The picture that the console will show for a pose, worked out on the host without running its code.
using Prediction = std::function<Grid<Color15>(const Pose&)>;

struct BuiltEngine {
    EngineCode code;
    Prediction predict;
    Report report;  // what is particular to the engine
};

// The most cycles that a raster engine's client takes in each frame.
struct RasterClient {
    int before = 0;   // from the start of VBlank to `present`
    int between = 0;  // from there to `draw`
    int after = 0;    // from there to being ready for VBlank
};

}  // namespace lambent::gbc
