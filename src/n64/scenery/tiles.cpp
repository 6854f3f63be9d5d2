#include "n64/scenery/tiles.h"

#include <algorithm>

#include "bake/surface_point.h"
#include "base/color.h"
#include "base/pose.h"
#include "base/resize.h"
#include "n64/palette.h"
#include "viewer/scenery_format.h"

namespace lambent::n64 {
namespace {

constexpr int tile_size = 1 << console::tile_size_log2;

// Whether all its maps repeat together, so that one tile can hold them.
bool can_repeat(const SceneMaterial& material) {
    const TextureUse* leader = leading_map(material);
    if (!leader || material.inset || std::ranges::count(leader->sampler.wrap, Wrap::clamp) == 2) return false;
    return std::ranges::all_of(std::array{&material.normal_map, &material.opacity_map, &material.emission_map},
                               [&](const TextureUse* map) { return !*map || map->uv_set == leader->uv_set; });
}

// Makes up for the blur that the RDP's filter adds.
void sharpen(std::span<Texel> texels, int size) {
    constexpr float amount = 0.1F;
    const std::vector<Texel> soft(texels.begin(), texels.end());
    for (int i = 0; i < size * size; ++i) {
        glm::vec3 root = glm::sqrt(soft[i].albedo), normal = soft[i].normal;
        for (const glm::ivec2 step : {glm::ivec2(1, 0), {size - 1, 0}, {0, 1}, {0, size - 1}}) {
            const Texel& next = soft[(i / size + step.y) % size * size + (i + step.x) % size];
            if (!next.covered()) continue;
            root += amount * (glm::sqrt(soft[i].albedo) - glm::sqrt(next.albedo));
            normal += amount * (soft[i].normal - next.normal);
        }
        root = glm::clamp(root, 0.F, 1.F);
        texels[i].albedo = root * root;
        texels[i].normal = unit_or(normal, soft[i].normal);
    }
}

}  // namespace

const TextureUse* leading_map(const SceneMaterial& material) {
    for (const TextureUse* map :
         {&material.color_map, &material.normal_map, &material.opacity_map, &material.emission_map}) {
        if (*map) return map;
    }
    return nullptr;
}

std::vector<bool> find_repeating(const Model& model) {
    std::vector<double> repeats(model.materials.size());
    for (const Mesh& mesh : model.meshes) {
        const SceneMaterial& material = model.materials[mesh.material];
        if (!can_repeat(material)) continue;
        const TextureUse& map = *leading_map(material);
        Bounds bounds;
        double area = 0;
        for (const glm::uvec3& triangle : mesh.triangles) {
            const auto uv = [&](int k) { return glm::dvec3(mesh.vertices[triangle[k]].uv[map.uv_set], 0); };
            for (int k = 0; k < 3; ++k) bounds.add(uv(k));
            area += 0.5 * std::abs(glm::cross(uv(1) - uv(0), uv(2) - uv(0)).z);
        }
        bool leaves_square = false, needs_clamping = false;
        for (int axis = 0; axis < 2; ++axis) {
            leaves_square |= bounds.size()[axis] > 1.25F;
            needs_clamping |=
                map.sampler.wrap[axis] == Wrap::clamp && (bounds.low[axis] < -0.02F || bounds.high[axis] > 1.02F);
        }
        if (leaves_square) repeats[mesh.material] += needs_clamping ? -INFINITY : area;
    }
    // Artists move mirrored halves of an atlas one square over, so two repeats prove nothing.
    std::vector<bool> repeating;
    repeating.reserve(repeats.size());
    for (const double count : repeats) repeating.push_back(count >= 3);
    return repeating;
}

IndexedTexture bake_tile(const SceneMaterial& material, bool grey) {
    // A triangle on which a hit's u and v are the texture's.
    const auto corner = [](float u, float v) {
        return Vertex{{u, -v, 0}, {0, 0, 1}, {1, 0, 0, 1}, {glm::vec2(u, v), glm::vec2(u, v)}};
    };
    const Mesh sheet{.vertices = {corner(0, 0), corner(1, 0), corner(0, 1)}, .triangles = {{0, 1, 2}}};

    std::vector<Texel> texels;
    std::vector<float> weights;
    for (int level = 0; level < console::tile_levels; ++level) {
        const int size = tile_size >> level;
        for (int i = 0; i < size * size; ++i) {
            // The RDP halves coordinates, so a smaller level's texel is centred on one of the first level's.
            const glm::vec2 centre = (glm::vec2(glm::ivec2(i % size, i / size) << level) + 0.5F) / float{tile_size};
            TexelMean mean;
            for (int sample = 0; sample < 9; ++sample) {
                const glm::vec2 uv = centre + glm::vec2(glm::ivec2(sample % 3 - 1, sample / 3 - 1)) / (3.F * size);
                const SurfacePoint point = surface_at({&material, 1}, sheet, {0, 0, uv.x, uv.y}, 0.25F / size);
                const bool is_solid = material.alpha_mode == AlphaMode::opaque || point.alpha >= material.alpha_cutoff;
                mean.add({.normal = point.normal,
                          .albedo = grey ? glm::vec3(luminance(point.albedo)) : point.albedo,
                          .coverage = is_solid ? 1.F : 0.F},
                         1);
            }
            texels.push_back(mean.take());
            weights.push_back(1);
        }
        sharpen(std::span(texels).last(size * size), size);
    }
    return index_texels(texels, tile_size, weights, {}, 16, LitSpace(LightRange::hemisphere));
}

std::vector<float> entry_shares(const IndexedTexture& tile) {
    std::vector<float> shares(tile.entries.size());
    const std::size_t count = std::min<std::size_t>(tile_size * tile_size, tile.indices.cells.size());
    for (std::size_t i = 0; i < count; ++i) shares[tile.indices.cells[i]] += 1.F / static_cast<float>(count);
    return shares;
}

}  // namespace lambent::n64
