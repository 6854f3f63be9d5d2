#include "n64/scenery/attribute_transfer.h"

#include <algorithm>
#include <numeric>

#include "base/parallel.h"
#include "base/pose.h"
#include "formats/scenery.h"
#include "n64/object/projector.h"
#include "n64/scenery/tiles.h"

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

struct Attributes {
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

class AttributeTransfer {
public:
    AttributeTransfer(const LowPoly& low_poly, const Model& model, std::span<const Mesh> meshes)
        : low_poly_(low_poly), model_(model), meshes_(meshes), projector_(model, meshes, low_poly) {
        for (const Mesh& mesh : meshes) firsts_.push_back(firsts_.back() + mesh.triangles.size());
    }

    Attributes attributes_for(std::size_t index) const {
        const Face& face = low_poly_.faces[index];
        const auto mesh = std::ranges::upper_bound(firsts_, face.origin) - firsts_.begin() - 1;
        const Original origin(model_, meshes_[mesh], face.origin - firsts_[mesh]);
        if (const std::optional<Attributes> exact = copied(origin, face)) return *exact;

        const std::vector<Probe> probes = probes_under(index);
        const auto score = [&](const Attributes& attributes) {
            // A mapping from a triangle that stands at an angle would be stretched.
            double sum = 8 * std::abs(glm::dot(attributes.lead.normal(), normal_of(face)));
            for (const Probe& probe : probes)
                sum +=
                    attributes.agreement(probe) + (probe.triangle.material() == attributes.lead.material() ? 0.5 : 0);
            return sum;
        };
        Attributes best = carried_on(origin, face);
        for (const Probe& probe : probes) {
            const Attributes other = carried_on(probe.triangle, face);
            if (score(other) > score(best)) best = other;
        }
        for (int round = 0; round < 2; ++round) fit(best, probes);
        return best;
    }

private:
    glm::vec3 normal_of(const Face& face) const { return unit_or(low_poly_.area_vector(face), {0, 0, 1}); }

    // If the face is that very triangle.
    std::optional<Attributes> copied(const Original& triangle, const Face& face) const {
        Attributes attributes{.lead = triangle, .is_exact = true};
        for (int k = 0; k < 3; ++k) {
            const int own = face.is_back ? (3 - k) % 3 : k;
            const Vertex& vertex = triangle.vertex(own);
            if (snapped(vertex.position) != low_poly_.corner(face, k)) return std::nullopt;
            attributes.uvs[k] = triangle.uv(own);
            attributes.normals[k] = glm::dot(vertex.normal, normal_of(face)) < 0 ? -vertex.normal : vertex.normal;
            attributes.colors[k] = vertex.color;
        }
        return attributes;
    }

