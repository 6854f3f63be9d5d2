#include "n64/animation/motion.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/epsilon.hpp>

#include "base/error.h"
#include "base/pose.h"

namespace lambent::n64 {
namespace {

// The console blends between keys. More follow quick motion better, and each takes 24 bytes for each bone.
constexpr float keys_a_second = 30;
constexpr std::size_t most_keys = 900, most_matrices = 20000;
constexpr std::size_t most_bones = 256;

using BoneKeys = std::vector<glm::mat4>;

class BoneFinder {
public:
    BoneFinder(const Scene& scene, std::span<const Moment> keys) : rest_(node_transforms(scene)) {
        for (const Moment& key : keys) nodes_.push_back(node_transforms(scene, key.animation, key.seconds));
    }

    // Where the bone puts its mesh at rest.
    glm::mat4 resting(const Bone& bone) const { return rest_[bone.node] * bone.from_mesh; }

    // One bone that puts a whole skin in place, in the pose that it was bound in: the nearest to the root that it uses.
    Bone anchor_of(const Mesh& mesh) const {
        const Bone* root = nullptr;
        for (const Influence& influence : mesh.influences) {
            for (int k = 0; k < 4; ++k) {
                if (influence.weights[k] <= 0) continue;
                const Bone& bone = mesh.bones[influence.bones[k]];
                if (!root || bone.node < root->node) root = &bone;
            }
        }
        Bone anchor = root ? *root : mesh.bones[0];
        // Some files rest in other units than they move in.
        constexpr double most_growth = 3;  // in volume
        const glm::dmat4 rest = rest_[anchor.node], start = nodes_[0][anchor.node];
        const double growth = glm::determinant(start) / glm::determinant(rest);
        if (std::isnormal(growth) && (growth > most_growth || growth < 1 / most_growth))
            anchor.from_mesh = glm::inverse(rest) * start * glm::dmat4(anchor.from_mesh);
        return anchor;
    }

    // For a mesh that has been put in place by `placed`. Bones that move alike become one.
    int number_of(const Bone& bone, const glm::mat4& placed) {
        const glm::dmat4 back =
            glm::determinant(glm::dmat4(placed)) == 0 ? glm::dmat4(0) : glm::inverse(glm::dmat4(placed));
        BoneKeys keys;
        for (const std::vector<glm::mat4>& nodes : nodes_)
            keys.emplace_back(glm::dmat4(nodes[bone.node]) * glm::dmat4(bone.from_mesh) * back);
        const auto is_alike = [&](const BoneKeys& other) { return std::ranges::equal(keys, other, is_near); };
        const auto number = static_cast<std::size_t>(std::ranges::find_if(bones, is_alike) - bones.begin());
        if (number == most_bones) {
            throw Error(
                fmt::format("the animation moves more than {} bones and parts, each in its own way", most_bones),
                "join parts that need not move apart, or leave some out with --hide");
        }
        const Bone source{bone.node, glm::dmat4(bone.from_mesh) * back};
        if (number == bones.size()) {
            bones.push_back(std::move(keys));
            sources.push_back(source);
        }
        // Of those, the nearest to the root leads, so that a game that turns it moves them all.
        if (source.node < sources[number].node) sources[number] = source;
        return static_cast<int>(number);
    }

    std::vector<BoneKeys> bones;
    std::vector<Bone> sources;  // for each, a node that it follows

private:
    static bool is_near(const glm::mat4& a, const glm::mat4& b) {
        constexpr float rounding = 2e-5F;
        for (int i = 0; i < 4; ++i) {
            if (glm::distance(a[i], b[i]) > rounding * glm::length(a[i])) return false;
        }
        return true;
    }

