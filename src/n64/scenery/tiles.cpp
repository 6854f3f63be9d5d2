#include "n64/scenery/tiles.h"

#include <algorithm>

#include "bake/surface_point.h"
#include "base/color.h"
#include "base/parallel.h"
#include "base/pose.h"
#include "formats/scenery.h"
#include "n64/scenery/tile_fit.h"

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

    std::vector<Grid<Texel>> levels;
    for (int level = 0; level < console::tile_levels; ++level) {
        const int size = tile_size >> level;
        Grid<Texel>& samples = levels.emplace_back(tile_samples * size, tile_samples * size);
        for_each_index(samples.height, [&](std::size_t row) {
            const auto y = static_cast<int>(row);
            for (int x = 0; x < samples.width; ++x) {
                // The RDP halves coordinates, so a smaller level's texel is centred on one of the first level's.
                const glm::vec2 uv = glm::vec2(x, y) / static_cast<float>(samples.width) + 0.5F / tile_size;
                // A pixel covers about a texel.
                const SurfacePoint point =
                    surface_at({&material, 1}, sheet, {0, 0, uv.x, uv.y}, 0.75F / static_cast<float>(size));
                const bool is_solid = material.alpha_mode == AlphaMode::opaque || point.alpha >= material.alpha_cutoff;
                samples(x, y) = {.normal = point.normal,
                                 .albedo = grey ? glm::vec3(luminance(point.albedo)) : point.albedo,
                                 .coverage = is_solid ? 1.F : 0.F};
            }
        });
    }
    return fit_tile(levels);
}

std::vector<float> entry_shares(const IndexedTexture& tile) {
    std::vector<float> shares(tile.entries.size());
    const std::size_t count = std::min<std::size_t>(tile_size * tile_size, tile.indices.cells.size());
    for (std::size_t i = 0; i < count; ++i) shares[tile.indices.cells[i]] += 1.F / static_cast<float>(count);
    return shares;
}

}  // namespace lambent::n64
