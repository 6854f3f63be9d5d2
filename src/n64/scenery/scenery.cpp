#include "n64/scenery/scenery.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/parallel.h"
#include "base/pose.h"
#include "n64/object/pages.h"
#include "n64/scenery/refine.h"
#include "n64/scenery/tiles.h"
#include "n64/weld.h"

namespace lambent::n64 {
namespace {

// By default, the shape gets this many triangles, and shadows get whatever work the viewer then has time for.
constexpr TriangleBudget default_shape_triangles{2000, 960};
constexpr int most_default_triangles = 3000;
// In the units of viewer_work. `make bench-n64` models this much under 33 ms.
constexpr float affordable_work = 1180;
constexpr int default_groups = 36, most_default_pages = 64;

struct Part {
    std::vector<Mesh> meshes;
    double triangles = 0, area = 0;

    void add(const Mesh& mesh) {
        meshes.push_back(mesh);
        triangles += static_cast<double>(mesh.triangles.size());
        area += area_of(mesh);
    }

    static double area_of(const Mesh& mesh) {
        double sum = 0;
        for (const glm::uvec3& t : mesh.triangles) {
            const glm::vec3 first = mesh.vertices[t.x].position;
            sum +=
                0.5 * glm::length(glm::cross(mesh.vertices[t.y].position - first, mesh.vertices[t.z].position - first));
        }
        return sum;
    }
};

TriangleBudget share_of(TriangleBudget budget, double share) {
    return {std::max(static_cast<int>(budget.all * share), 1), std::max(static_cast<int>(budget.facing * share), 1)};
}

// What each lamp adds to the work on a vertex.
constexpr float lamp_work = 0.165F;

// The viewer's work from the worst side, in facets that have one vertex each. A vertex costs half as much as a facet.
float viewer_work(std::span<const SampledFacet> facets, std::size_t lamps) {
    std::vector<std::array<glm::vec3, 3>> vertices;
    std::vector<glm::vec3> normals;
    for (const auto& [facet, samples] : facets) {
        normals.push_back(facet.area_vector());
        for (const FacetCorner& c : facet.corners)
            vertices.push_back({c.position, c.normal, {glm::mod(glm::round(c.texel), 128.F), facet.coat}});
    }
    const std::vector<unsigned> indices = weld(vertices);
    std::vector<float> sharers(vertices.size()), weights(facets.size(), 2.F / 3);
    for (const unsigned index : indices) ++sharers[index];
    for (std::size_t i = 0; i < indices.size(); ++i)
        weights[i / 3] += (1 + lamp_work * static_cast<float>(lamps)) / 3 / sharers[indices[i]];
    return most_facing(normals, weights);
}

class SceneryBuilder {
public:
    SceneryBuilder(const Model& model, Sky sky, const Staging& staging, const Project& project,
                   const Progress& progress)
        : model_(model),
          staging_(staging),
          options_(project.n64),
          progress_(progress),
          scenery_{.sky = std::move(sky), .is_classic = project.light.look == Look::classic} {
        const std::vector<bool> repeating = find_repeating(model);
        for (const Mesh& mesh : model.meshes) {
            const SceneMaterial& material = model.materials[mesh.material];
            // A plain colour is a tile too.
            const bool is_plain = !leading_map(material) && !material.inset && material.alpha_mode == AlphaMode::opaque;
            (repeating[mesh.material] || is_plain ? tiled_ : paged_).add(mesh);
        }
    }

    Scenery build() {
        const TriangleBudget shape =
            options_.triangles ? share_of({*options_.triangles}, 0.85)
                               : share_of(default_shape_triangles,
                                          1 / (1 + 0.42 * lamp_work * static_cast<double>(staging_.lamps.size())));
        const double all = tiled_.triangles + paged_.triangles;
        const double tiled_share =
            tiled_.meshes.empty() ? 0
            : paged_.meshes.empty()
                ? 1
                : std::clamp(0.5 * (tiled_.triangles / all + tiled_.area / (tiled_.area + paged_.area)), 0.1, 0.9);
        progress_("simplifying", 0);
        if (!tiled_.meshes.empty()) add_tiles(share_of(shape, tiled_share));
        if (!paged_.meshes.empty()) add_pages(share_of(shape, 1 - tiled_share));
        const std::vector<SampledFacet> sampled = bake();
        group_facets(scenery_.facets, group_budget(), scenery_.groups);
        lean_groups(sampled);
        return std::move(scenery_);
    }

private:
    int tile_count() const {
        return static_cast<int>(
            std::ranges::count_if(scenery_.coats, [](const Coat& c) { return c.tile.has_value(); }));
    }

    int group_budget() const { return options_.groups.value_or(std::max(default_groups, tile_count())); }

