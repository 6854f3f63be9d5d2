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

class SceneryWriter {
public:
    SceneryWriter(const Scenery& scenery, const Presentation& presentation)
        : scenery_(scenery), presentation_(presentation), balance_(scenery) {
        image_.reserve(sizeof(console::Header));
        for (int i = 0; i < std::ssize(scenery.materials); ++i)
            material_lights_.emplace_back(scenery, i, balance_.fields(), !presentation.lamps.empty());
    }

    ViewerData write() {
        console::Scenery fields = balance_.fields();
        for (std::size_t i = 0; i < scenery_.pages.size(); ++i) add_texture(scenery_.pages[i], scenery_.groups[i].material);
        fields.page_blocks = blocks_.size();
        std::vector<console::Material> materials;
        for (std::size_t i = 0; i < scenery_.materials.size(); ++i) materials.push_back(store_material(static_cast<int>(i)));

        std::vector<std::vector<const Polygon*>> members(scenery_.groups.size());
        for (const Polygon& polygon : scenery_.polygons) members[polygon.group].push_back(&polygon);
        std::vector<console::Group> groups;
        for (std::size_t i = 0; i < scenery_.groups.size(); ++i) {
            const Group& group = scenery_.groups[i];
            const std::optional<IndexedTexture>& tile = scenery_.materials[group.material].tile;
            const IndexedTexture& texture = tile ? *tile : scenery_.pages[i];
            groups.push_back(
                {to_console(group.frame[0]), to_console(group.frame[1]), to_console(group.frame[2]),
                 to_console(group.frame * mean_entry(texture).normal), static_cast<std::uint32_t>(group.material),
                 image_.add(balance_.sky_palettes(group, texture, material_lights_[group.material].brightened(texture.entries)),
                            2)});
            store_polygons(members[i], textures_[tile ? materials[group.material].block : i]);
        }

        const std::vector<console::Batch> sky = store_sky(scenery_.sky, image_);
        fields.has_holes = std::ranges::any_of(materials, &console::Material::has_holes);
        fields.lamp_falloff = image_.add(lamp_falloff(), 2);
        fields.materials = image_.add(materials);
        fields.groups = image_.add(groups);
        fields.group_count = groups.size();
        fields.batch_lights = image_.add(batch_lights_);
        fields.sky_batches = image_.add(sky);
        fields.sky_batch_count = sky.size();
        fields.plans = image_.reserve(batches_.size() * sizeof(console::BatchPlan));
        fields.group_marks = image_.reserve(4 * groups.size());
        fields.relief_lightings = image_.reserve(256 * sizeof(console::ReliefLighting));

        console::Header header{.page_entries = 16, .blocks = image_.add(blocks_)};
        header.palette_blocks = fields.group_count + console::most_lamp_palettes;
        header.scenery = image_.add(std::vector{fields});
        return finish_viewer_data(image_, header, batches_, presentation_, header.palette_blocks);
    }

private:
    void add_texture(const IndexedTexture& texture, int material) {
        blocks_.push_back(to_blocks(material_lights_[material].brightened(texture.entries), 1)[0]);
        textures_.push_back(store_indices(texture.indices, 4, image_));
    }

    bool has_holes(int material) const {
        return std::ranges::any_of(textures_of(scenery_, material), [](const IndexedTexture* texture) {
            return !std::ranges::all_of(texture->entries, &Entry::opaque);
        });
    }

    console::Material store_material(int index) {
        const BakedMaterial& material = scenery_.materials[index];
        const MaterialLight& light = material_lights_[index];
        const console::Material stored{.mapping = material.tile ? console::Mapping::tiles : console::Mapping::pages,
                                   .mirrored_s = material.mirrored[0],
                                   .mirrored_t = material.mirrored[1],
                                   .block = static_cast<std::uint32_t>(blocks_.size()),
                                   .response = image_.add(light.response(), 1),
                                   .shades = image_.add(light.shades(), 1),
                                   .highlight = to_console(light.highlight()),
                                   .takes_lamps = !material.finish.unlit,
                                   .has_holes = has_holes(index)};
        if (material.tile) add_texture(*material.tile, index);
        return stored;
    }

    // Halves the polygons along their longest side until each part is compact enough to be culled, lit and given a level
    // of tile as one.
    void store_polygons(std::span<const Polygon*> polygons, console::Address texture) {
        Bounds bounds;
        for (const Polygon* polygon : polygons) bounds.add(polygon->blend(&PolygonCorner::position, glm::vec3(1.F / 3)));
        const glm::vec3 size = bounds.size();
        const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
        if (polygons.size() <= 24 || (polygons.size() <= 90 && size[axis] < 0.5F)) return store_part(polygons, texture);
        std::ranges::stable_sort(polygons, {},
                                 [&](const Polygon* f) { return f->blend(&PolygonCorner::position, glm::vec3(1))[axis]; });
        store_polygons(polygons.first(polygons.size() / 2), texture);
        store_polygons(polygons.subspan(polygons.size() / 2), texture);
    }

    void store_part(std::span<const Polygon* const> polygons, console::Address texture) {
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
            material.tile ? std::min(texels_a_pixel * presentation_.focal_length * std::sqrt(area / texels), 100.F) : 100;
        const glm::vec3 tile_normal = material.tile ? mean_entry(*material.tile).normal : glm::vec3(0, 0, 1);

        for (const auto& [batch, corners] : store_batches(triangles, tags, {.texture = texture}, image_)) {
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
            batches_.push_back(batch);
            batch_lights_.push_back({static_cast<std::uint32_t>(polygons[0]->group), image_.add(lights, 8),
                                     is_tinted ? image_.add(tints) : 0, image_.add(classic_colors),
                                     image_.add(sunshine, 1), level_distance});
        }
    }

    const Scenery& scenery_;
    const Presentation& presentation_;
    LightBalance balance_;
    std::vector<MaterialLight> material_lights_;
    MemoryImage image_;
    std::vector<lambent_block> blocks_;
    std::vector<console::Address> textures_;  // one for each block
    std::vector<console::Batch> batches_;
    std::vector<console::BatchLight> batch_lights_;
};

}  // namespace

ViewerData lay_out_viewer_data(const Scenery& scenery, const Presentation& presentation) {
    return SceneryWriter(scenery, presentation).write();
}

}  // namespace lambent::n64
