#pragma once

#include "gbc/assembly.h"

namespace lambent::gbc {

// The bytes of work RAM in which a game sets the light for all of its objects.
struct LightControls {
    // Bits of `given`. While one is clear, that setting is the export's own.
    static constexpr int light_bit = 0, ambient_bit = 1, brightness_bit = 2;
    static constexpr int plain_brightness = 128;

    Label light, ambient;  // red, green and blue, in sRGB
    Label brightness;      // in sRGB too: the light is multiplied by its ratio to plain_brightness
    Label given;
    Label changes;  // counts up whenever the others change, and every object is then drawn again
};

}  // namespace lambent::gbc