    void add_tiles(TriangleBudget budget) {
        Finishes each_its_own;
        for (int i = 0; i < std::ssize(model_.materials); ++i) each_its_own.of_material.push_back(i);
        const Shell shell = make_shell(model_, tiled_.meshes, each_its_own, budget);
        error_ = std::max(error_, shell.error);
        scenery_.facets = dress_shell(shell, model_, tiled_.meshes);

        std::map<int, int> coats;
        std::vector<const SceneMaterial*> materials;
        for (Facet& facet : scenery_.facets) {
            const auto [coat, is_new] = coats.emplace(facet.coat, coats.size());
            if (is_new) materials.push_back(&model_.materials[facet.coat]);
            facet.coat = coat->second;
        }
        scenery_.coats.resize(materials.size());
        for_each_index(materials.size(), [&](std::size_t i) {
            const TextureUse* map = leading_map(*materials[i]);
            scenery_.coats[i] = {
                settled(materials[i]->finish, staging_.lighting),
                bake_tile(*materials[i], scenery_.is_classic),
                {map && map->sampler.wrap[0] == Wrap::mirror, map && map->sampler.wrap[1] == Wrap::mirror}};
        });
        if (tile_count() > group_budget()) {
            throw Error(fmt::format("the model's {} tiled materials need more than its budget of {} groups",
                                    tile_count(), group_budget()),
                        "raise --groups");
        }
        if (options_.texture_bytes && tile_count() * tile_bytes > *options_.texture_bytes) {
            throw Error(fmt::format("the model's {} tiles take {} bytes, more than its budget of {} bytes of texture",
                                    tile_count(), tile_count() * tile_bytes, *options_.texture_bytes),
                        "raise --texture-bytes");
        }
    }

    void add_pages(TriangleBudget triangles) {
        PageBudget budget{triangles};
        const auto usual_pages = static_cast<int>(8 * most_default_pages * paged_.area / (tiled_.area + paged_.area));
        budget.texture_bytes = options_.texture_bytes
                                   ? *options_.texture_bytes - tile_count() * tile_bytes
                                   : std::clamp(usual_pages, 16, most_default_pages) * budget.page_bytes();
        const Finishes finishes =
            share_finishes(model_, staging_.lighting, std::clamp(budget.texture_bytes / budget.page_bytes() / 4, 1, 4));
        // Vertices carry the occlusion.
        std::vector<BakedPage> baked = bake_pages(model_, paged_.meshes, finishes, budget, nullptr, progress_);
        for (BakedPage& page : baked) {
            for (Texel& texel : page.texels.texels) {
                if (scenery_.is_classic) texel.albedo = glm::vec3(luminance(texel.albedo));
            }
        }
        const std::vector<Page> pages = index_pages(baked, 16);

        const auto first_coat = static_cast<int>(scenery_.coats.size());
        for (const Finish& finish : finishes.list) scenery_.coats.push_back({finish});
        for (const Page& page : pages) {
            scenery_.pages.push_back(page.texture);
            scenery_.groups.push_back({first_coat + page.finish});
        }
        for (Facet& facet : page_facets(pages)) {
            facet.coat += first_coat;
            scenery_.facets.push_back(facet);
        }
        error_ = std::max(error_, 0.003F);
    }

    std::vector<SampledFacet> bake() {
        const int budget = options_.triangles.value_or(most_default_triangles);
        std::vector<SampledFacet> sampled =
            sample_light(model_, scenery_.facets, error_, scenery_.sky, budget, progress_);
        progress_("splitting at shadows", 0);
        const SceneMaterial solid;
        const RayScene walls({&solid, 1}, {joined_shell(scenery_.facets, 0).to_mesh()});
        // Every new facet might face the same way. Each round uses the room that is sure to be left.
        for (int round = 0; round < 4; ++round) {
            const float room =
                options_.triangles ? budget : (affordable_work - viewer_work(sampled, staging_.lamps.size())) / 1.2F;
            refine(sampled, walls, scenery_.sky, !staging_.lamps.empty(),
                   std::min(budget, static_cast<int>(sampled.size()) + std::max(static_cast<int>(room), 0)));
        }
        scenery_.lights = fit_vertex_light(sampled, walls);
        for (BakedLight& light : scenery_.lights) {
            light.ambient =
                glm::max(glm::mix(glm::vec3(luminance(light.ambient)), light.ambient, options_.saturation), 0.F);
        }
        scenery_.facets.clear();
        for (const SampledFacet& one : sampled) scenery_.facets.push_back(one.facet);
        return sampled;
    }

    void lean_groups(std::span<const SampledFacet> sampled) {
        std::vector<glm::dvec4> sums(scenery_.groups.size(), {0, 0, 0, 1e-20});
        for (std::size_t i = 0; i < sampled.size(); ++i) {
            for (const LightSample& sample : sampled[i].samples) {
                sums[scenery_.facets[i].group] += sample.area * glm::vec4(sample.lean, luminance(sample.ambient));
            }
        }
        for (std::size_t i = 0; i < sums.size(); ++i) scenery_.groups[i].ambient_lean = glm::dvec3(sums[i]) / sums[i].w;
    }

    const Model& model_;
    const Staging& staging_;
    const N64Options& options_;
    const Progress& progress_;
    Scenery scenery_;
    Part tiled_, paged_;
    float error_ = 0;
};

}  // namespace

bool looks_like_scene(const Model& model) {
    const std::vector<bool> repeating = find_repeating(model);
    double tiled = 0, all = 0;
    for (const Mesh& mesh : model.meshes) {
        const double area = Part::area_of(mesh);
        all += area;
        if (repeating[mesh.material]) tiled += area;
    }
    return tiled > 0.3 * all;
}

Scenery compile_scenery(const Model& model, Sky sky, const Staging& staging, const Project& project,
                        const Progress& progress) {
    return SceneryBuilder(model, std::move(sky), staging, project, progress).build();
}

}  // namespace lambent::n64
