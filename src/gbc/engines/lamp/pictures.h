// What the screen shows of a lamp map, worked out on the PC.
#pragma once

#include "gbc/engines/lamp/lamp_map.h"

namespace lambent::gbc::lamp {

// The camera that follows a lamp at this place.
glm::ivec2 camera_on(const Room& room, glm::ivec2 place);

// For each pixel of the screen, its colour's number among the engine's palettes. Animations show their first frames.
Grid<std::uint8_t> predict_screen(const LampMap& map, const Room& room, glm::ivec2 camera,
                                  std::span<const MovingLamp> lamps, bool by_day);

// The same under the reference model, with each pixel's own shadow ray.
Picture exact_screen(const LampMap& map, const Room& room, glm::ivec2 camera, std::span<const MovingLamp> lamps,
                     glm::vec3 ambient);

// In sRGB, over the pixels within a lamp's radius, all over the first room, without its walls and fixed lamps.
double pool_psnr(const LampMap& map, std::span<const Color15> colors);

}  // namespace lambent::gbc::lamp
