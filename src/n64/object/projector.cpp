#include "n64/object/projector.h"

#include <algorithm>

#include "base/pose.h"

namespace lambent::n64 {
namespace {

// Rays must stop at holes too, to learn that they are holes.
std::vector<SceneMaterial> without_holes(std::vector<SceneMaterial> materials) {
    for (SceneMaterial& material : materials) material.alpha_mode = AlphaMode::opaque;
    return materials;
}

}  // namespace

std::vector<std::array<glm::vec3, 3>> corner_normals(const LowPoly& low_poly) {
    constexpr float crease_cosine = 0.5F;
    std::vector<std::vector<glm::vec3>> around(low_poly.points.size());
    for (const Face& face : low_poly.faces) {
        for (int k = 0; k < 3; ++k) around[face.corners[k]].push_back(low_poly.area_vector(face));
    }
    std::vector<std::array<glm::vec3, 3>> normals;
    for (const Face& face : low_poly.faces) {
        const glm::vec3 own = unit_or(low_poly.area_vector(face), {0, 0, 1});
        auto& corners = normals.emplace_back();
        for (int k = 0; k < 3; ++k) {
            glm::vec3 sum{0};
            for (const glm::vec3& other : around[face.corners[k]]) {
                if (glm::dot(other, own) > crease_cosine * glm::length(other)) sum += other;
            }
            corners[k] = unit_or(sum, own);
        }
    }
    return normals;
}

Projector::Projector(const Model& model, std::span<const Mesh> meshes, const LowPoly& low_poly)
    : model_(model),
      low_poly_(low_poly),
      solid_materials_(without_holes(model.materials)),
      model_rays_(solid_materials_, {meshes.begin(), meshes.end()}),
      low_poly_rays_(solid_materials_, {low_poly.to_mesh()}),
      normals_(corner_normals(low_poly)) {}

void Projector::follow_low_poly() {
    low_poly_rays_.replace_meshes({low_poly_.to_mesh()});
    normals_ = corner_normals(low_poly_);
}

// Prefers the first surface that shows the wanted side; a thin part's other side may lie nearer.
std::optional<ModelPoint> Projector::first_along(Ray ray, bool is_back, float footprint) const {
    std::optional<ModelPoint> found;
    for (int layer = 0; layer < 4; ++layer) {
        const Hit hit = model_rays_.cast(ray, BackFaces::skip);
        if (!hit) break;
        const Mesh& mesh = model_rays_.meshes()[hit.mesh];
        ModelPoint point{surface_at(model_.materials, mesh, hit, footprint), hit};
        const SceneMaterial& material = model_.materials[mesh.material];
        point.alpha = material.alpha_mode == AlphaMode::opaque || point.alpha >= material.alpha_cutoff ? 1 : 0;
        const bool shows_back = glm::dot(point.face_normal, ray.direction) > 0;
        point.face_against(ray.direction);
        if (shows_back == is_back) return point;
        if (!found) found = point;
        ray.nearest = hit.distance + 1e-5F;
    }
    return found;
}

std::optional<ModelPoint> Projector::project(std::size_t face_index, glm::vec3 weights, float footprint) const {
    const Face& face = low_poly_.faces[face_index];
    const glm::vec3 inner = glm::max(weights, 0.F);
    const bool is_beyond = inner != weights;
    glm::vec3 position{0}, normal{0};
    for (int k = 0; k < 3; ++k) {
        position += weights[k] * low_poly_.corner(face, k);
        normal += inner[k] * normals_[face_index][k];
    }
    normal = unit_or(normal, normals_[face_index][0]);

    // Start outside the details that the low-poly mesh lost, but short of any other part that it kept.
    constexpr float slack = 2e-4F;
    const float reach = 2 * low_poly_.error + slack + (is_beyond ? footprint : 0);
    const Hit other = low_poly_rays_.cast({position, normal, slack, 2 * reach});
    const float height = other ? 0.5F * other.distance : reach;
    std::optional<ModelPoint> point =
        first_along({position + height * normal, -normal, 0, height + reach}, face.is_back, footprint);
    if (is_beyond) {
        constexpr float smooth_cosine = 0.6F;
        return point && glm::dot(point->smooth_normal, normal) > smooth_cosine ? point : std::nullopt;
    }
    if (point) return point;
    return first_along({position + reach * normal, -normal, 0, 5 * reach}, face.is_back, footprint);
}

}  // namespace lambent::n64
