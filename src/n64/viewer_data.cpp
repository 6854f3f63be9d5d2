#include "n64/viewer_data.h"

#include <fmt/core.h>
#include <meshoptimizer.h>

#include <algorithm>

#include "base/error.h"
#include "base/pose.h"
#include "n64/memory_image.h"
#include "n64/palette.h"
#include "n64/weld.h"

namespace lambent::n64 {
namespace {

console::Vertex to_vertex(const Corner& corner) {
    const glm::i16vec3 position(glm::round(corner.position * console::position_unit));
    const glm::i16vec2 texel(glm::round(corner.texel * console::texel_unit));
    return {position.x, position.y, position.z, texel.x, texel.y};
}

// Appends the triangles as batches that are otherwise like `pattern`.
void add_batches(std::span<const Triangle> triangles, console::Batch pattern, MemoryImage& image,
                 std::vector<console::Batch>& batches) {
    std::vector<console::Vertex> vertices;
    for (const Triangle& triangle : triangles) {
        for (const Corner& corner : triangle) vertices.push_back(to_vertex(corner));
    }
    const std::vector<unsigned> indices = weld(vertices);
    std::vector<glm::vec3> positions;
    positions.reserve(vertices.size());
    for (const console::Vertex& v : vertices) positions.push_back(glm::vec3(v.x, v.y, v.z) / console::position_unit);

    constexpr std::size_t most_triangles = console::batch_triangles;
    std::vector<meshopt_Meshlet> meshlets(
        meshopt_buildMeshletsBound(indices.size(), console::batch_vertices, most_triangles));
    std::vector<unsigned> members(meshlets.size() * console::batch_vertices);
    Bytes corners(meshlets.size() * most_triangles * 3);
    meshlets.resize(meshopt_buildMeshletsScan(meshlets.data(), members.data(), corners.data(), indices.data(),
                                              indices.size(), vertices.size(), console::batch_vertices,
                                              most_triangles));
    for (const meshopt_Meshlet& meshlet : meshlets) {
        const std::span own(&members[meshlet.vertex_offset], meshlet.vertex_count);
        const std::uint8_t* first_corner = &corners[meshlet.triangle_offset];
        const meshopt_Bounds bounds = meshopt_computeMeshletBounds(
            own.data(), first_corner, meshlet.triangle_count, &positions[0].x, positions.size(), sizeof(glm::vec3));
        std::vector<console::Vertex> own_vertices;
        for (const unsigned member : own) own_vertices.push_back(vertices[member]);

        std::vector<console::Triangle> own_triangles;
        for (const std::uint8_t* c = first_corner; c != first_corner + 3 * meshlet.triangle_count; c += 3) {
            const glm::vec3 first = positions[own[c[0]]];
            const glm::vec3 area = glm::cross(positions[own[c[1]]] - first, positions[own[c[2]]] - first);
            const glm::i8vec3 normal(glm::round(console::plane_unit * unit_or(area, {0, 0, 1})));
            const float offset = std::clamp(glm::dot(glm::vec3(normal), first), -128.F, 127.F);
            own_triangles.push_back(
                {c[0], c[1], c[2], normal.x, normal.y, normal.z, static_cast<std::int8_t>(std::floor(offset))});
        }

        console::Batch& batch = batches.emplace_back(pattern);
        batch.centre = {bounds.center[0], bounds.center[1], bounds.center[2]};
        batch.radius = bounds.radius;
        batch.axis = {bounds.cone_axis[0], bounds.cone_axis[1], bounds.cone_axis[2]};
        batch.cutoff = bounds.cone_cutoff;
        batch.vertices = image.add(own_vertices, 2);
        batch.vertex_count = meshlet.vertex_count;
        batch.triangles = image.add(own_triangles, 1);
        batch.triangle_count = meshlet.triangle_count;
    }
}

Bytes packed_indices(const Grid<std::uint8_t>& indices, int index_bits) {
    if (index_bits == 8) return indices.cells;
    Bytes bytes(indices.cells.size() / 2);
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = indices.cells[2 * i] << 4 | indices.cells[2 * i + 1];
    return bytes;
}

console::Run run_for(const Finish& finish, const Lighting& lighting, std::uint32_t first_block) {
    if (finish.unlit) return {.first_block = first_block, .ambient = {1, 1, 1}};
    return {.first_block = first_block,
            .ambient = to_console(lighting.ambient + finish.glow),
            .light = to_console(lighting.lights[0].color),
            .highlight = finish.highlight,
            .tightness = finish.tightness,
            .takes_lamps = 1};
}

// Places each frame's memory after the data, and returns where it ends.
std::uint32_t place_workspaces(console::Header& header, std::uint32_t address, std::size_t triangle_count) {
    // Every triangle may be visible at once. Clipping adds some, and the palette display a few commands.
    constexpr std::uint32_t triangle_commands = 14, batch_commands = 8, spare_triangles = 500;
    header.command_capacity =
        triangle_commands * (triangle_count + spare_triangles) + batch_commands * header.batch_count;
    const auto take = [&](std::size_t size) { return std::exchange(address, address + (size + 15) / 16 * 16); };
    for (console::Workspace& workspace : header.workspaces) {
        workspace.commands = take(8 * header.command_capacity);
        workspace.jobs = take((header.run_count + 1) * sizeof(lambent_job));
        workspace.palettes = take(32 * (header.block_count + 8));
    }
    return address;
}

}  // namespace

ViewerData lay_out_viewer_data(const Asset& asset, const Staging& staging) {
    MemoryImage image;
    image.reserve(sizeof(console::Header));
    std::vector<lambent_block> blocks;
    std::vector<console::Run> runs;
    std::vector<console::Batch> batches;
    int finish = -1;
    for (const Page& page : asset.pages) {
        const auto first_block = static_cast<std::uint32_t>(blocks.size());
        if (std::exchange(finish, page.finish) != page.finish) {
            runs.push_back(run_for(asset.finishes[finish], staging.lighting, first_block));
        }
        const std::vector<lambent_block> own = to_blocks(page.texture.entries, asset.page_entries / 16);
        blocks.insert(blocks.end(), own.begin(), own.end());
        runs.back().block_count += own.size();
        const console::Address texture = image.add(packed_indices(page.texture.indices, asset.index_bits()), 1);
        add_batches(page.triangles, {.texture = texture, .palette = first_block}, image, batches);
    }

    const Rgb8 back = staging.background;
    console::Header header{.pose = staging.pose, .focal_length = staging.focal_length};
    header.background = back.r / 8 << 11 | back.g / 8 << 6 | back.b / 8 << 1 | 1;
    header.page_entries = asset.page_entries;
    header.blocks = image.add(blocks);
    header.block_count = blocks.size();
    header.runs = image.add(runs);
    header.run_count = runs.size();
    header.batches = image.add(batches);
    header.batch_count = batches.size();
    header.lamps = image.add(staging.lamps);
    header.lamp_count = staging.lamps.size();

    constexpr std::uint32_t ram = 4 << 20;
    const std::uint32_t needed =
        ram + place_workspaces(header, image.end(), asset.triangle_count()) - console::data_limit;
    if (needed > ram) {
        throw Error(fmt::format("{} triangles and {} pages need {} KiB of RAM, and the console has {} KiB",
                                asset.triangle_count(), asset.pages.size(), needed / 1024 + 1, ram / 1024),
                    "lower --triangles or --texture-bytes");
    }
    image.put(console::data_address, &header, sizeof(header));
    return {image.bytes(), needed};
}

}  // namespace lambent::n64
