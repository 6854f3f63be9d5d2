#pragma once

#include <array>
#include <map>
#include <string>

#include "base/image.h"
#include "gbc/sprite_light.h"
#include "gbstudio/game.h"

namespace lambent::gbstudio {

// How a sprite's frames look with the light from each side. Only GB Studio knows which tiles it will cut them into, so
// actor.js does the rest.
struct ShadedSprite {
    // `depth` is the strength of its normals.
    ShadedSprite(const Sprite& sprite, const Image& image, float depth);

    std::string id;
    // By each frame as it is drawn, and by its mirror image. A picture is cut down to what shows. It has a digit for
    // each pixel, which is 0 if that is clear and 1 to 3 from light to dark, and a "/" after each row.
    std::map<std::string, std::array<std::string, gbc::SpriteLight::directions>> pictures;
};

}  // namespace lambent::gbstudio
