// An animation as a game engine takes it: a tree of named joints, each with a place, a turn and a size at every key.
#pragma once

#include <span>

#include "base/scene.h"

namespace lambent::n64 {

// One of the file's animations, among the keys of them all.
struct Clip {
    std::string name;
    float seconds = 0;
    std::size_t first_key = 0, key_count = 0;  // evenly spaced, with one at each end
};

// Within its parent.
struct JointPose {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};
};

struct Joint {
    std::string name;
    int parent = -1;
    std::vector<JointPose> keys;
};

struct Rig {
    std::vector<Clip> clips;
    std::vector<Joint> joints;  // depth first, from a single root
    std::vector<Bone> bones;    // of the Motion: each one's joint, and the matrix from the model at rest to that joint
};

// A moment of one of the file's animations.
struct Moment {
    const Animation* animation = nullptr;
    float seconds = 0;
};

// Takes a rig that has its clips, and bones that name the scene's nodes, and gives it joints in the model's space.
void add_joints(Rig& rig, const Scene& scene, std::span<const Moment> keys, glm::dvec3 centre, double radius);

}  // namespace lambent::n64
