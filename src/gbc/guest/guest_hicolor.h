#pragma once

#include "gbc/color/color_scene.h"
#include "gbc/guest/guest_runtime.h"

namespace lambent::gbc {

// The hicolor engine in a game. `draw` lights the colours like any other work, and a handler that the game calls above
// the object rewrites two palettes in each HBlank down to its last line.
BuiltEngine add_guest_hicolor(const GuestRuntime& runtime, const ColorScene& scene, const Progress& progress);

}  // namespace lambent::gbc
