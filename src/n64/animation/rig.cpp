#include "n64/animation/rig.h"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "base/pose.h"

namespace lambent::n64 {
namespace {

// A node that has shrunk to nothing shows no turn, so it keeps the one before.
JointPose to_joint_pose(const glm::dmat4& matrix, glm::quat before) {
    glm::dvec3 scale(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2]));
    if (glm::determinant(matrix) < 0) scale.x = -scale.x;
    glm::dmat3 axes(matrix);
    for (int i = 0; i < 3; ++i) axes[i] = unit_or(axes[i] / (scale[i] < 0 ? -1.0 : 1.0), {});
    for (int i = 0; i < 3; ++i) {
        if (scale[i] == 0) axes[i] = glm::cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
    }
    const glm::quat rotation = glm::determinant(axes) > 0.1 ? glm::quat(glm::normalize(glm::quat_cast(axes))) : before;
    return {glm::vec3(matrix[3]), glm::dot(rotation, before) < 0 ? -rotation : rotation, scale};
}

// The nodes that bones follow and those above them; and those below them, on which a game may hang things.
std::vector<bool> nodes_to_keep(const Scene& scene, std::span<const Bone> bones) {
    std::vector<bool> kept(scene.nodes.size());
    for (const Bone& bone : bones) kept[bone.node] = true;
    for (std::size_t i = 0; i < kept.size(); ++i)
        kept[i] = kept[i] || (scene.nodes[i].parent >= 0 && kept[scene.nodes[i].parent]);
    for (std::size_t i = kept.size(); i-- > 0;) {
        if (kept[i] && scene.nodes[i].parent >= 0) kept[scene.nodes[i].parent] = true;
    }
    return kept;
}

std::vector<int> depth_first(const Scene& scene, const std::vector<bool>& kept) {
    std::vector<std::vector<int>> children(kept.size() + 1);
    for (int i = static_cast<int>(kept.size()); i-- > 0;) {
        if (kept[i]) children[scene.nodes[i].parent + 1].push_back(i);
    }
    std::vector<int> order;
    for (std::vector<int> waiting = children[0]; !waiting.empty();) {
        order.push_back(waiting.back());
        waiting.pop_back();
        waiting.insert(waiting.end(), children[order.back() + 1].begin(), children[order.back() + 1].end());
    }
    return order;
}

}  // namespace

void add_joints(Rig& rig, const Scene& scene, std::span<const Moment> keys, glm::dvec3 centre, double radius) {
    // Each joint is given the model's units, whatever its node's are, since tiny3d rounds small numbers to 0.
    std::vector<double> units(scene.nodes.size(), 1e-12);
    Scene apart{.nodes = scene.nodes};
    for (Node& node : apart.nodes) node.parent = -1;
    std::vector<std::vector<glm::mat4>> locals;
    for (const Moment& key : keys) {
        locals.push_back(node_transforms(apart, key.animation, key.seconds));
        const std::vector<glm::mat4> placed = node_transforms(scene, key.animation, key.seconds);
        for (std::size_t i = 0; i < units.size(); ++i) {
            for (int axis = 0; axis < 3; ++axis) units[i] = std::max(units[i], glm::length(placed[i][axis]) / radius);
        }
    }
    const auto scaling = [](double factor) { return glm::scale(glm::dmat4(1), glm::dvec3(factor)); };
    const glm::dmat4 to_model = glm::translate(scaling(1 / radius), -centre);

    rig.joints = {{"lambent root", -1, std::vector<JointPose>(keys.size())}};
    std::vector<int> joints(scene.nodes.size());
    for (const int node : depth_first(scene, nodes_to_keep(scene, rig.bones))) {
        const int parent = scene.nodes[node].parent;
        joints[node] = static_cast<int>(rig.joints.size());
        Joint& joint = rig.joints.emplace_back(Joint{scene.nodes[node].name, parent < 0 ? 0 : joints[parent]});
        const glm::dmat4 to_parent = parent < 0 ? to_model : scaling(units[parent]);
        JointPose pose;
        for (const std::vector<glm::mat4>& local : locals) {
            pose = to_joint_pose(to_parent * glm::dmat4(local[node]) * scaling(1 / units[node]), pose.rotation);
            joint.keys.push_back(pose);
        }
    }
    for (Bone& bone : rig.bones)
        bone = {joints[bone.node], scaling(units[bone.node]) * glm::dmat4(bone.from_mesh) * glm::inverse(to_model)};
}

}  // namespace lambent::n64
