#include "n64_export/game_asset.h"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "base/pose.h"
#include "n64/palette.h"
#include "n64/scenery/scenery_asset.h"
#include "relight/vertex_colors.h"
#include "relight/lights.h"

namespace lambent::n64 {
namespace {

// tiny3d's matrices have 16 bits of fraction, so what is small in the world needs small coordinates.
constexpr int object_position_unit = 1024, scene_position_unit = 8192;

void put_vector(float (&to)[3], glm::vec3 from) { std::copy_n(&from[0], 3, to); }

// `first` counts the texels of larger levels, which come before.
GameTexture cut_texture(const IndexedTexture& texture, int first, int width, int height) {
    GameTexture cut{{static_cast<std::uint8_t>(std::countr_zero<unsigned>(width)),
                     static_cast<std::uint8_t>(std::countr_zero<unsigned>(height))},
                    {width, height}};
    std::copy_n(texture.indices.cells.begin() + first, width * height, cut.indices.cells.begin());
    for (const Entry& entry : texture.entries) cut.albedos.push_back(to_rgb8(entry.albedo));
    cut.layout.has_holes = !std::ranges::all_of(texture.entries, &Entry::opaque);
    return cut;
}

GameTexture page_texture(const IndexedTexture& page) {
    return cut_texture(page, 0, page.indices.width, page.indices.height);
}

void add_tile_levels(const BakedMaterial& material, const IndexedTexture& tile, std::vector<GameTexture>& textures) {
    for (int level = 0, first = 0; level < console::tile_levels; ++level) {
        const int size = tile.indices.width >> level;
        lambent_texture& layout = textures.emplace_back(cut_texture(tile, first, size, size)).layout;
        layout.repeats = 1;
        layout.mirrored_s = material.mirrored[0];
        layout.mirrored_t = material.mirrored[1];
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

GamePart make_part(HostCopy& data, const console::Batch& batch, int position_unit) {
    const auto vertices = data.items<console::Vertex>(batch.vertices, batch.vertex_count);
    make_distinct(vertices, position_unit);
    GamePart part{.fields = {.radius = batch.radius, .cutoff = batch.cutoff},
                  .vertices = {vertices.begin(), vertices.end()},
                  .normals = std::vector(vertices.size(), glm::vec3(0)),
                  .colors = std::vector(vertices.size(), glm::u8vec4(255))};
    put_vector(part.fields.centre, to_glm(batch.centre));
    put_vector(part.fields.axis, to_glm(batch.axis));
    for (const console::Triangle& t : data.items<console::Triangle>(batch.triangles, batch.triangle_count)) {
        part.triangles.emplace_back(t.a, t.b, t.c);
        for (const int corner : {t.a, t.b, t.c}) part.normals[corner] += glm::vec3(t.normal_x, t.normal_y, t.normal_z);
    }
    for (glm::vec3& normal : part.normals) normal = unit_or(normal, {0, 1, 0});
    return part;
}

void add_object(const Object& asset, HostCopy& data, GameAsset& game) {
    const std::uint32_t page_blocks = asset.page_entries / 16;
    int finish = -1;
    for (const Page& page : asset.pages) {
        if (std::exchange(finish, page.finish) != page.finish) {
            const Finish& own = asset.finishes[finish];
            game.runs.push_back(
                {static_cast<std::uint32_t>(game.blocks.size()), 0, own.glow, own.highlight, own.tightness, own.unlit});
        }
        game.runs.back().block_count += page_blocks;
        std::ranges::copy(to_blocks(page.texture.entries, page_blocks), std::back_inserter(game.blocks));
        game.textures.push_back(page_texture(page.texture));
    }
    // The game sets one mode for the whole object.
    const bool has_holes = std::ranges::any_of(game.textures, [](const GameTexture& t) { return t.layout.has_holes; });
    for (GameTexture& texture : game.textures) texture.layout.has_holes = has_holes;
    for (const lambent_run& run : game.runs) {
        game.fields.most_jobs += (run.block_count + LAMBENT_JOB_BLOCKS - 1) / LAMBENT_JOB_BLOCKS;
    }
    for (const console::Batch& batch : data.items<console::Batch>(data.header().batches, data.header().batch_count)) {
        GamePart& part = game.parts.emplace_back(make_part(data, batch, game.fields.position_unit));
        part.fields.palette = batch.palette;
        part.group = part.fields.texture = batch.palette / page_blocks;
    }
}

// As the viewer lights them at its start, but for lamps and highlights, which move.
void bake_colors(HostCopy& data, std::size_t index, GamePart& part) {
    const console::Header& header = data.header();
    const auto& scenery = data.item<console::Scenery>(header.scenery);
    const auto& batch = data.item<console::Batch>(header.batches, index);
    const auto& baked = data.item<console::BatchLight>(scenery.batch_lights, index);
    auto material = data.item<console::Material>(scenery.materials, data.item<console::Group>(scenery.groups, baked.group).material);
    material.highlight = {};

    const console::VertexColors colors(scenery, header.pose, {}, nullptr, data.origin());
    const std::uint64_t all = ~std::uint64_t{0} >> (64 - batch.vertex_count);
    std::array<console::Corner, console::batch_vertices> corners{};
    if (scenery.starts_classic) {
        colors.light_classically(batch, baked, all, corners.data());
    } else {
        colors.light(batch, baked, material, 0, all, corners.data());
    }
    for (std::size_t i = 0; i < batch.vertex_count; ++i) {
        part.colors[i] = glm::uvec4(corners[i].color) >> glm::uvec4(24, 16, 8, 0);
    }
}

void add_scene(const Scenery& scenery, HostCopy& data, GameAsset& game) {
    console::Header& header = data.header();
    auto& fields = data.item<console::Scenery>(header.scenery);
    const auto batches = data.items<console::Batch>(header.batches, header.batch_count);
    std::map<console::Address, std::size_t> texture_numbers;
    for (std::size_t i = 0; i < batches.size(); ++i) {
        GamePart& part = game.parts.emplace_back(make_part(data, batches[i], game.fields.position_unit));
        part.group = data.item<console::BatchLight>(fields.batch_lights, i).group;
        const auto [number, is_new] = texture_numbers.emplace(batches[i].texture, game.textures.size());
        part.fields.texture = number->second;
        const BakedMaterial& material = scenery.materials[scenery.groups[part.group].material];
        if (is_new && material.tile) add_tile_levels(material, *material.tile, game.textures);
        if (is_new && !material.tile) game.textures.push_back(page_texture(scenery.pages[part.group]));
        bake_colors(data, i, part);
    }
    // For objects that stand in the scene.
    glm::vec3 ambient(1e-9F);
    for (const BakedLight& light : scenery.lights) ambient += light.ambient;
    put_vector(game.fields.lights.ambient, fields.sky_strength / luminance(ambient) * ambient);
    game.fields.most_jobs = header.palette_blocks;
    game.fields.is_classic = fields.starts_classic;

    // The game gets texels from its tools, has its own sky and lamps, and allocates its own memory.
    for (console::Batch& batch : batches) batch.texture = 0;
    fields.sky_batches = fields.sky_batch_count = header.lamps = header.lamp_count = header.commands = 0;
    std::ranges::fill(header.workspaces, console::Workspace{});
    game.scenery = data.reachable_words();
}

lambent_lights starting_lights(const Presentation& presentation, const Model& model) {
    lambent_lights lights{};
    put_vector(lights.to_sun, to_glm(console::sun_direction(presentation.pose)));
    put_vector(lights.sun_color, presentation.lighting.lights[0].color);
    put_vector(lights.ambient, presentation.lighting.ambient);
    for (const console::Lamp& lamp : presentation.lamps) {
        lambent_lamp& own = lights.lamps[lights.lamp_count++];
        put_vector(own.position, model.centre + model.radius * to_glm(console::lamp_position(lamp, presentation.pose)));
        put_vector(own.color, to_glm(lamp.color));
        own.range = model.radius * lamp.range;
    }
    return lights;
}

}  // namespace

GameAsset make_game_asset(const Compiled& compiled) {
    const std::optional<Scenery>& scenery = compiled.scenery;
    HostCopy data(scenery ? lay_out_viewer_data(*scenery, compiled.presentation)
                          : lay_out_viewer_data(compiled.object, compiled.presentation));
    GameAsset game{{.radius = compiled.model.radius,
                    .position_unit = scenery ? scene_position_unit : object_position_unit,
                    .lights = starting_lights(compiled.presentation, compiled.model),
                    .palette_entries = data.header().page_entries,
                    .palette_blocks = data.header().palette_blocks}};
    put_vector(game.fields.centre, compiled.model.centre);
    if (scenery) {
        add_scene(*scenery, data, game);
    } else {
        add_object(compiled.object, data, game);
    }
    return game;
}

}  // namespace lambent::n64
