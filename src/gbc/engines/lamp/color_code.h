#pragma once

#include "gbc/engine.h"
#include "gbc/engines/lamp/workspace.h"

namespace lambent::gbc::lamp {

// From this ambient light on, in every channel of sRGB, it is day.
// Lamps then show nothing, and all the palettes go to the art.
constexpr int least_daylight = 0xF0;
bool is_daylight(glm::vec3 ambient);

// The viewer steps through the map's own night, dusk and day.
constexpr int presets = 3;
glm::vec3 ambient_of_preset(const LampLight& light, int preset);

// The palettes' colours under this light, which is linear.
std::vector<Color15> colors_under(const LampMap& map, glm::vec3 ambient, glm::vec3 lamp);

// The engine's `draw` lights its colours, and its `present` shows them.
struct ColorCode {
    explicit ColorCode(const Workspace& work);

    Routine start, draw, present;
    Label shown_by_day;  // 2 if the day's colours are on the screen, 0 if the night's are, and 1 before either
};

}  // namespace lambent::gbc::lamp
