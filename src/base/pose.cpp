#include "base/pose.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <map>

#include "base/error.h"
#include "base/names.h"
#include "base/parallel.h"

namespace lambent {
namespace {

template <class Value>
Value key_value_at(const std::vector<Key<Value>>& keys, float seconds) {
    const auto after = std::ranges::upper_bound(keys, seconds, {}, &Key<Value>::seconds);
    if (after == keys.begin()) return keys.front().value;
    if (after == keys.end()) return keys.back().value;
    const Key<Value>& before = after[-1];
    if (before.onwards == Interpolation::step) return before.value;
    const float length = after->seconds - before.seconds, part = (seconds - before.seconds) / length;
    if (before.onwards == Interpolation::cubic) {
        // Hermite's spline.
        const float left = 1 - part, eased = part * part * (3 - 2 * part);
        return before.value * (1 - eased) + after->value * eased + before.out_slope * (length * part * left * left) +
               after->in_slope * (-length * part * part * left);
    }
    if constexpr (std::is_same_v<Value, glm::quat>) {
        return glm::slerp(before.value, after->value, part);
    } else {
        return glm::mix(before.value, after->value, part);
    }
}

class Placement {
public:
    explicit Placement(const glm::mat4& transform) : transform_(transform) {
        const glm::vec3 x(transform[0]), y(transform[1]), z(transform[2]);
        mirrors_ = glm::dot(glm::dvec3(x), glm::dvec3(glm::cross(y, z))) < 0;
        // Cofactors turn normals as the inverse transpose does, and exist even where a scale is zero.
        for_normals_ = glm::mat3(glm::cross(y, z), glm::cross(z, x), glm::cross(x, y)) * (mirrors_ ? -1.F : 1.F);
    }

    bool mirrors() const { return mirrors_; }

