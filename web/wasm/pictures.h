// A build's exact and predicted pictures, under a light that the user drags.
#pragma once

#include <functional>
#include <glm/vec2.hpp>
#include <optional>

#include "driver/compile.h"

namespace lambent::studio {

struct Viewpoint {
    int view = 0;
    glm::vec2 light{0};     // over the picture, from -1 to 1, with y up
    bool is_draft = false;  // so it may have fewer pixels
};

struct PicturePair {
    Picture exact, shown;
};

int view_count(const Compilation& compilation);
// Where the build's own light starts. Nothing, if it cannot move.
std::optional<glm::vec2> first_light(const Compilation& compilation);

using Painter = std::function<PicturePair(const Viewpoint&)>;
Painter painter_for(const Compilation& compilation);

}  // namespace lambent::studio
