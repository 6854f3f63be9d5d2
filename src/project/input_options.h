#pragma once

#include <vector>

#include "project/option.h"

namespace lambent {

enum class NormalSpace { camera, camera_dx, camera_z_away, world, world_z_up };

struct InputOptions {
    NormalSpace normals = NormalSpace::camera;
};

std::vector<Option> input_options();

}  // namespace lambent
