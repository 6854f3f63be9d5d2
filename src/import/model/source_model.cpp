#include "import/model/source_model.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/pose.h"

namespace lambent {

glm::mat3x2 upward_uv_transform(glm::vec2 scale, glm::vec2 offset) {
    return {scale.x, 0, 0, scale.y, offset.x, 1 - scale.y - offset.y};
}

std::vector<unsigned> SourceMaterial::uv_channels() const {
    std::vector<unsigned> channels;
    for (const SourceMap* map : {color_map ? &color_map : &specular_map, &normal_map, &opacity_map, &emission_map}) {
        if (*map && std::ranges::count(channels, map->uv_channel) == 0) channels.push_back(map->uv_channel);
    }
    if (channels.empty()) channels.push_back(0);
    return channels;
}

void SourceMaterial::set_opacity(float opacity) {
    // Exporters disagree on whether 0 is clear or solid, and nobody models a wholly clear part.
    color.a = opacity > 0 && !opacity_map ? std::min(opacity, 1.F) : 1;
    if (opacity_map) alpha_mode = AlphaMode::mask;
    // Blender names the colour map again to mean its alpha, which counts already and may well be solid.
    if (opacity_map.image == color_map.image) opacity_map = {};
    if (color.a < 1) alpha_mode = AlphaMode::blend;
}

void SourceMaterial::set_shininess(float shininess, float highest) {
    if (shininess > 0) roughness = 1 - std::sqrt(shininess / highest);
}

int SourceModel::add_node(std::string name, int parent, const glm::dmat4& transform) {
    Node& node = nodes.emplace_back(Node{std::move(name), parent, transform});
    for (int axis = 0; axis < 3; ++axis) {
        // GCC 12's vectoriser would drop the rounding.
        const volatile float rounded = node.transform[3][axis];
        node.residue[axis] = static_cast<float>(transform[3][axis] - rounded);
    }
    return static_cast<int>(nodes.size()) - 1;
}

int SourceModel::image_named(const std::string& name) {
    const auto index =
        std::ranges::find_if(
            images, [&](const SourceImage& image) { return image.name == name && image.embedded.index() == 0; }) -
        images.begin();
    if (index == std::ssize(images)) images.push_back({name});
    return static_cast<int>(index);
}

void add_influence(Influence& influence, int bone, float weight) {
    auto& [bones, weights] = influence;
    int weakest = 0;
    for (int slot = 1; slot < 4; ++slot) weakest = weights[slot] < weights[weakest] ? slot : weakest;
    if (!std::isfinite(weight) || weight <= weights[weakest]) return;
    weights[weakest] = weight;
    bones[weakest] = bone;
}

Track still_track(int node, const glm::mat4& transform) {
    glm::mat3 axes(transform);
    const float sign = glm::determinant(axes) < 0 ? -1 : 1;
    glm::vec3 scale(0);
    for (int axis = 0; axis < 3; ++axis) {
        scale[axis] = sign * glm::length(axes[axis]);
        axes[axis] = unit_or(sign * axes[axis], glm::mat3(1)[axis]);
    }
    return {node, {{0, glm::vec3(transform[3])}}, {{0, glm::quat_cast(axes)}}, {{0, scale}}};
}

Error damaged_model(const std::filesystem::path& path, std::string_view fault) {
    return Error(fmt::format("{}: cannot read it as a model: {}", path.string(), fault),
                 "export it again; it may be damaged or only half written");
}

}  // namespace lambent
