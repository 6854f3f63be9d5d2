#include "n64/scenery/facets.h"

#include <algorithm>

#include "base/parallel.h"
#include "base/pose.h"
#include "n64/object/projector.h"
#include "n64/scenery/tiles.h"
#include "n64/weld.h"
#include "viewer/scenery_format.h"

namespace lambent::n64 {
namespace {

// A triangle of the full model, whose mapping runs on over its whole plane.
class Original {
public:
    Original(const Mesh& mesh, std::size_t triangle) : mesh_(&mesh), corners_(mesh.triangles[triangle]) {}

    int material() const { return mesh_->material; }
    const Vertex& vertex(int k) const { return mesh_->vertices[corners_[k]]; }
    glm::dvec3 area_vector() const { return glm::cross(side(1), side(2)); }

    glm::dvec2 uv_at(glm::dvec3 position, int set) const {
        const glm::dvec3 area = area_vector(), offset = position - glm::dvec3(vertex(0).position);
        const double squared = std::max(glm::dot(area, area), 1e-60);
        const auto uv = [&](int k) { return glm::dvec2(vertex(k).uv[set]); };
        return uv(0) + glm::dot(glm::cross(offset, side(2)), area) / squared * (uv(1) - uv(0)) +
               glm::dot(glm::cross(side(1), offset), area) / squared * (uv(2) - uv(0));
    }

private:
    glm::dvec3 side(int k) const { return glm::dvec3(vertex(k).position) - glm::dvec3(vertex(0).position); }

    const Mesh* mesh_;
    glm::uvec3 corners_;
};

// A triangle of the full model that has a corner at a point of the shell.
struct Wedge {
    Original triangle;
    const Vertex* vertex;
};

std::vector<std::vector<Wedge>> wedges_at_points(const Shell& shell, std::span<const Mesh> meshes) {
    std::vector<glm::vec3> positions = shell.points;
    for (const Mesh& mesh : meshes) {
        for (const Vertex& vertex : mesh.vertices) positions.push_back(snapped(vertex.position));
    }
    const std::vector<unsigned> points = weld(positions);
    std::vector<std::vector<Wedge>> wedges(shell.points.size());
    std::size_t first = shell.points.size();
    for (const Mesh& mesh : meshes) {
        for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
            for (int k = 0; k < 3; ++k) {
                const unsigned point = points[first + mesh.triangles[t][k]];
                if (point < wedges.size()) wedges[point].push_back({{mesh, t}, &mesh.vertices[mesh.triangles[t][k]]});
            }
        }
        first += mesh.vertices.size();
    }
    return wedges;
}

// Dresses a face by carrying on the mapping of one triangle that it touches. Where a corner has coordinates of its own
// that agree, it keeps those, so that neighbours match.
class Outfit {
public:
    Outfit(const Shell& shell, const Face& face, std::span<const std::vector<Wedge>> wedges, const Wedge& lead,
           int uv_set)
        : lead_(lead), normal_(unit_or(shell.area_vector(face), {0, 0, 1})) {
        for (int k = 0; k < 3; ++k) uvs_[k] = lead.triangle.uv_at(shell.corner(face, k), uv_set);
        const double size = std::max(glm::distance(uvs_[0], uvs_[1]), glm::distance(uvs_[0], uvs_[2]));
        const glm::vec3 front = face.is_back ? -normal_ : normal_;
        const double lead_area = glm::length(lead.triangle.area_vector());
        score_ = 3 * glm::dot(glm::vec3(lead.triangle.area_vector() / (lead_area + 1e-30)), front) +
                 std::min(lead_area / glm::length(shell.area_vector(face)), 1.0);
        for (int k = 0; k < 3; ++k) {
            double best = 0;
            for (const Wedge& wedge : wedges[face.corners[k]]) {
                const double gap = glm::distance(glm::dvec2(wedge.vertex->uv[uv_set]), uvs_[k]) / (0.15 * size + 1e-9);
                const double fit = 1 - gap + 0.5 * glm::dot(wedge.vertex->normal, lead.vertex->normal) + 0.5;
                if (wedge.triangle.material() != lead.triangle.material() || gap >= 1 || fit <= best) continue;
                best = fit;
                own_[k] = wedge.vertex;
            }
            if (own_[k]) uvs_[k] = own_[k]->uv[uv_set];
            score_ += best / 4;
        }
    }

    double score() const { return score_; }

