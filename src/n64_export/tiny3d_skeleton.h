#pragma once

#include "encode/gltf_writer.h"
#include "n64/animation/rig.h"

namespace lambent::n64 {

// What a game calls each clip: its name, without the "Armature|" that FBX puts before it.
std::vector<std::string> clip_names(const Rig& rig);

// Adds the joints and an animation for each clip. No mesh is bound to them: tiny3d gives a vertex only one bone, so the
// game's library moves the vertices itself.
void add_skeleton(GltfWriter& file, const Rig& rig);

}  // namespace lambent::n64
