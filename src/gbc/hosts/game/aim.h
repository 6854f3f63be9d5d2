#pragma once

#include "gbc/assembly.h"

namespace lambent::gbc {

// A routine that takes how far a light is to the right of an object in DE, and above it on the screen in HL. It leaves
// the light's azimuth in E and its zenith in D. `height` is a byte of RAM: how far the light is towards the player.
Routine define_aim(Program& program, Label height);

// A routine that takes a point's x in DE and its y in BC, and leaves a SpriteLight in A. `place` holds the light's x
// and y, and `radius` is a byte.
Routine define_sprite_light(Program& program, Label place, Label radius);

}  // namespace lambent::gbc
