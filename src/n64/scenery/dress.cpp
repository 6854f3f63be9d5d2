#include "n64/scenery/dress.h"

#include <algorithm>
#include <numeric>

#include "base/parallel.h"
#include "base/pose.h"
#include "n64/object/projector.h"
#include "n64/scenery/tiles.h"
#include "viewer/scenery_format.h"

namespace lambent::n64 {
namespace {

// A triangle of the full model, whose mapping runs on over its whole plane.
class Original {
public:
    Original(const Model& model, const Mesh& mesh, std::size_t triangle)
        : mesh_(&mesh), map_(leading_map(model.materials[mesh.material])), corners_(mesh.triangles[triangle]) {}

    int material() const { return mesh_->material; }
    const Vertex& vertex(int k) const { return mesh_->vertices[corners_[k]]; }
    glm::dvec2 uv(int k) const { return map_ ? vertex(k).uv[map_->uv_set] : glm::vec2(0); }
    glm::vec3 normal() const { return unit_or(glm::cross(side(1), side(2)), {0, 0, 1}); }

    // Of its corners, for a point on or above its plane.
    glm::dvec3 weights_at(glm::dvec3 position) const {
        const glm::dvec3 area = glm::cross(side(1), side(2)), offset = position - glm::dvec3(vertex(0).position);
        const glm::dvec2 two =
            glm::dvec2(glm::dot(glm::cross(offset, side(2)), area), glm::dot(glm::cross(side(1), offset), area)) /
            std::max(glm::dot(area, area), 1e-60);
        return {1 - two.x - two.y, two};
    }
    glm::dvec2 uv_at(glm::dvec3 position) const { return glm::dmat3x2(uv(0), uv(1), uv(2)) * weights_at(position); }

    // The least step that leads to where the texture looks as it does that far away.
    glm::dvec2 wrapped(glm::dvec2 step) const {
        const auto period = [&](int axis) { return map_ && map_->sampler.wrap[axis] == Wrap::mirror ? 2 : 1; };
        const glm::dvec2 periods(period(0), period(1));
        return step - periods * glm::round(step / periods);
    }

private:
    glm::dvec3 side(int k) const { return glm::dvec3(vertex(k).position) - glm::dvec3(vertex(0).position); }

    const Mesh* mesh_;
    const TextureUse* map_;
    glm::uvec3 corners_;
};

// What the model has under one point of a face.
struct Probe {
    glm::vec3 weights;
    Original triangle;
    glm::dvec2 uv;
    glm::vec3 normal, color;
};

struct Outfit {
    Original lead;  // the triangle whose mapping it carries on
    std::array<glm::dvec2, 3> uvs;
    std::array<glm::vec3, 3> normals, colors;
    bool is_exact = false;

    double uv_size() const { return std::max(glm::distance(uvs[0], uvs[1]), glm::distance(uvs[0], uvs[2])); }
    glm::dvec2 miss(const Probe& probe) const {
        return lead.wrapped(probe.uv - glm::dmat3x2(uvs[0], uvs[1], uvs[2]) * glm::dvec3(probe.weights));
    }
    // From 1 for a probe that has just this mapping, to 0.
    double agreement(const Probe& probe) const {
        if (probe.triangle.material() != lead.material()) return 0;
        return std::max(1 - glm::length(miss(probe)) / std::min(0.15 * uv_size() + 1e-3, 0.2), 0.0);
    }
};

class Dresser {
public:
    Dresser(const Shell& shell, const Model& model, std::span<const Mesh> meshes)
        : shell_(shell), model_(model), meshes_(meshes), projector_(model, meshes, shell) {
        for (const Mesh& mesh : meshes) firsts_.push_back(firsts_.back() + mesh.triangles.size());
    }

