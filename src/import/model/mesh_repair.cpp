#include "import/model/mesh_repair.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>
#include <string_view>

#include "base/pose.h"

namespace lambent {
namespace {

struct Corner {
    glm::vec3 face_normal;
    float angle;
};

std::array<Corner, 3> corners_of(const Mesh& mesh, glm::uvec3 triangle) {
    const auto along = [&](int from, int to) {
        return unit_or(mesh.vertices[triangle[to]].position - mesh.vertices[triangle[from]].position, glm::vec3(0));
    };
    const glm::vec3 first = along(0, 1), second = along(1, 2), third = along(2, 0);
    const glm::vec3 normal = unit_or(glm::cross(third, first), glm::vec3(0));
    const auto angle = [](glm::vec3 in, glm::vec3 out) { return std::acos(std::clamp(-glm::dot(in, out), -1.F, 1.F)); };
    return {{{normal, angle(third, first)}, {normal, angle(first, second)}, {normal, angle(second, third)}}};
}

// Visits each list that has an item for every vertex.
template <class Visit>
void for_each_vertex_list(Mesh& mesh, const Visit& visit) {
    visit(mesh.vertices);
    if (!mesh.influences.empty()) visit(mesh.influences);
    for (MorphTarget& target : mesh.targets) {
        visit(target.positions);
        if (!target.normals.empty()) visit(target.normals);
    }
}

unsigned copy_vertex(Mesh& mesh, unsigned index) {
    for_each_vertex_list(mesh, [&](auto& items) { items.push_back(items[index]); });
    return mesh.vertices.size() - 1;
}

// Gives every number the range that Scene promises, or the zero that asks for it to be computed.
void clean_vertices(Mesh& mesh) {
    // A morph target's normals are offsets from the normals as they were.
    for (MorphTarget& target : mesh.targets) {
        for (std::size_t at = 0; at < target.normals.size(); ++at) {
            if (const float length = glm::length(mesh.vertices[at].normal); length > 0) target.normals[at] /= length;
        }
    }
    constexpr float farthest_uv = 1e9F;
    for (Vertex& vertex : mesh.vertices) {
        // Equal vertices are found by their bytes, and adding zero turns -0 into 0.
        vertex.position += 0.F;
        vertex.normal = unit_or(vertex.normal, glm::vec3(0));
        const glm::vec3 tangent = unit_or(vertex.tangent, glm::vec3(0));
        const bool spans_surface = glm::cross(vertex.normal, tangent) != glm::vec3(0);
        vertex.tangent = spans_surface ? glm::vec4(tangent, vertex.tangent.w < 0 ? -1 : 1) : glm::vec4(0);
        for (glm::vec2& uv : vertex.uv) {
            if (!(std::abs(uv.x) + std::abs(uv.y) < farthest_uv)) uv = {};
        }
        for (int channel = 0; channel < 4; ++channel)
            vertex.color[channel] = vertex.color[channel] < 1 ? std::max(vertex.color[channel], 0.F) : 1;
    }
    for (auto& [bones, weights] : mesh.influences) {
        if (weights != glm::vec4(0)) weights /= weights.x + weights.y + weights.z + weights.w;
    }
}

// A number for each vertex that differs wherever the morph targets do.
std::vector<std::size_t> morph_hashes(const Mesh& mesh) {
    std::vector<std::size_t> hashes(mesh.targets.empty() ? 0 : mesh.vertices.size());
    for (const MorphTarget& target : mesh.targets) {
        for (const std::vector<glm::vec3>* offsets : {&target.positions, &target.normals}) {
            for (std::size_t at = 0; at < offsets->size(); ++at) {
                const std::string_view bytes(reinterpret_cast<const char*>(&(*offsets)[at]), sizeof(glm::vec3));
                hashes[at] = 31 * hashes[at] + std::hash<std::string_view>()(bytes);
            }
        }
    }
    return hashes;
}

// Also drops the vertices that no triangle uses.
void join_equal_vertices(Mesh& mesh) {
    std::vector<meshopt_Stream> streams{{mesh.vertices.data(), sizeof(Vertex), sizeof(Vertex)}};
    if (!mesh.influences.empty()) streams.push_back({mesh.influences.data(), sizeof(Influence), sizeof(Influence)});
    const std::vector<std::size_t> morphs = morph_hashes(mesh);
    if (!morphs.empty()) streams.push_back({morphs.data(), sizeof morphs[0], sizeof morphs[0]});
    unsigned* indices = &mesh.triangles[0].x;
    const std::size_t corners = 3 * mesh.triangles.size();
    std::vector<unsigned> remap(mesh.vertices.size());
    const std::size_t count =
        meshopt_generateVertexRemapMulti(remap.data(), indices, corners, remap.size(), streams.data(), streams.size());
    meshopt_remapIndexBuffer(indices, indices, corners, remap.data());
    const auto compact = [&]<class Item>(std::vector<Item>& items) {
        std::vector<Item> kept(count);
        meshopt_remapVertexBuffer(kept.data(), items.data(), items.size(), sizeof(Item), remap.data());
        items = std::move(kept);
    };
    for_each_vertex_list(mesh, compact);
}

// Smooth across gentle edges and sharp across the rest.
void compute_normals(Mesh& mesh, bool is_faceted) {
    constexpr float gentle_cosine = 0.6F;    // 53 degrees: a cylinder of 8 sides is round and one of 6 is not
    constexpr float level_cosine = 0.9999F;  // so that the triangles of one face share their vertices
    const float smooth_cosine = is_faceted ? level_cosine : gentle_cosine;
    constexpr std::size_t most_neighbours = 256;
    const std::size_t count = 3 * mesh.triangles.size();
    std::vector<unsigned> place(count);
    meshopt_generateShadowIndexBuffer(place.data(), &mesh.triangles[0].x, count, mesh.vertices.data(),
                                      mesh.vertices.size(), sizeof(glm::vec3), sizeof(Vertex));
    std::vector<Corner> corners(count);
    for (std::size_t i = 0; i < count; i += 3) std::ranges::copy(corners_of(mesh, mesh.triangles[i / 3]), &corners[i]);
    // The corners, sorted by their places by counting.
    std::vector<unsigned> order(count), starts(mesh.vertices.size() + 1);
    for (const unsigned at : place) ++starts[at + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (unsigned i = 0; i < count; ++i) order[starts[place[i]]++] = i;
    std::vector<bool> is_settled(mesh.vertices.size());
    for (std::size_t at = 0; at < is_settled.size(); ++at) is_settled[at] = mesh.vertices[at].normal != glm::vec3(0);
    std::vector<std::pair<unsigned, unsigned>> copies;  // at this place: the vertex, and its copy
    for (std::size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && place[order[end]] == place[order[first]]) ++end;
        copies.clear();
        const std::size_t stride = 1 + (end - first) / most_neighbours;
        for (std::size_t at = first; at < end; ++at) {
            unsigned& index = mesh.triangles[order[at] / 3][order[at] % 3];
            if (is_settled[index]) continue;
            const glm::vec3 own = corners[order[at]].face_normal;
            glm::vec3 sum(0);
            for (std::size_t other = first; other < end; other += stride) {
                const auto [normal, angle] = corners[order[other]];
                if (glm::dot(normal, own) > smooth_cosine) sum += angle * normal;
            }
            const glm::vec3 normal = unit_or(sum, unit_or(own, {0, 0, 1}));
            // The first normal stays in the vertex, and each other one gets a copy.
            if (mesh.vertices[index].normal == glm::vec3(0)) mesh.vertices[index].normal = normal;
            if (mesh.vertices[index].normal == normal) continue;
            const auto recent = std::span(copies).last(std::min(copies.size(), most_neighbours));
            const auto known = std::ranges::find_if(
                recent, [&](auto copy) { return copy.first == index && mesh.vertices[copy.second].normal == normal; });
            index = known != recent.end() ? known->second : copies.emplace_back(index, copy_vertex(mesh, index)).second;
            mesh.vertices[index].normal = normal;
        }
    }
}

// As glTF asks: each triangle's direction of growing u, laid flat on the vertex's normal and weighted by the corner's
// angle, is summed over the triangles that share the vertex and the handedness of their UVs.
void compute_tangents(Mesh& mesh, int uv_set) {
    struct Side {
        glm::vec3 sum{0};
        int vertex = -1;
    };
    std::vector<std::array<Side, 2>> sides(mesh.vertices.size());
    for (glm::uvec3& triangle : mesh.triangles) {
        const Vertex &a = mesh.vertices[triangle.x], &b = mesh.vertices[triangle.y], &c = mesh.vertices[triangle.z];
        const glm::vec2 first = b.uv[uv_set] - a.uv[uv_set], second = c.uv[uv_set] - a.uv[uv_set];
        const float uv_area = first.x * second.y - first.y * second.x;
        if (uv_area == 0) continue;
        const float sign = uv_area < 0 ? -1 : 1;
        const glm::vec3 right = sign * ((b.position - a.position) * second.y - (c.position - a.position) * first.y);
        const std::array<Corner, 3> corners = corners_of(mesh, triangle);
        for (int corner = 0; corner < 3; ++corner) {
            const unsigned index = triangle[corner];
            if (mesh.vertices[index].tangent != glm::vec4(0)) continue;
            const glm::vec3 normal = mesh.vertices[index].normal;
            const auto [face_normal, angle] = corners[corner];
            // v grows downwards, so an unmirrored triangle has a negative area.
            const bool mirrored = sign * glm::dot(face_normal, normal) > 0;
            Side& side = sides[index][mirrored];
            if (side.vertex < 0) side.vertex = sides[index][!mirrored].vertex < 0 ? index : copy_vertex(mesh, index);
            side.sum += angle * unit_or(right - normal * glm::dot(right, normal), glm::vec3(0));
            triangle[corner] = side.vertex;
        }
    }
    for (const auto& pair : sides) {
        for (const bool mirrored : {false, true}) {
            if (pair[mirrored].vertex < 0) continue;
            Vertex& vertex = mesh.vertices[pair[mirrored].vertex];
            vertex.tangent = {unit_or(pair[mirrored].sum, perpendicular_to(vertex.normal)), mirrored ? -1 : 1};
        }
    }
    for (Vertex& vertex : mesh.vertices) {
        if (vertex.tangent == glm::vec4(0)) vertex.tangent = {perpendicular_to(vertex.normal), 1};
    }
}

// A target turns each vertex's normal as it turns the triangles about the vertex.
void compute_morph_normals(const Mesh& mesh, MorphTarget& target) {
    const auto normals_at = [&](float weight) {
        const auto place = [&](unsigned at) {
            return mesh.vertices[at].position + (weight - target.rest_weight) * target.positions[at];
        };
        std::vector<glm::vec3> sums(mesh.vertices.size());
        for (const glm::uvec3 corners : mesh.triangles) {
            const glm::vec3 area = glm::cross(place(corners.y) - place(corners.x), place(corners.z) - place(corners.x));
            for (int corner = 0; corner < 3; ++corner) sums[corners[corner]] += area;
        }
        return sums;
    };
    const std::vector<glm::vec3> before = normals_at(0), after = normals_at(1);
    for (std::size_t at = 0; at < before.size(); ++at) {
        const glm::vec3 own = mesh.vertices[at].normal;
        target.normals.push_back(unit_or(after[at], own) - unit_or(before[at], own));
    }
}

}  // namespace

void repair_mesh(Mesh& mesh, int tangent_uv_set, bool is_faceted) {
    const auto is_lost = [&](unsigned index) {
        const glm::vec3 position = mesh.vertices[index].position;
        return !std::isfinite(position.x + position.y + position.z);
    };
    std::erase_if(mesh.triangles, [&](glm::uvec3 t) { return is_lost(t.x) || is_lost(t.y) || is_lost(t.z); });
    if (mesh.triangles.empty()) {
        mesh = {.name = mesh.name, .material = mesh.material};
        return;
    }
    clean_vertices(mesh);
    join_equal_vertices(mesh);
    if (std::ranges::count(mesh.vertices, glm::vec3(0), &Vertex::normal) > 0) compute_normals(mesh, is_faceted);
    if (std::ranges::count(mesh.vertices, glm::vec4(0), &Vertex::tangent) > 0) compute_tangents(mesh, tangent_uv_set);
    for (MorphTarget& target : mesh.targets) {
        if (target.normals.empty()) compute_morph_normals(mesh, target);
    }
}

}  // namespace lambent
