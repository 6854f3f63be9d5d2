#pragma once

#include "gbc/engines/shared/color/color_scene.h"
#include "gbc/hosts/game/game_host.h"

namespace lambent::gbc {

// The hicolor engine in a game. `draw` lights the colours like any other work, and a handler that the game calls above
// the object rewrites two palettes in each HBlank down to its last line.
BuiltEngine add_guest_hicolor(const GameHost& host, const ColorScene& scene, const Progress& progress);

}  // namespace lambent::gbc
