#include "n64/scenery/scenery_asset.h"

#include <algorithm>

#include "base/pose.h"
#include "n64/batches.h"
#include "n64/palette.h"
#include "n64/scenery/material_light.h"
#include "n64/scenery/scenery_palettes.h"
#include "n64/scenery/sky_box.h"

namespace lambent::n64 {
namespace {

// Smaller cells are culled, lit and given their level of tile more exactly, and cost more batches. Up to small_cell
// polygons always stay together, and up to large_cell if they lie within widest_cell.
constexpr std::size_t small_cell = 24, large_cell = 90;
constexpr float widest_cell = 0.5F;

// Brings the texture coordinates within the console's range. Whole pairs of repeats make no difference.
Triangle drawn_triangle(const Polygon& polygon) {
    Triangle triangle{polygon.corners[0], polygon.corners[1], polygon.corners[2]};
    if (polygon.is_page) return triangle;
    const glm::vec2 middle = 0.5F * (glm::min(triangle[0].texel, glm::min(triangle[1].texel, triangle[2].texel)) +
                                     glm::max(triangle[0].texel, glm::max(triangle[1].texel, triangle[2].texel)));
    const glm::vec2 shift = 512.F * glm::round(middle / 512.F);
    // If the budget ran out before this polygon could be split, its texture repeats less often.
    const float scale = std::min(largest_texel_span / polygon.texel_span(), 1.F);
    for (Corner& corner : triangle) corner.texel = scale < 1 ? scale * (corner.texel - middle) : corner.texel - shift;
    return triangle;
}

class SceneryConverter {
public:
    SceneryConverter(const Scenery& scenery, Asset& asset)
        : scenery_(scenery), asset_(asset), tables_(asset.scenery.emplace()), balance_(scenery) {
        for (int i = 0; i < std::ssize(scenery.materials); ++i)
            material_lights_.emplace_back(scenery, i, balance_.fields(), !asset.presentation.lamps.empty());
    }

    void convert() {
        console::Scenery& fields = tables_.fields = balance_.fields();
        for (std::size_t i = 0; i < scenery_.pages.size(); ++i)
            add_texture({scenery_.pages[i]}, scenery_.groups[i].material);
        fields.page_blocks = asset_.blocks.size();
        for (int i = 0; i < std::ssize(scenery_.materials); ++i) add_material(i);

        std::vector<std::vector<const Polygon*>> members(scenery_.groups.size());
        for (const Polygon& polygon : scenery_.polygons) members[polygon.group].push_back(&polygon);
        for (std::size_t i = 0; i < scenery_.groups.size(); ++i) {
            const Group& group = scenery_.groups[i];
            const std::size_t number = i < fields.page_blocks ? i : tables_.materials[group.material].fields.block;
            const IndexedTexture& texture = asset_.textures[number];
            tables_.groups.push_back(
                {{to_console(group.frame[0]), to_console(group.frame[1]), to_console(group.frame[2]),
                  to_console(group.frame * mean_entry(texture).normal), static_cast<std::uint32_t>(group.material)},
                 balance_.sky_palettes(group, texture, material_lights_[group.material].brightened(texture.entries))});
            add_polygons(members[i], number);
        }

        if (!asset_.presentation.background) tables_.sky = sky_panels(scenery_.sky);
        tables_.lamp_falloff = lamp_falloff();
        fields.group_count = tables_.groups.size();
        glm::vec3 ambient(1e-9F);
        for (const BakedLight& light : scenery_.lights) ambient += light.ambient;
        tables_.ambient = fields.sky_strength / luminance(ambient) * ambient;
    }

private:
    void add_texture(const AssetTexture& texture, int material) {
        asset_.blocks.push_back(to_blocks(material_lights_[material].brightened(texture.entries), 1)[0]);
        asset_.textures.push_back(texture);
    }

    bool has_holes(int material) const {
        return std::ranges::any_of(textures_of(scenery_, material), [](const IndexedTexture* texture) {
            return !std::ranges::all_of(texture->entries, &Entry::opaque);
        });
    }

    void add_material(int index) {
        const BakedMaterial& material = scenery_.materials[index];
        const MaterialLight& light = material_lights_[index];
        tables_.materials.push_back({{.mapping = material.tile ? console::Mapping::tiles : console::Mapping::pages,
                                      .mirrored_s = material.mirrored[0],
                                      .mirrored_t = material.mirrored[1],
                                      .block = static_cast<std::uint32_t>(asset_.blocks.size()),
                                      .highlight = to_console(light.highlight()),
                                      .takes_lamps = !material.finish.unlit,
                                      .has_holes = has_holes(index)},
                                     light.response(),
                                     light.shades()});
        if (material.tile) add_texture({*material.tile, true, material.mirrored}, index);
    }