    // As if the face were turned flat onto the triangle.
    Attributes carried_on(const Original& triangle, const Face& face) const {
        const glm::vec3 normal = normal_of(face), target = triangle.normal();
        const glm::quat turn(normal, glm::dot(normal, target) < 0 ? -target : target);
        const glm::vec3 centre =
            (low_poly_.corner(face, 0) + low_poly_.corner(face, 1) + low_poly_.corner(face, 2)) / 3.F;
        Attributes attributes{.lead = triangle};
        for (int k = 0; k < 3; ++k) {
            attributes.uvs[k] = triangle.uv_at(centre + turn * (low_poly_.corner(face, k) - centre));
            attributes.normals[k] = normal;
            attributes.colors[k] = triangle.vertex(0).color;
        }
        return attributes;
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
    static void fit(Attributes& attributes, std::span<const Probe> probes) {
        const glm::dmat3 springs = glm::dmat3(1) - glm::outerProduct(glm::dvec3(0.3), glm::dvec3(1));
        glm::dmat3 uv_products = 0.1 * springs, products = 2.0 * springs, normals(0), colors(0);
        glm::dmat2x3 uvs(0);
        const auto blend = [](const std::array<glm::vec3, 3>& v, glm::vec3 w) {
            return glm::mat3(v[0], v[1], v[2]) * w;
        };
        for (const Probe& probe : probes) {
            const glm::dvec3 w = probe.weights;
            uv_products += glm::outerProduct(attributes.agreement(probe) * w, w);
            uvs += glm::outerProduct(attributes.agreement(probe) * w, attributes.miss(probe));
            // The normal of a bevel that has gone would smear across the face.
            if (glm::dot(probe.normal, blend(attributes.normals, w)) < 0.5) continue;
            products += glm::outerProduct(w, w);
            normals += glm::outerProduct(w, glm::dvec3(probe.normal - blend(attributes.normals, w)));
            colors += glm::outerProduct(w, glm::dvec3(probe.color - blend(attributes.colors, w)));
        }
        for (int k = 0; k < 3; ++k) {
            attributes.uvs[k] += glm::inverse(uv_products)[k] * uvs;
            attributes.normals[k] =
                unit_or(attributes.normals[k] + glm::vec3(glm::inverse(products)[k] * normals), attributes.normals[k]);
            attributes.colors[k] += glm::inverse(products)[k] * colors;
        }
    }

    const LowPoly& low_poly_;
    const Model& model_;
    std::span<const Mesh> meshes_;
    Projector projector_;
    std::vector<std::size_t> firsts_{0};  // the number of each mesh's first triangle
};

// Where corners at one point nearly agree, they take the values of the largest face's, so that no seam shows.
void close_seams(const LowPoly& low_poly, std::vector<Attributes>& all_attributes) {
    std::vector<std::size_t> order(all_attributes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) {
        return std::pair(all_attributes[i].is_exact, glm::length(low_poly.area_vector(low_poly.faces[i])));
    });
    std::vector<std::vector<std::pair<const Attributes*, int>>> settled(low_poly.points.size());
    for (const std::size_t index : order) {
        Attributes& own = all_attributes[index];
        const double reach = std::min(0.1 * own.uv_size(), 0.1);
        for (int k = 0; k < 3; ++k) {
            auto& others = settled[low_poly.faces[index].corners[k]];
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

Polygon polygon_in(const Attributes& attributes, const LowPoly& low_poly, const Face& face,
                   const SceneMaterial& material) {
    Polygon polygon{.material = attributes.lead.material(), .is_back = face.is_back};
    // Whole pairs of repeats make no difference, even to a mirrored texture.
    const glm::dvec2 shift = 8.0 * glm::round(attributes.uvs[0] / 8.0);
    glm::vec4 tangent{0};
    for (int k = 0; k < 3; ++k) {
        PolygonCorner& corner = polygon.corners[k];
        corner.position = low_poly.corner(face, k);
        corner.normal = attributes.normals[k];
        if (leading_map(material))
            corner.texel =
                glm::clamp((attributes.uvs[k] - shift) * double{1 << console::tile_size_log2} - 0.5, -1e9, 1e9);
        if (material.uses_vertex_colors) corner.tint = glm::clamp(attributes.colors[k], 0.F, 1.F);
        tangent += attributes.lead.vertex(k).tangent;
    }
    const glm::vec3 normal = unit_or(polygon.blend(&PolygonCorner::normal, glm::vec3(1)), attributes.normals[0]),
                    along(tangent);
    const float side = glm::dot(attributes.lead.vertex(0).normal, normal) < 0 ? -1 : 1;
    polygon.tangent = side * unit_or(along - glm::dot(along, normal) * normal, perpendicular_to(normal));
    polygon.bitangent = (tangent.w < 0 ? -side : side) * glm::cross(normal, polygon.tangent);
    return polygon;
}

}  // namespace

std::vector<Polygon> transfer_attributes(const LowPoly& low_poly, const Model& model, std::span<const Mesh> meshes) {
    const AttributeTransfer transfer(low_poly, model, meshes);
    std::vector<Attributes> all_attributes(low_poly.faces.size(), {{model, meshes[0], 0}});
    for_each_index(all_attributes.size(), [&](std::size_t i) { all_attributes[i] = transfer.attributes_for(i); });
    close_seams(low_poly, all_attributes);
    std::vector<Polygon> polygons;
    polygons.reserve(all_attributes.size());
    for (std::size_t i = 0; i < all_attributes.size(); ++i)
        polygons.push_back(polygon_in(all_attributes[i], low_poly, low_poly.faces[i],
                                      model.materials[all_attributes[i].lead.material()]));
    return polygons;
}

}  // namespace lambent::n64
