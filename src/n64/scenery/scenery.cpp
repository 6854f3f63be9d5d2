#include "n64/scenery/scenery.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/parallel.h"
#include "base/pose.h"
#include "n64/object/pages.h"
#include "n64/scenery/align.h"
#include "n64/scenery/attribute_transfer.h"
#include "n64/scenery/refine.h"
#include "n64/scenery/tiles.h"
#include "n64/scenery/viewer_work.h"

namespace lambent::n64 {
namespace {

// By default, the shape gets at most this many triangles and this much of the viewer's time, and shadows get the rest.
constexpr TriangleBudget default_shape_triangles{4400, 2000};
constexpr float shape_work = 0.9F;
constexpr int most_default_triangles = 5500;
// Of the triangles that are left, the share that each round of splitting may spend. More rounds place them better, and
// each costs a fit of all the light.
constexpr std::array split_shares{0.35F, 0.6F, 1.F, 1.F, 1.F};
// Of --triangles. More keeps finer shapes, and leaves fewer triangles to sharpen shadows.
constexpr double shape_share = 0.85;
// A model on which textures repeat over this share of the area is taken for a scene.
constexpr double least_tiled_share = 0.3;
// More groups follow curved surfaces better, and each is a palette to shade and load.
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

std::vector<Polygon> polygons_of(std::span<const SampledPolygon> sampled) {
    std::vector<Polygon> polygons;
    polygons.reserve(sampled.size());
    for (const SampledPolygon& one : sampled) polygons.push_back(one.polygon);
    return polygons;
}

class SceneryBuilder {
public:
    SceneryBuilder(const Model& model, Sky sky, const Presentation& presentation, const Project& project,
                   const Progress& progress)
        : model_(model),
          presentation_(presentation),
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
            options_.triangles
                ? share_of({*options_.triangles}, shape_share)
                : share_of(default_shape_triangles, 1 / (1 + 0.08 * static_cast<double>(presentation_.lamps.size())));
        const double all = tiled_.triangles + paged_.triangles;
        const double tiled_share =
            tiled_.meshes.empty() ? 0
            : paged_.meshes.empty()
                ? 1
                : std::clamp(0.5 * (tiled_.triangles / all + tiled_.area / (tiled_.area + paged_.area)), 0.1, 0.9);
        progress_("simplifying", 0);
        if (!tiled_.meshes.empty()) add_tiles(share_of(shape, tiled_share), shape_work * tiled_share);
        if (!paged_.meshes.empty()) add_pages(share_of(shape, 1 - tiled_share));
        const std::vector<SampledPolygon> sampled = bake();
        group_polygons(scenery_.polygons, group_budget(), scenery_.groups);
        lean_groups(sampled);
        return std::move(scenery_);
    }

private:
    int tile_count() const {
        return static_cast<int>(
            std::ranges::count_if(scenery_.materials, [](const BakedMaterial& c) { return c.tile.has_value(); }));
    }

    int group_budget() const { return options_.groups.value_or(std::max(default_groups, tile_count())); }

    void shape_tiles(TriangleBudget budget, double most_work) {
        Finishes each_its_own;
        for (int i = 0; i < std::ssize(model_.materials); ++i) each_its_own.of_material.push_back(i);
        // The work depends on the seams and creases too, which show only once the low-poly mesh is given its
        // attributes.
        for (int round = 0; round < 3; ++round) {
            const LowPoly low_poly = make_low_poly(model_, tiled_.meshes, each_its_own, budget);
            error_ = low_poly.error;
            scenery_.polygons = transfer_attributes(low_poly, model_, tiled_.meshes);
            const double room = most_work / viewer_work(scenery_.polygons, presentation_.lamps.size());
            if (options_.triangles || room > 0.93) return;
            budget = share_of({static_cast<int>(low_poly.faces.size())}, room);
        }
    }

