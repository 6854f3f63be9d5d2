#include "n64/batches.h"

#include <meshoptimizer.h>

#include <algorithm>

#include "base/artifacts.h"
#include "n64/weld.h"

namespace lambent::n64 {
namespace {

struct TaggedVertex {
    console::Vertex vertex;
    std::uint16_t tag_halves[2];  // so that there is no padding to compare
};

TaggedVertex to_vertex(const Corner& corner, unsigned tag) {
    const glm::i16vec3 position(glm::round(corner.position * console::position_unit));
    const glm::i16vec2 texel(glm::round(corner.texel * console::texel_unit));
    return {{position.x, position.y, position.z, texel.x, texel.y},
            {static_cast<std::uint16_t>(tag), static_cast<std::uint16_t>(tag >> 16)}};
}

}  // namespace

std::vector<BatchTables> make_batches(std::span<const Triangle> triangles, std::span<const unsigned> tags) {
    using console::batch_triangles, console::batch_vertices;
    std::vector<TaggedVertex> vertices;
    for (std::size_t i = 0; i < 3 * triangles.size(); ++i)
        vertices.push_back(to_vertex(triangles[i / 3][i % 3], tags.empty() ? 0 : tags[i]));
    const std::vector<unsigned> indices = weld(vertices);
    std::vector<glm::vec3> positions(vertices.size());
    std::vector<std::size_t> origins(vertices.size());
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const console::Vertex& vertex = vertices[indices[i]].vertex;
        positions[indices[i]] = glm::vec3(vertex.x, vertex.y, vertex.z) / console::position_unit;
        origins[indices[i]] = i;
    }

    std::vector<meshopt_Meshlet> meshlets(meshopt_buildMeshletsBound(indices.size(), batch_vertices, batch_triangles));
    std::vector<unsigned> all_members(meshlets.size() * batch_vertices);
    Bytes all_corners(meshlets.size() * batch_triangles * 3);
    meshlets.resize(meshopt_buildMeshletsScan(meshlets.data(), all_members.data(), all_corners.data(), indices.data(),
                                              indices.size(), vertices.size(), batch_vertices, batch_triangles));
    std::vector<BatchTables> batches;
    for (const meshopt_Meshlet& meshlet : meshlets) {
        auto& [batch, texture, own_vertices, own_triangles, batch_origins] = batches.emplace_back();
        const std::span members(&all_members[meshlet.vertex_offset], meshlet.vertex_count);
        const std::uint8_t* corners = &all_corners[meshlet.triangle_offset];
        for (const unsigned member : members) {
            own_vertices.push_back(vertices[member].vertex);
            batch_origins.push_back(origins[member]);
        }
        for (std::size_t i = 0; i < meshlet.triangle_count; ++i)
            own_triangles.push_back({corners[3 * i], corners[3 * i + 1], corners[3 * i + 2]});

        const meshopt_Bounds bounds = meshopt_computeMeshletBounds(
            members.data(), corners, meshlet.triangle_count, &positions[0].x, positions.size(), sizeof(glm::vec3));
        batch.centre = {bounds.center[0], bounds.center[1], bounds.center[2]};
        batch.radius = bounds.radius;
        batch.axis = {bounds.cone_axis[0], bounds.cone_axis[1], bounds.cone_axis[2]};
        batch.cutoff = bounds.cone_cutoff;
        batch.vertex_count = meshlet.vertex_count;
        batch.triangle_count = meshlet.triangle_count;
    }
    return batches;
}

}  // namespace lambent::n64