    std::vector<glm::mat4> rest_;
    std::vector<std::vector<glm::mat4>> nodes_;  // at each key
};

std::vector<Influence> influences_of(const Mesh& mesh, int node, BoneFinder& finder) {
    const Bone whole{node};
    const glm::mat4 placed = finder.resting(mesh.bones.empty() ? whole : finder.anchor_of(mesh));
    std::vector<int> numbers(mesh.bones.size() + 1, -1);
    const auto number_of = [&](std::size_t bone) {
        if (numbers[bone] < 0)
            numbers[bone] = finder.number_of(bone < mesh.bones.size() ? mesh.bones[bone] : whole, placed);
        return static_cast<std::uint16_t>(numbers[bone]);
    };
    std::vector<Influence> influences;
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        Influence own = mesh.bones.empty() ? Influence{} : mesh.influences[i];
        if (own.weights == glm::vec4(0)) own = {glm::u16vec4(mesh.bones.size()), {1, 0, 0, 0}};
        for (int k = 0; k < 4; ++k) own.bones[k] = own.weights[k] > 0 ? number_of(own.bones[k]) : 0;
        InfluenceSum sum;
        sum.add(own, 1);
        influences.push_back(sum.mean());
    }
    return influences;
}

// Fills in all but the motion's keys and bones.
std::vector<Moment> place_keys(const Scene& scene, std::span<const Animation* const> animations, Motion& motion) {
    for (const Animation* animation : animations) {
        if (!animation->weight_tracks.empty()) {
            throw Error(
                fmt::format("the animation '{}' plays shape keys, and the Nintendo 64 plays only nodes and bones",
                            animation->name),
                "export it without its shape keys");
        }
        motion.rig.clips.push_back({animation->name, std::max(animation->end - animation->start, 1 / keys_a_second)});
        motion.seconds += motion.rig.clips.back().seconds;
        motion.name += (motion.name.empty() ? "" : ",") + animation->name;
    }
    const std::size_t affordable =
        std::min(most_keys, most_matrices / std::clamp<std::size_t>(scene.nodes.size(), 1, most_bones));
    const float rate = std::min(keys_a_second, static_cast<float>(affordable) / motion.seconds);
    std::vector<Moment> keys;
    for (std::size_t i = 0; i < animations.size(); ++i) {
        Clip& clip = motion.rig.clips[i];
        const float spans = std::max(std::round(clip.seconds * rate), 1.F);
        clip.first_key = keys.size();
        clip.key_count = 1 + static_cast<std::size_t>(spans);
        for (std::size_t key = 0; key < clip.key_count; ++key)
            keys.push_back(
                {animations[i], std::lerp(animations[i]->start, animations[i]->end, static_cast<float>(key) / spans)});
    }
    // The viewer takes one more span to pass from each to the next.
    motion.seconds += static_cast<float>(animations.size() - 1) / rate;
    return keys;
}

}  // namespace

std::vector<Moment> add_animated_meshes(const Scene& scene, std::span<const Animation* const> animations,
                                        Model& model) {
    std::vector<Moment> keys = place_keys(scene, animations, model.motion);
    // Skins rest in the pose that they were bound in, since only from there is each bone's motion one matrix.
    BoneFinder finder(scene, keys);
    Scene bound = scene;
    for (Mesh& mesh : bound.meshes) {
        if (!mesh.bones.empty()) std::ranges::fill(mesh.bones, finder.anchor_of(mesh));
    }
    model.meshes = pose(bound);
    for (std::size_t i = 0; i < model.meshes.size(); ++i) {
        const Instance& instance = scene.instances[i];
        if (!model.meshes[i].triangles.empty())
            model.meshes[i].influences = influences_of(scene.meshes[instance.mesh], instance.node, finder);
    }
    model.motion.keys.resize(keys.size());
    for (const BoneKeys& bone : finder.bones) {
        for (std::size_t key = 0; key < keys.size(); ++key) model.motion.keys[key].push_back(bone[key]);
    }
    model.motion.rig.bones = std::move(finder.sources);
    return keys;
}

glm::mat4 blended(std::span<const glm::mat4> bones, const Influence& influence) {
    glm::mat4 sum(0);
    for (int k = 0; k < 4 && influence.weights[k] > 0; ++k) sum += influence.weights[k] * bones[influence.bones[k]];
    return sum;
}

void InfluenceSum::add(const Influence& influence, float weight) {
    for (int k = 0; k < 4; ++k) {
        if (weight * influence.weights[k] <= 0) continue;
        auto found = std::ranges::find(bones_, influence.bones[k], &std::pair<float, int>::second);
        if (found == bones_.end()) found = bones_.emplace(found, 0, influence.bones[k]);
        found->first += weight * influence.weights[k];
    }
}

Influence InfluenceSum::mean() const {
    std::array<std::pair<float, int>, 4> heaviest{};
    std::ranges::partial_sort_copy(bones_, heaviest, std::greater());
    Influence mean;
    float total = 0;
    for (int k = 0; k < 4; ++k) {
        total += mean.weights[k] = heaviest[k].first;
        mean.bones[k] = static_cast<std::uint16_t>(heaviest[k].second);
    }
    mean.weights = total > 0 ? mean.weights / total : glm::vec4(1, 0, 0, 0);
    return mean;
}

}  // namespace lambent::n64