    Outfit outfit_for(std::size_t index) const {
        const Face& face = shell_.faces[index];
        const auto mesh = std::ranges::upper_bound(firsts_, face.origin) - firsts_.begin() - 1;
        const Original origin(model_, meshes_[mesh], face.origin - firsts_[mesh]);
        if (const std::optional<Outfit> exact = copied(origin, face)) return *exact;

        const std::vector<Probe> probes = probes_under(index);
        const auto score = [&](const Outfit& outfit) {
            // A mapping from a triangle that stands at an angle would be stretched.
            double sum = 8 * std::abs(glm::dot(outfit.lead.normal(), normal_of(face)));
            for (const Probe& probe : probes)
                sum += outfit.agreement(probe) + (probe.triangle.material() == outfit.lead.material() ? 0.5 : 0);
            return sum;
        };
        Outfit best = carried_on(origin, face);
        for (const Probe& probe : probes) {
            const Outfit other = carried_on(probe.triangle, face);
            if (score(other) > score(best)) best = other;
        }
        for (int round = 0; round < 2; ++round) fit(best, probes);
        return best;
    }

private:
    glm::vec3 normal_of(const Face& face) const { return unit_or(shell_.area_vector(face), {0, 0, 1}); }

    // If the face is that very triangle.
    std::optional<Outfit> copied(const Original& triangle, const Face& face) const {
        Outfit outfit{.lead = triangle, .is_exact = true};
        for (int k = 0; k < 3; ++k) {
            const int own = face.is_back ? (3 - k) % 3 : k;
            const Vertex& vertex = triangle.vertex(own);
            if (snapped(vertex.position) != shell_.corner(face, k)) return std::nullopt;
            outfit.uvs[k] = triangle.uv(own);
            outfit.normals[k] = glm::dot(vertex.normal, normal_of(face)) < 0 ? -vertex.normal : vertex.normal;
            outfit.colors[k] = vertex.color;
        }
        return outfit;
    }

    // As if the face were turned flat onto the triangle.
    Outfit carried_on(const Original& triangle, const Face& face) const {
        const glm::vec3 normal = normal_of(face), target = triangle.normal();
        const glm::quat turn(normal, glm::dot(normal, target) < 0 ? -target : target);
        const glm::vec3 centre = (shell_.corner(face, 0) + shell_.corner(face, 1) + shell_.corner(face, 2)) / 3.F;
        Outfit outfit{.lead = triangle};
        for (int k = 0; k < 3; ++k) {
            outfit.uvs[k] = triangle.uv_at(centre + turn * (shell_.corner(face, k) - centre));
            outfit.normals[k] = normal;
            outfit.colors[k] = triangle.vertex(0).color;
        }
        return outfit;
    }

    std::vector<Probe> probes_under(std::size_t index) const {
        constexpr int rows = 6;
        std::vector<Probe> probes;
        for (int i = 0; i < rows; ++i) {
            for (int j = 0; i + j < rows; ++j) {
                const glm::vec3 weights = (glm::vec3(i, j, rows - 1 - i - j) + 1.F / 3) / float{rows};
                const std::optional<ModelPoint> point = projector_.project(index, weights, 0);
                if (!point) continue;
                const Hit& hit = point->hit;
                const Original under(model_, meshes_[hit.mesh], hit.triangle);
                const glm::vec3 color = glm::mat3(under.vertex(0).color, under.vertex(1).color, under.vertex(2).color) *
                                        glm::vec3(1 - hit.u - hit.v, hit.u, hit.v);
                probes.push_back({weights, under, under.uv_at(point->position), point->smooth_normal, color});
            }
        }
        return probes;
    }

    // Least squares, with springs that keep what the probes do not settle.
    static void fit(Outfit& outfit, std::span<const Probe> probes) {
        const glm::dmat3 springs = glm::dmat3(1) - glm::outerProduct(glm::dvec3(0.3), glm::dvec3(1));
        glm::dmat3 uv_products = 0.1 * springs, products = 2.0 * springs, normals(0), colors(0);
        glm::dmat2x3 uvs(0);
        const auto blend = [](const std::array<glm::vec3, 3>& v, glm::vec3 w) {
            return glm::mat3(v[0], v[1], v[2]) * w;
        };
        for (const Probe& probe : probes) {
            const glm::dvec3 w = probe.weights;
            uv_products += glm::outerProduct(outfit.agreement(probe) * w, w);
            uvs += glm::outerProduct(outfit.agreement(probe) * w, outfit.miss(probe));
            // The normal of a bevel that has gone would smear across the face.
            if (glm::dot(probe.normal, blend(outfit.normals, w)) < 0.5) continue;
            products += glm::outerProduct(w, w);
            normals += glm::outerProduct(w, glm::dvec3(probe.normal - blend(outfit.normals, w)));
            colors += glm::outerProduct(w, glm::dvec3(probe.color - blend(outfit.colors, w)));
        }
        for (int k = 0; k < 3; ++k) {
            outfit.uvs[k] += glm::inverse(uv_products)[k] * uvs;
            outfit.normals[k] =
                unit_or(outfit.normals[k] + glm::vec3(glm::inverse(products)[k] * normals), outfit.normals[k]);
            outfit.colors[k] += glm::inverse(products)[k] * colors;
        }
    }

