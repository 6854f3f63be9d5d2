#pragma once

#include "gbc/engines/shared/color/color_scene.h"

// The hicolor engine has two schedules, because no one loop meets both timings. With the whole frame, it sleeps until
// each HBlank and lights colours while the line is drawn, so it relights at 59.7 Hz and writes up to three palettes a
// line. A game needs its interrupts and its time, and its sprites and window shorten HBlank by amounts that are not
// known here. So there the lighting must be able to pause, and the handler spends each line fetching colours, to write
// two palettes as fast as the CPU can. Fitting, the lighting's code, the tiles and the prediction serve both.
namespace lambent::gbc {

BuiltEngine schedule_hicolor(const Host& host, const WholeFrame& frame, const ColorScene& scene,
                             const Progress& progress);

// `draw` lights the colours like any other work, and a handler that the host calls above the object rewrites palettes
// in each HBlank down to its last line.
BuiltEngine schedule_hicolor(const Host& host, const LineInterrupt& interrupt, const ColorScene& scene,
                             const Progress& progress);

}  // namespace lambent::gbc
