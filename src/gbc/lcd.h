#pragma once

#include <cstdint>

#include "base/color.h"
#include "project/gbc_options.h"

namespace lambent::gbc {

// Five bits each of red, green and blue, from the lowest up.
using Color15 = std::uint16_t;

// What the eye sees of a colour.
Rgb8 displayed(Color15 color, Lcd lcd);
// The colour that looks most like `linear`.
Color15 nearest_color(glm::vec3 linear, Lcd lcd);

// nearest_color in two steps, for code that lights a colour between them. First, make up for the blue that the LCD
// leaks into green: this keeps its proportions under a change of brightness.
glm::vec3 unmixed(glm::vec3 linear, Lcd lcd);
// Then find the level, 0 to 31, of each channel.
int channel_level(float linear, Lcd lcd);

}  // namespace lambent::gbc
