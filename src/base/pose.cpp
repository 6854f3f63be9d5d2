#include "base/pose.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "base/parallel.h"

namespace lambent {
namespace {

template <class Value>
Value key_value_at(const std::vector<Key<Value>>& keys, float seconds) {
    const auto after = std::ranges::upper_bound(keys, seconds, {}, &Key<Value>::seconds);
    if (after == keys.begin()) return keys.front().value;
    if (after == keys.end()) return keys.back().value;
    const Key<Value>& before = after[-1];
    const float part = (seconds - before.seconds) / (after->seconds - before.seconds);
    if constexpr (std::is_same_v<Value, glm::quat>) {
        return glm::normalize(glm::slerp(before.value, after->value, part));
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

Mesh place_instance(const Scene& scene, const Instance& instance, const std::vector<glm::mat4>& transforms) {
    const Mesh& source = scene.meshes[instance.mesh];
    Mesh mesh{source.name, source.vertices, source.triangles, instance.material};
    std::vector<glm::mat4> bones;
    for (const Bone& bone : source.bones) bones.push_back(transforms[bone.node] * bone.from_mesh);
    const Placement rigid(transforms[instance.node]);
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

std::vector<glm::mat4> node_transforms(const Scene& scene, const Animation* animation, float seconds) {
    std::vector<glm::mat4> transforms;
    transforms.reserve(scene.nodes.size());
    for (const Node& node : scene.nodes) transforms.push_back(node.transform);
    if (animation) {
        for (const Track& track : animation->tracks) {
            const glm::mat4 moved = glm::translate(glm::mat4(1), key_value_at(track.positions, seconds));
            transforms[track.node] = glm::scale(moved * glm::mat4_cast(key_value_at(track.rotations, seconds)),
                                                key_value_at(track.scales, seconds));
        }
    }
    for (std::size_t node = 0; node < transforms.size(); ++node) {
        const int parent = scene.nodes[node].parent;
        if (parent >= 0) transforms[node] = transforms[parent] * transforms[node];
    }
    return transforms;
}

std::vector<Mesh> pose(const Scene& scene, const Animation* animation, float seconds) {
    const std::vector<glm::mat4> transforms = node_transforms(scene, animation, seconds);
    std::vector<Mesh> meshes(scene.instances.size());
    for_each_index(meshes.size(), [&](std::size_t index) {
        meshes[index] = place_instance(scene, scene.instances[index], transforms);
    });
    return meshes;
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
