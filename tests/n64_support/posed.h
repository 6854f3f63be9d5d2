#pragma once

#include "base/pose.h"
#include "n64/compile.h"

namespace lambent::n64::test {

// For a reference: the file's own pose at that moment, which owes nothing to the console's bones.
inline Compiled posed_at(Compiled compiled, const Scene& scene, float moment) {
    const Animation* animation = find_animation(scene, compiled.model.motion.name);
    compiled.model.meshes = pose(scene, animation, animation->start + moment);
    for (Mesh& mesh : compiled.model.meshes) {
        for (Vertex& vertex : mesh.vertices)
            vertex.position = (vertex.position - scene.origin - compiled.model.centre) / compiled.model.radius;
    }
    return compiled;
}

}  // namespace lambent::n64::test