    void add_tiles(TriangleBudget budget, double most_work) {
        shape_tiles(budget, most_work);
        std::map<int, int> numbers;
        std::vector<const SceneMaterial*> materials;
        for (Polygon& polygon : scenery_.polygons) {
            const auto [number, is_new] = numbers.emplace(polygon.material, numbers.size());
            if (is_new) materials.push_back(&model_.materials[polygon.material]);
            polygon.material = number->second;
        }
        scenery_.materials.resize(materials.size());
        for_each_index(materials.size(), [&](std::size_t i) {
            const TextureUse* map = leading_map(*materials[i]);
            scenery_.materials[i] = {
                settled(materials[i]->finish, presentation_.lighting),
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
        if (budget.texture_bytes < budget.page_bytes()) {
            throw Error(fmt::format("the model's tiles leave {} bytes of its budget of texture, and a page takes {}",
                                    budget.texture_bytes, budget.page_bytes()),
                        "raise --texture-bytes");
        }
        // Tiles have finishes of their own, so they take no part in the choice.
        const Finishes finishes = share_finishes(Model{model_.materials, paged_.meshes}, presentation_.lighting,
                                                 std::clamp(budget.texture_bytes / budget.page_bytes() / 4, 1, 4));
        // Vertices carry the occlusion.
        std::vector<BakedPage> baked = bake_pages(model_, paged_.meshes, finishes, budget, {}, progress_);
        for (BakedPage& page : baked) {
            for (Texel& texel : page.texels.texels) {
                if (scenery_.is_classic) texel.albedo = glm::vec3(luminance(texel.albedo));
            }
        }
        const std::vector<Page> pages = index_pages(baked, 16);

        const auto first_material = static_cast<int>(scenery_.materials.size());
        for (const Finish& finish : finishes.list) scenery_.materials.push_back({finish});
        for (const Page& page : pages) {
            scenery_.pages.push_back(page.texture);
            scenery_.groups.push_back({first_material + page.finish});
        }
        for (Polygon& polygon : page_polygons(pages)) {
            polygon.material += first_material;
            scenery_.polygons.push_back(polygon);
        }
        error_ = std::max(error_, 0.003F);
    }

    std::vector<SampledPolygon> bake() {
        const int budget = options_.triangles.value_or(most_default_triangles);
        std::vector<SampledPolygon> sampled =
            sample_light(model_, scenery_.polygons, error_, scenery_.sky, budget, progress_);
        progress_("splitting at shadows", 0);
        const Walls walls(scenery_.polygons);
        const std::size_t lamps = presentation_.lamps.size();
        // In steps, so that later splits go where aligning was not enough, and the forecast of work is kept up.
        for (const float share : split_shares) {
            const auto count = static_cast<float>(sampled.size());
            float room = static_cast<float>(budget) - count;
            if (!options_.triangles)
                room = std::min(room, (1 - viewer_work(polygons_of(sampled), lamps)) / work_of_a_split(lamps));
            refine(sampled, walls, scenery_.sky, lamps > 0, static_cast<int>(count + share * std::max(room, 0.F)));
            align_with_shadows(sampled, fit_vertex_light(sampled, walls), scenery_.sky);
        }
        scenery_.lights = fit_vertex_light(sampled, walls);
        for (BakedLight& light : scenery_.lights) {
            light.ambient =
                glm::max(glm::mix(glm::vec3(luminance(light.ambient)), light.ambient, options_.saturation), 0.F);
        }
        scenery_.polygons = polygons_of(sampled);
        scenery_.leaks = static_cast<int>(std::ranges::count_if(
            scenery_.polygons, [&](const Polygon& polygon) { return walls.cut_against_leak(polygon).has_value(); }));
        return sampled;
    }

    void lean_groups(std::span<const SampledPolygon> sampled) {
        std::vector<glm::dvec4> sums(scenery_.groups.size(), {0, 0, 0, 1e-20});
        for (std::size_t i = 0; i < sampled.size(); ++i) {
            for (const LightSample& sample : sampled[i].samples) {
                sums[scenery_.polygons[i].group] += sample.area * glm::vec4(sample.lean, luminance(sample.ambient));
            }
        }
        for (std::size_t i = 0; i < sums.size(); ++i) scenery_.groups[i].ambient_lean = glm::dvec3(sums[i]) / sums[i].w;
    }

    const Model& model_;
    const Presentation& presentation_;
    const N64Options& options_;
    const Progress& progress_;
    Scenery scenery_;
    Part tiled_, paged_;
    float error_ = 0;
};

}  // namespace

bool is_mostly_tiled(const Model& model) {
    const std::vector<bool> repeating = find_repeating(model);
    double tiled = 0, all = 0;
    for (const Mesh& mesh : model.meshes) {
        const double area = Part::area_of(mesh);
        all += area;
        if (repeating[mesh.material]) tiled += area;
    }
    return tiled > least_tiled_share * all;
}

Scenery compile_scenery(const Model& model, Sky sky, const Presentation& presentation, const Project& project,
                        const Progress& progress) {
    return SceneryBuilder(model, std::move(sky), presentation, project, progress).build();
}

}  // namespace lambent::n64
