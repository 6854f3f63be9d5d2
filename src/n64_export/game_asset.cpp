#include "n64_export/game_asset.h"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "base/pose.h"
#include "n64/asset_layout.h"
#include "relight/lights.h"
#include "relight/vertex_colors.h"

namespace lambent::n64 {
namespace {

// tiny3d's matrices have 16 bits of fraction, so what is small in the world needs small coordinates.
constexpr int object_position_unit = 1024, scene_position_unit = 8192;

// `first` counts the texels of larger levels, which come before.
GameTexture cut_texture(const AssetTexture& texture, int first, int width, int height) {
    GameTexture cut{{static_cast<std::uint8_t>(std::countr_zero<unsigned>(width)),
                     static_cast<std::uint8_t>(std::countr_zero<unsigned>(height))},
                    {width, height}};
    std::copy_n(texture.indices.cells.begin() + first, width * height, cut.indices.cells.begin());
    for (const Entry& entry : texture.entries) cut.albedos.push_back(to_rgb8(entry.albedo));
    cut.layout.has_holes = texture.has_holes();
    return cut;
}

void add_levels(const AssetTexture& tile, std::vector<GameTexture>& textures) {
    if (!tile.is_tile) return textures.push_back(cut_texture(tile, 0, tile.indices.width, tile.indices.height));
    for (int level = 0, first = 0; level < console::tile_levels; ++level) {
        const int size = tile.indices.width >> level;
        lambent_texture& layout = textures.emplace_back(cut_texture(tile, first, size, size)).layout;
        layout.repeats = 1;
        layout.mirrored_s = tile.mirrored[0];
        layout.mirrored_t = tile.mirrored[1];
        layout.level = level;
        first += size * size;
    }
}

// The importer reorders vertices and merges equal ones. The game knows them again by place and texture coordinates.
void make_distinct(std::span<console::Vertex> vertices, int position_unit) {
    const float step = console::position_unit / position_unit;
    std::set<std::array<std::int16_t, 5>> taken;
    for (console::Vertex& v : vertices) {
        for (std::int16_t* value : {&v.x, &v.y, &v.z})
            *value = static_cast<std::int16_t>(step * std::round(*value / step));
        const int nudge = v.s > 0 ? -1 : 1;
        while (!taken.insert({v.x, v.y, v.z, v.s, v.t}).second) v.s = static_cast<std::int16_t>(v.s + nudge);
    }
}

GamePart make_part(const BatchTables& batch) {
    GamePart part{.fields = {.radius = batch.fields.radius,
                             .cutoff = batch.fields.cutoff,
                             .palette = static_cast<std::uint16_t>(batch.fields.palette)},
                  .group = static_cast<int>(batch.texture),
                  .vertices = batch.vertices,
                  .normals = std::vector(batch.vertices.size(), glm::vec3(0)),
                  .colors = std::vector(batch.vertices.size(), glm::u8vec4(255))};
    put_vector(part.fields.centre, batch.fields.centre);
    put_vector(part.fields.axis, batch.fields.axis);
    for (const console::Triangle& t : batch.triangles) {
        part.triangles.emplace_back(t.a, t.b, t.c);
        const auto place = [&](int i) {
            return glm::vec3(batch.vertices[i].x, batch.vertices[i].y, batch.vertices[i].z);
        };
        const glm::vec3 normal = unit_or(glm::cross(place(t.b) - place(t.a), place(t.c) - place(t.a)), {});
        for (const int corner : {t.a, t.b, t.c}) part.normals[corner] += normal;
    }
    for (glm::vec3& normal : part.normals) normal = unit_or(normal, {0, 1, 0});
    return part;
}

void add_object(const Asset& asset, GameAsset& game) {
    game.runs = asset.runs;
    game.blocks = asset.blocks;
    // The game sets one mode for the whole object.
    const bool has_holes = std::ranges::any_of(asset.textures, &AssetTexture::has_holes);
    for (GameTexture& texture : game.textures) texture.layout.has_holes = has_holes;
    for (const lambent_run& run : game.runs) {
        game.fields.most_jobs += (run.block_count + LAMBENT_JOB_BLOCKS - 1) / LAMBENT_JOB_BLOCKS;
    }
}

void add_skeleton(SkeletonTables skeleton, GameAsset& game) {
    auto blend = skeleton.vertex_blends.begin();
    for (GamePart& part : game.parts) {
        for (glm::u8vec4& color : part.colors) {
            color = glm::ivec4(*blend >> 8, *blend & 255, 255, 255);
            ++blend;
        }
        // A game may mix animations, which takes a part where none of them goes.
        std::ranges::fill(part.fields.centre, 0.F);
        part.fields.radius = 1;
    }
    game.skeleton = std::move(skeleton);
}

GameSky game_sky(std::span<const SkyPanel> panels) {
    static_assert(LAMBENT_SKY_TEXELS == 1 << console::sky_size_log2);
    GameSky sky{.picture{LAMBENT_SKY_TEXELS, LAMBENT_SKY_TEXELS * static_cast<int>(panels.size())}};
    auto pixel = sky.picture.cells.begin();
    for (const SkyPanel& panel : panels) {
        lambent_sky_panel& own = sky.panels.emplace_back();
        for (const console::Vertex& v : panel.batch.vertices) {
            const glm::i8vec3 corner = glm::sign(glm::ivec3(v.x, v.y, v.z));
            std::copy_n(&corner.x, 3, own.corners[(v.s > 0 ? 1 : 0) + (v.t > 0 ? 2 : 0)]);
        }
        for (std::size_t i = 0; i < panel.texels.size(); i += 4)
            *pixel++ = {panel.texels[i], panel.texels[i + 1], panel.texels[i + 2]};
    }
    return sky;
}

// As the viewer lights them at its start, but for lamps and highlights, which move.
void bake_colors(const SceneryTables& scenery, const BatchLightTables& baked, const console::Pose& pose,
                 GamePart& part) {
    const MaterialTables& tables = scenery.materials[scenery.groups[baked.fields.group].fields.material];
    console::Material material = tables.fields;
    material.highlight = {};
    const console::BakedBatch batch{static_cast<std::uint32_t>(part.vertices.size()),
                                    part.vertices.data(),
                                    baked.lights.data(),
                                    baked.tints.empty() ? nullptr : baked.tints.data(),
                                    baked.classic_colors.data(),
                                    baked.sunshine.data(),
                                    material,
                                    tables.response.data(),
                                    tables.shades.data()};

    const console::VertexColors colors(scenery.fields, pose, {}, nullptr, nullptr);
    std::array<std::uint32_t, console::batch_vertices> rgba{};
    if (scenery.fields.starts_classic) {
        colors.light_classically(batch, rgba.data());
    } else {
        colors.light(batch, 0, rgba.data());
    }
    for (std::size_t i = 0; i < batch.vertex_count; ++i)
        part.colors[i] = glm::uvec4(rgba[i]) >> glm::uvec4(24, 16, 8, 0);
}

LinkedWords linked_tables(const Asset& asset) {
    using console::Header;
    MemoryImage image(0);
    image.reserve(1);  // an address of 0 means none
    const std::uint32_t header = image.add(std::vector{store_asset(asset, Texels::left_out, image)},
                                           {&Header::blocks, &Header::batches, &Header::scenery});
    LinkedWords linked{from_console<std::uint32_t>(image.bytes()), std::vector<bool>(image.end() / 4), header / 4};
    for (const std::uint32_t pointer : image.pointers()) linked.is_pointer[pointer / 4] = true;
    return linked;
}

void add_scene(const Asset& asset, const SceneryTables& scenery, GameAsset& game) {
    for (std::size_t i = 0; i < game.parts.size(); ++i) {
        game.parts[i].group = scenery.batch_lights[i].fields.group;
        bake_colors(scenery, scenery.batch_lights[i], asset.presentation.pose, game.parts[i]);
    }
    put_vector(game.fields.lights.ambient, to_console(scenery.ambient));
    game.fields.most_jobs = asset.palette_blocks();
    game.fields.is_classic = scenery.fields.starts_classic;
    game.sky = game_sky(scenery.sky);
    game.scenery = linked_tables(asset);
}

// In the space of the model's file.
lambent_lights starting_lights(const Asset& asset) {
    const Presentation& shown = asset.presentation;
    lambent_lights lights = console::lights_at(shown.pose, to_console(shown.lighting.lights[0].color),
                                               to_console(shown.lighting.ambient), shown.lamps);
    for (lambent_lamp& lamp : std::span(lights.lamps, lights.lamp_count)) {
        for (int i = 0; i < 3; ++i) lamp.position[i] = asset.centre[i] + asset.radius * lamp.position[i];
        lamp.range *= asset.radius;
    }
    return lights;
}

}  // namespace

GameAsset make_game_asset(Asset asset) {
    GameAsset game{{.radius = asset.radius,
                    .position_unit = asset.scenery ? scene_position_unit : object_position_unit,
                    .lights = starting_lights(asset),
                    .palette_entries = static_cast<std::uint32_t>(asset.palette_entries),
                    .palette_blocks = asset.palette_blocks()}};
    put_vector(game.fields.centre, to_console(asset.centre));
    std::map<std::size_t, std::size_t> first_levels;
    for (BatchTables& batch : asset.batches) {
        const auto [first_level, is_new] = first_levels.emplace(batch.texture, game.textures.size());
        if (is_new) add_levels(asset.textures[batch.texture], game.textures);
        make_distinct(batch.vertices, game.fields.position_unit);
        game.parts.emplace_back(make_part(batch)).fields.texture = first_level->second;
    }
    if (asset.scenery) {
        add_scene(asset, *asset.scenery, game);
    } else {
        add_object(asset, game);
    }
    if (asset.skeleton) add_skeleton(std::move(*asset.skeleton), game);
    return game;
}

}  // namespace lambent::n64