    void move(Vertex& vertex) const {
        vertex.position = transform_ * glm::vec4(vertex.position, 1);
        vertex.normal = unit_or(for_normals_ * vertex.normal, vertex.normal);
        const glm::vec3 tangent = glm::mat3(transform_) * glm::vec3(vertex.tangent);
        vertex.tangent = {unit_or(tangent, vertex.tangent), mirrors_ ? -vertex.tangent.w : vertex.tangent.w};
    }

private:
    glm::mat4 transform_;
    glm::mat3 for_normals_{1};
    bool mirrors_ = false;
};

// In doubles, so that a distant node and the shift that brings it near cancel exactly.
std::vector<glm::dmat4> exact_transforms(const Scene& scene, const Animation* animation, float seconds) {
    std::vector<glm::dmat4> transforms;
    transforms.reserve(scene.nodes.size());
    for (const Node& node : scene.nodes) transforms.emplace_back(node.transform);
    if (animation) {
        for (const Track& track : animation->tracks) {
            const glm::mat4 moved = glm::translate(glm::mat4(1), key_value_at(track.positions, seconds));
            const glm::mat4 turn = glm::mat4_cast(glm::normalize(key_value_at(track.rotations, seconds)));
            transforms[track.node] = glm::scale(moved * turn, key_value_at(track.scales, seconds));
        }
    }
    for (std::size_t index = 0; index < transforms.size(); ++index) {
        const Node& node = scene.nodes[index];
        transforms[index][3] += glm::dvec4(node.residue, 0);
        if (node.parent >= 0) transforms[index] = transforms[node.parent] * transforms[index];
    }
    return transforms;
}

Mesh place_instance(const Scene& scene, const Instance& instance, const std::vector<glm::dmat4>& transforms,
                    const std::map<int, float>& channel_weights) {
    const Mesh& source = scene.meshes[instance.mesh];
    Mesh mesh{source.name, source.vertices, source.triangles, instance.material};
    for (const MorphTarget& target : source.targets) {
        const auto weight = channel_weights.find(target.channel);
        if (weight != channel_weights.end()) add_morph(mesh.vertices, target, weight->second - target.rest_weight);
    }
    std::vector<glm::mat4> bones;
    for (const Bone& bone : source.bones) bones.emplace_back(transforms[bone.node] * glm::dmat4(bone.from_mesh));
    const Placement rigid{glm::mat4(transforms[instance.node])};
    std::vector<bool> mirrored(mesh.vertices.size());
    std::vector<bool> lost(mesh.vertices.size());
    for (std::size_t index = 0; index < mesh.vertices.size(); ++index) {
        Placement placement = rigid;
        if (!bones.empty() && source.influences[index].weights != glm::vec4(0)) {
            const auto& [which, weights] = source.influences[index];
            glm::mat4 blend(0);
            for (int slot = 0; slot < 4; ++slot) blend += weights[slot] * bones[which[slot]];
            placement = Placement(blend);
        }
        Vertex& vertex = mesh.vertices[index];
        placement.move(vertex);
        mirrored[index] = placement.mirrors();
        constexpr float farthest = 1e15F;  // its square still fits a float
        lost[index] = !glm::all(glm::lessThan(glm::abs(vertex.position), glm::vec3(farthest)));
        if (lost[index]) vertex.position = glm::vec3(0);
    }
    std::erase_if(mesh.triangles, [&](glm::uvec3 corners) {
        const auto at = [&](int corner) { return glm::dvec3(mesh.vertices[corners[corner]].position); };
        return lost[corners.x] || lost[corners.y] || lost[corners.z] ||
               glm::cross(at(1) - at(0), at(2) - at(0)) == glm::dvec3(0);
    });
    for (glm::uvec3& corners : mesh.triangles) {
        if (mirrored[corners.x]) std::swap(corners.y, corners.z);
    }
    return mesh;
}

}  // namespace

void add_morph(std::span<Vertex> vertices, const MorphTarget& target, float weight) {
    if (weight == 0) return;
    for (std::size_t at = 0; at < target.positions.size(); ++at) vertices[at].position += weight * target.positions[at];
    for (std::size_t at = 0; at < target.normals.size(); ++at) vertices[at].normal += weight * target.normals[at];
}

std::vector<glm::mat4> node_transforms(const Scene& scene, const Animation* animation, float seconds) {
    const std::vector<glm::dmat4> transforms = exact_transforms(scene, animation, seconds);
    return {transforms.begin(), transforms.end()};
}

std::vector<Mesh> pose(const Scene& scene, const Animation* animation, float seconds) {
    const std::vector<glm::dmat4> transforms = exact_transforms(scene, animation, seconds);
    std::map<int, float> channel_weights;
    if (animation) {
        for (const WeightTrack& track : animation->weight_tracks)
            channel_weights[track.channel] = key_value_at(track.weights, seconds);
    }
    std::vector<Mesh> meshes(scene.instances.size());
    for_each_index(meshes.size(), [&](std::size_t index) {
        meshes[index] = place_instance(scene, scene.instances[index], transforms, channel_weights);
    });
    return meshes;
}

const Animation* find_animation(const Scene& scene, const std::string& name) {
    if (name.empty()) return nullptr;
    if (scene.animations.empty()) throw Error("the model has no animation", "export it with its animations");
    auto found = std::ranges::find(scene.animations, name, &Animation::name);
    if (found == scene.animations.end()) {
        // FBX calls it "Armature|Walk".
        found = std::ranges::find_if(scene.animations, [&](const Animation& animation) {
            return is_same_name(animation.name.substr(animation.name.rfind('|') + 1), name);
        });
    }
    if (found == scene.animations.end()) {
        std::vector<std::string> known;
        for (const Animation& animation : scene.animations) known.push_back(animation.name);
        throw Error(fmt::format("the model has no animation named '{}'", name), suggest_name(name, known));
    }
    if (found->tracks.empty() && found->weight_tracks.empty()) {
        throw Error(fmt::format("the animation '{}' moves no node, bone or shape key", name),
                    "changes of materials, lights and cameras are not played");
    }
    return &*found;
}

Bounds bounds_of(std::span<const Mesh> meshes) {
    Bounds bounds;
    for (const Mesh& mesh : meshes) {
        for (const glm::uvec3 corners : mesh.triangles) {
            for (int corner = 0; corner < 3; ++corner) bounds.add(mesh.vertices[corners[corner]].position);
        }
    }
    return bounds;
}

}  // namespace lambent
