#include "import/model_nodes.h"

#include <assimp/scene.h>
#include <fmt/core.h>

#include <algorithm>

#include "base/pose.h"
#include "import/assimp_types.h"

namespace lambent {
namespace {

template <class SourceKey, class Value>
auto import_keys(const SourceKey* keys, unsigned count, const Value& at_rest, double ticks_per_second) {
    std::vector<Key<decltype(to_glm(at_rest))>> imported;
    for (const SourceKey& key : std::span(keys, count)) {
        const auto seconds = static_cast<float>(key.mTime / ticks_per_second);
        if (std::isfinite(seconds)) imported.push_back({seconds, to_glm(key.mValue)});
    }
    if (imported.empty()) imported.push_back({0, to_glm(at_rest)});
    std::ranges::stable_sort(imported, {}, [](const auto& key) { return key.seconds; });
    return imported;
}

Animation import_animation(const aiAnimation& source, const std::vector<const aiNode*>& nodes,
                           const NodesByName& by_name) {
    const double rate = source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 25;
    Animation animation{source.mName.C_Str()};
    std::vector<float> ends;
    const auto note_ends = [&](const auto& keys) {
        if (keys.size() > 1) ends.insert(ends.end(), {keys.front().seconds, keys.back().seconds});
    };
    for (const aiNodeAnim* channel : std::span(source.mChannels, source.mNumChannels)) {
        const auto node = by_name.find(channel->mNodeName.C_Str());
        if (node == by_name.end()) continue;
        aiVector3D scale, position;
        aiQuaternion rotation;
        nodes[node->second]->mTransformation.Decompose(scale, rotation, position);
        const Track& track = animation.tracks.emplace_back(
            Track{node->second, import_keys(channel->mPositionKeys, channel->mNumPositionKeys, position, rate),
                  import_keys(channel->mRotationKeys, channel->mNumRotationKeys, rotation, rate),
                  import_keys(channel->mScalingKeys, channel->mNumScalingKeys, scale, rate)});
        note_ends(track.positions);
        note_ends(track.rotations);
        note_ends(track.scales);
    }
    if (!ends.empty()) {
        animation.start = std::ranges::min(ends);
        animation.end = std::ranges::max(ends);
    }
    return animation;
}

void import_lights(const aiScene& source, const NodesByName& by_name, Scene& scene) {
    const std::vector<glm::mat4> transforms = node_transforms(scene);
    const std::map<aiLightSourceType, SceneLight::Kind> kinds{{aiLightSource_DIRECTIONAL, SceneLight::Kind::sun},
                                                              {aiLightSource_POINT, SceneLight::Kind::point},
                                                              {aiLightSource_SPOT, SceneLight::Kind::spot}};
    for (const aiLight* light : std::span(source.mLights, source.mNumLights)) {
        const auto node = by_name.find(light->mName.C_Str());
        if (node == by_name.end() || !kinds.contains(light->mType)) continue;
        const glm::mat4& transform = transforms[node->second];
        const glm::vec3 position = transform * glm::vec4(to_glm(light->mPosition), 1);
        const glm::vec3 color(light->mColorDiffuse.r, light->mColorDiffuse.g, light->mColorDiffuse.b);
        if (!std::isfinite(glm::length(position) + glm::length(color))) continue;
        scene.lights.push_back({kinds.at(light->mType), position,
                                unit_or(glm::mat3(transform) * -to_glm(light->mDirection), {0, 1, 0}), color});
    }
}

}  // namespace

NodesByName import_nodes(const aiScene& source, const glm::mat4& upright, Scene& scene) {
    std::vector<const aiNode*> nodes{nullptr, source.mRootNode};
    scene.nodes = {{"", -1, upright}, {"", 0}};
    NodesByName by_name;
    for (int index = 1; index < std::ssize(nodes); ++index) {
        const aiNode& node = *nodes[index];
        scene.nodes[index].name = node.mName.C_Str();
        scene.nodes[index].transform = to_glm(node.mTransformation);
        // Bones are found by name, and a mesh is often named like the bone that moves it.
        const auto [named, is_new] = by_name.emplace(node.mName.C_Str(), index);
        if (!is_new && nodes[named->second]->mNumMeshes > 0) named->second = index;
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
            scene.instances.push_back(
                {index, static_cast<int>(mesh), static_cast<int>(source.mMeshes[mesh]->mMaterialIndex)});
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
            if (!child) continue;
            nodes.push_back(child);
            scene.nodes.push_back({"", index});
        }
    }
    for (const aiAnimation* animation : std::span(source.mAnimations, source.mNumAnimations)) {
        Animation& imported = scene.animations.emplace_back(import_animation(*animation, nodes, by_name));
        if (imported.name.empty()) imported.name = fmt::format("animation {}", scene.animations.size());
    }
    import_lights(source, by_name, scene);
    return by_name;
}

}  // namespace lambent
