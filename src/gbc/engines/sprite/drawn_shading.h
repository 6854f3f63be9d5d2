#pragma once

#include "gbc/engines/sprite/sprite_colors.h"

namespace lambent::gbc {

// Takes frames whose overhead shading is the art as it was drawn, and makes their other shadings. Adds shadow colours
// while there are fewer than `room`. The outline and small details, such as eyes, never change.
void shade_as_drawn(const Subject& subject, int room, ShadedFrames& shaded);

}  // namespace lambent::gbc
