// The viewer's starting camera and its lights.
#pragma once

#include <vector>

#include "formats/model.h"
#include "light/lighting.h"
#include "n64/model.h"
#include "n64/sky.h"
#include "project/project.h"

namespace lambent::n64 {

struct Presentation {
    console::Pose pose;
    float focal_length = 0;  // in pixels
    int fields_a_frame = 2;
    Lighting lighting;  // one light, whose direction the pose gives
    std::vector<console::Lamp> lamps;
    std::optional<Rgb8> background;  // without one, a scene shows its sky
};

inline console::Vector to_console(glm::vec3 v) { return {v.x, v.y, v.z}; }
inline glm::vec3 to_glm(console::Vector v) { return {v.x, v.y, v.z}; }

// Frames the model so that it stays on the screen as it turns.
Presentation present_object(const Model& model, const Project& project);

// Looks down on the model from outside, under the baked sun.
Presentation present_scene(const Model& model, const Sky& sky, bool is_building, const Project& project);

}  // namespace lambent::n64