    Facet dress(const Shell& shell, const Face& face, const SceneMaterial& material) const {
        const float side = face.is_back ? -1 : 1;
        Facet facet{.coat = face.finish, .is_back = face.is_back};
        // Whole pairs of repeats make no difference, even to a mirrored texture.
        const glm::dvec2 shift = 2.0 * glm::round(uvs_[0] / 2.0);
        bool is_original = true;
        for (int k = 0; k < 3; ++k) {
            is_original &= std::ranges::count(own_, &lead_.triangle.vertex(k)) > 0;
        }
        for (int k = 0; k < 3; ++k) {
            const Vertex& vertex = own_[k] ? *own_[k] : *lead_.vertex;
            FacetCorner& corner = facet.corners[k];
            corner.position = shell.corner(face, k);
            if (leading_map(material)) {
                corner.texel = glm::clamp((uvs_[k] - shift) * double{1 << console::tile_size_log2} - 0.5, -1e9, 1e9);
            }
            // The normal of a bevel that has gone would smear across the face.
            constexpr float smooth_cosine = 0.9F;
            corner.normal =
                is_original || glm::dot(side * vertex.normal, normal_) > smooth_cosine ? side * vertex.normal : normal_;
            if (material.uses_vertex_colors) corner.tint = glm::clamp(glm::vec3(vertex.color), 0.F, 1.F);
        }
        glm::vec4 tangent{0};
        for (int k = 0; k < 3; ++k) tangent += lead_.triangle.vertex(k).tangent;
        const glm::vec3 normal = unit_or(facet.blend(&FacetCorner::normal, glm::vec3(1)), normal_), along(tangent);
        facet.tangent = side * unit_or(along - glm::dot(along, normal) * normal, perpendicular_to(normal));
        facet.bitangent = (tangent.w < 0 ? -side : side) * glm::cross(normal, facet.tangent);
        return facet;
    }

private:
    Wedge lead_;
    glm::vec3 normal_;
    std::array<glm::dvec2, 3> uvs_;
    std::array<const Vertex*, 3> own_{};
    double score_ = 0;
};

}  // namespace

float Facet::texel_span() const {
    const glm::vec2 span = glm::max(corners[0].texel, glm::max(corners[1].texel, corners[2].texel)) -
                           glm::min(corners[0].texel, glm::min(corners[1].texel, corners[2].texel));
    return std::max(span.x, span.y);
}

std::vector<Facet> dress_shell(const Shell& shell, const Model& model, std::span<const Mesh> meshes) {
    const std::vector<std::vector<Wedge>> wedges = wedges_at_points(shell, meshes);
    std::vector<Facet> facets(shell.faces.size());
    for_each_index(facets.size(), [&](std::size_t i) {
        const Face& face = shell.faces[i];
        const SceneMaterial& material = model.materials[face.finish];
        const int uv_set = leading_map(material) ? leading_map(material)->uv_set : 0;
        std::optional<Outfit> best;
        for (int k = 0; k < 3; ++k) {
            // The hub of a fan has very many, all alike.
            constexpr std::size_t most_tries = 32;
            std::size_t tries = 0;
            for (const Wedge& lead : wedges[face.corners[k]]) {
                if (lead.triangle.material() != face.finish || ++tries > most_tries) continue;
                const Outfit outfit(shell, face, wedges, lead, uv_set);
                if (!best || outfit.score() > best->score()) best = outfit;
            }
        }
        facets[i] = best.value().dress(shell, face, material);
    });
    return facets;
}

std::vector<Facet> page_facets(std::span<const Page> pages) {
    std::vector<Facet> facets;
    for (std::size_t page = 0; page < pages.size(); ++page) {
        for (const Triangle& t : pages[page].triangles) {
            facets.push_back({.corners = {{{t[0]}, {t[1]}, {t[2]}}},
                              .coat = pages[page].finish,
                              .group = static_cast<int>(page),
                              .is_page = true});
        }
    }
    const auto normals = corner_normals(joined_shell(facets, 0));
    for (std::size_t i = 0; i < facets.size(); ++i) {
        for (int k = 0; k < 3; ++k) facets[i].corners[k].normal = normals[i][k];
    }
    return facets;
}

Shell joined_shell(std::span<const Facet> facets, float error) {
    Shell shell{.error = error};
    for (const Facet& facet : facets) {
        for (const FacetCorner& corner : facet.corners) shell.points.push_back(corner.position);
    }
    const std::vector<unsigned> points = weld(shell.points);
    for (std::size_t i = 0; i < facets.size(); ++i) {
        shell.faces.push_back(
            {.corners = {points[3 * i], points[3 * i + 1], points[3 * i + 2]}, .is_back = facets[i].is_back});
    }
    return shell;
}

}  // namespace lambent::n64