    // Halves the polygons along their longest side until each cell is compact enough to be culled, lit and given a
    // level of tile as one.
    void add_polygons(std::span<const Polygon*> polygons, std::size_t texture) {
        Bounds bounds;
        for (const Polygon* polygon : polygons)
            bounds.add(polygon->blend(&PolygonCorner::position, glm::vec3(1.F / 3)));
        const glm::vec3 size = bounds.size();
        const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
        if (polygons.size() <= small_cell || (polygons.size() <= large_cell && size[axis] < widest_cell))
            return add_cell(polygons, texture);
        std::ranges::stable_sort(
            polygons, {}, [&](const Polygon* f) { return f->blend(&PolygonCorner::position, glm::vec3(1))[axis]; });
        add_polygons(polygons.first(polygons.size() / 2), texture);
        add_polygons(polygons.subspan(polygons.size() / 2), texture);
    }

    void add_cell(std::span<const Polygon* const> polygons, std::size_t texture) {
        std::vector<Triangle> triangles;
        std::vector<unsigned> tags;
        float area = 0, texels = 1e-9F;
        for (const Polygon* polygon : polygons) {
            const Triangle& t = triangles.emplace_back(drawn_triangle(*polygon));
            area += polygon->area();
            texels += 0.5F * glm::length(glm::cross(glm::vec3(t[1].texel - t[0].texel, 0),
                                                    glm::vec3(t[2].texel - t[0].texel, 0)));
            for (const PolygonCorner& corner : polygon->corners) {
                tags.push_back(corner.light << 15 | glm::uint(31 * corner.tint.r) << 10 |
                               glm::uint(31 * corner.tint.g) << 5 | glm::uint(31 * corner.tint.b));
            }
        }
        const BakedMaterial& material = scenery_.materials[polygons[0]->material];
        // The second level takes over where a pixel covers this many texels of the first.
        constexpr float texels_a_pixel = 1.5F;
        const float level_distance =
            material.tile
                ? std::min(texels_a_pixel * asset_.presentation.focal_length * std::sqrt(area / texels), 100.F)
                : 100;
        const glm::vec3 tile_normal = material.tile ? mean_entry(*material.tile).normal : glm::vec3(0, 0, 1);

        for (BatchTables& batch : make_batches(triangles, tags)) {
            const std::vector<std::size_t>& corners = batch.corners;
            std::vector<console::VertexLight> lights;
            std::vector<std::uint32_t> tints, classic_colors;
            Bytes sunshine(console::sun_steps * corners.size());
            for (std::size_t i = 0; i < corners.size(); ++i) {
                const Polygon& polygon = *polygons[corners[i] / 3];
                const PolygonCorner& corner = polygon.corners[corners[i] % 3];
                // Slates, say, all tilt one way.
                const glm::vec3 normal = glm::mat3(polygon.tangent, polygon.bitangent, corner.normal) * tile_normal;
                lights.push_back(balance_.vertex_light(corner, unit_or(normal, corner.normal), material));
                tints.push_back(color_word(levels_of(corner.tint) / 31.F));
                classic_colors.push_back(balance_.classic_color(corner, material));
                for (int step = 0; step < console::sun_steps && !material.finish.unlit; ++step) {
                    sunshine[step * corners.size() + i] =
                        static_cast<std::uint8_t>(std::lround(255 * scenery_.lights[corner.light].sunshine[step]));
                }
            }
            const bool is_tinted = std::ranges::min(tints) != color_word(glm::vec3(1));
            batch.texture = texture;
            asset_.batches.push_back(batch);
            if (!is_tinted) tints.clear();
            tables_.batch_lights.push_back(
                {{.group = static_cast<std::uint32_t>(polygons[0]->group), .level_distance = level_distance},
                 lights,
                 tints,
                 classic_colors,
                 sunshine});
        }
    }

    const Scenery& scenery_;
    Asset& asset_;
    SceneryTables& tables_;
    LightBalance balance_;
    std::vector<MaterialLight> material_lights_;
};

}  // namespace

void add_scenery(const Scenery& scenery, Asset& asset) { SceneryConverter(scenery, asset).convert(); }

}  // namespace lambent::n64
