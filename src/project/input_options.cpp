#include "project/project.h"

namespace lambent {

std::vector<Option> input_options() {
    return {{"normals", "SPACE", "How normal maps are stored: camera, camera-dx, camera-z-away, world or world-z-up",
             [](Project& project, std::string_view value) {
                 project.input.normals =
                     parse_choice<NormalSpace>(value, {{"camera", NormalSpace::camera},
                                                       {"camera-dx", NormalSpace::camera_dx},
                                                       {"camera-z-away", NormalSpace::camera_z_away},
                                                       {"world", NormalSpace::world},
                                                       {"world-z-up", NormalSpace::world_z_up}});
             }}};
}

}  // namespace lambent