    const Shell& shell_;
    const Model& model_;
    std::span<const Mesh> meshes_;
    Projector projector_;
    std::vector<std::size_t> firsts_{0};  // the number of each mesh's first triangle
};

// Where corners at one point nearly agree, they take the values of the largest face's, so that no seam shows.
void close_seams(const Shell& shell, std::vector<Outfit>& outfits) {
    std::vector<std::size_t> order(outfits.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) {
        return std::pair(outfits[i].is_exact, glm::length(shell.area_vector(shell.faces[i])));
    });
    std::vector<std::vector<std::pair<const Outfit*, int>>> settled(shell.points.size());
    for (const std::size_t index : order) {
        Outfit& own = outfits[index];
        const double reach = std::min(0.1 * own.uv_size(), 0.1);
        for (int k = 0; k < 3; ++k) {
            auto& others = settled[shell.faces[index].corners[k]];
            bool has_uv = own.is_exact, has_normal = own.is_exact;
            for (const auto& [other, j] : others) {
                const glm::dvec2 step = own.lead.wrapped(other->uvs[j] - own.uvs[k]);
                if (!has_uv && other->lead.material() == own.lead.material() && glm::length(step) <= reach) {
                    own.uvs[k] += step;
                    own.colors[k] = other->colors[j];
                    has_uv = true;
                }
                if (!has_normal && glm::dot(other->normals[j], own.normals[k]) > 0.93) {
                    own.normals[k] = other->normals[j];
                    has_normal = true;
                }
            }
            // The hub of a fan has very many, all alike.
            if (others.size() < 32) others.emplace_back(&own, k);
        }
    }
}

Facet facet_in(const Outfit& outfit, const Shell& shell, const Face& face, const SceneMaterial& material) {
    Facet facet{.coat = outfit.lead.material(), .is_back = face.is_back};
    // Whole pairs of repeats make no difference, even to a mirrored texture.
    const glm::dvec2 shift = 8.0 * glm::round(outfit.uvs[0] / 8.0);
    glm::vec4 tangent{0};
    for (int k = 0; k < 3; ++k) {
        FacetCorner& corner = facet.corners[k];
        corner.position = shell.corner(face, k);
        corner.normal = outfit.normals[k];
        if (leading_map(material))
            corner.texel = glm::clamp((outfit.uvs[k] - shift) * double{1 << console::tile_size_log2} - 0.5, -1e9, 1e9);
        if (material.uses_vertex_colors) corner.tint = glm::clamp(outfit.colors[k], 0.F, 1.F);
        tangent += outfit.lead.vertex(k).tangent;
    }
    const glm::vec3 normal = unit_or(facet.blend(&FacetCorner::normal, glm::vec3(1)), outfit.normals[0]),
                    along(tangent);
    const float side = glm::dot(outfit.lead.vertex(0).normal, normal) < 0 ? -1 : 1;
    facet.tangent = side * unit_or(along - glm::dot(along, normal) * normal, perpendicular_to(normal));
    facet.bitangent = (tangent.w < 0 ? -side : side) * glm::cross(normal, facet.tangent);
    return facet;
}

}  // namespace

std::vector<Facet> dress_shell(const Shell& shell, const Model& model, std::span<const Mesh> meshes) {
    const Dresser dresser(shell, model, meshes);
    std::vector<Outfit> outfits(shell.faces.size(), {{model, meshes[0], 0}});
    for_each_index(outfits.size(), [&](std::size_t i) { outfits[i] = dresser.outfit_for(i); });
    close_seams(shell, outfits);
    std::vector<Facet> facets;
    facets.reserve(outfits.size());
    for (std::size_t i = 0; i < outfits.size(); ++i)
        facets.push_back(facet_in(outfits[i], shell, shell.faces[i], model.materials[outfits[i].lead.material()]));
    return facets;
}

}  // namespace lambent::n64
