#include "bake/surface_point.h"

#include <algorithm>

#include "base/color.h"
#include "base/pose.h"

namespace lambent {
namespace {

class TrianglePoint {
public:
    TrianglePoint(const Mesh& mesh, const Hit& hit, float footprint)
        : a_(mesh.vertices[mesh.triangles[hit.triangle].x]),
          b_(mesh.vertices[mesh.triangles[hit.triangle].y]),
          c_(mesh.vertices[mesh.triangles[hit.triangle].z]),
          u_(hit.u),
          v_(hit.v),
          footprint_(footprint) {}

    template <class Value>
    Value blend(Value Vertex::*member) const {
        return (1 - u_ - v_) * (a_.*member) + u_ * (b_.*member) + v_ * (c_.*member);
    }
    glm::vec2 uv(int set) const { return (1 - u_ - v_) * a_.uv[set] + u_ * b_.uv[set] + v_ * c_.uv[set]; }
    glm::vec3 twice_area() const { return glm::cross(b_.position - a_.position, c_.position - a_.position); }

    glm::vec4 sample(const TextureUse& use) const {
        // Maps nearly always share their UVs.
        if (use.uv_set != known_set_ && footprint_ > 0) {
            const glm::vec2 first = b_.uv[use.uv_set] - a_.uv[use.uv_set];
            const glm::vec2 second = c_.uv[use.uv_set] - a_.uv[use.uv_set];
            const float twice_uv_area = std::abs(first.x * second.y - first.y * second.x);
            uv_footprint_ = footprint_ * std::sqrt(twice_uv_area / glm::length(twice_area()));
            known_set_ = use.uv_set;
        }
        return use.texture->sample(uv(use.uv_set), uv_footprint_, use.sampler);
    }

    glm::vec4 color(const SceneMaterial& material) const {
        glm::vec4 product = material.color;
        if (material.uses_vertex_colors) product *= blend(&Vertex::color);
        if (material.color_map) product *= sample(material.color_map);
        if (material.opacity_map) product.a *= sample(material.opacity_map).a;
        return product;
    }

    float alpha(const SceneMaterial& material) const {
        float product = material.color.a * (material.uses_vertex_colors ? blend(&Vertex::color).a : 1);
        for (const TextureUse* use : {&material.color_map, &material.opacity_map}) {
            if (*use) product *= use->texture->alpha_at(uv(use->uv_set), use->sampler);
        }
        return product;
    }

    glm::vec3 from_tangent_space(glm::vec3 local, glm::vec3 normal) const {
        const glm::vec4 stored = blend(&Vertex::tangent);
        const glm::vec3 along(stored);
        const glm::vec3 tangent = unit_or(along - normal * glm::dot(along, normal), glm::vec3(0));
        const glm::vec3 bitangent = glm::cross(normal, tangent) * (stored.w < 0 ? -1.F : 1.F);
        return unit_or(local.x * tangent + local.y * bitangent + local.z * normal, normal);
    }

private:
    const Vertex &a_, &b_, &c_;
    float u_, v_, footprint_;
    mutable int known_set_ = -1;
    mutable float uv_footprint_ = 0;
};

void show_inset(const SceneMaterial& material, const TrianglePoint& at, float moment, SurfacePoint& point) {
    const Subject& inset = *material.inset;
    const std::size_t run = inset.views.size() / inset.rows;
    const Surface& view = inset.views[std::min(static_cast<std::size_t>(moment * run + 1e-3F), run - 1)];
    const glm::vec2 uv = at.uv(1);
    if (!(uv.x >= 0 && uv.x < 1 && uv.y >= 0 && uv.y < 1)) return;
    const Texel& texel = view(static_cast<int>(uv.x * view.width), static_cast<int>(uv.y * view.height));
    if (!texel.covered()) return;
    point.normal = at.from_tangent_space(texel.normal, point.smooth_normal);
    point.albedo = texel.albedo;
    point.material = material.first_inset_material + texel.material;
}

}  // namespace

void SurfacePoint::face_against(glm::vec3 ray_direction) {
    if (glm::dot(face_normal, ray_direction) <= 0) return;
    face_normal = -face_normal;
    smooth_normal = -smooth_normal;
    normal = -normal;
}

[[gnu::flatten]] SurfacePoint surface_at(std::span<const SceneMaterial> materials, const Mesh& mesh, const Hit& hit,
                                         float footprint, float moment) {
    const SceneMaterial& material = materials[mesh.material];
    const TrianglePoint at(mesh, hit, footprint);
    SurfacePoint point{.position = at.blend(&Vertex::position), .material = mesh.material};
    point.face_normal = unit_or(at.twice_area(), {0, 0, 1});
    point.normal = point.smooth_normal = unit_or(at.blend(&Vertex::normal), point.face_normal);
    if (glm::dot(point.face_normal, point.smooth_normal) < 0) point.face_normal = -point.face_normal;
    if (material.normal_map) {
        const glm::vec3 local = 2.F * glm::vec3(at.sample(material.normal_map)) - 1.F;
        const glm::vec3 scale(material.normal_scale, material.normal_scale, 1);
        // A normal that points into the surface is unpainted background.
        if (local.z > -0.5F) point.normal = at.from_tangent_space(local * scale, point.smooth_normal);
    }
    const glm::vec4 color = at.color(material);
    glm::vec3 emission = material.emission;
    if (material.emission_map) {
        emission *= glm::vec3(at.sample(material.emission_map));
        if (luminance(emission) > 0.05F + 0.5F * luminance(color)) point.material = material.glowing_material;
    }
    point.albedo = glm::clamp(glm::vec3(color) + emission, 0.F, 1.F);
    if (material.alpha_mode != AlphaMode::opaque) point.alpha = color.a;
    if (material.inset) show_inset(material, at, moment, point);
    return point;
}

[[gnu::flatten]] bool is_solid_at(const SceneMaterial& material, const Mesh& mesh, const Hit& hit) {
    return material.alpha_mode == AlphaMode::opaque ||
           TrianglePoint(mesh, hit, 0).alpha(material) >= material.alpha_cutoff;
}

bool is_solid_anywhere(const Scene& scene) {
    return std::ranges::any_of(scene.instances, [&](const Instance& instance) {
        const Mesh& mesh = scene.meshes[instance.mesh];
        // More points would find a smaller speck, and take longer to refuse a model that has none.
        const std::size_t points =
            std::max(3 * mesh.triangles.size(), std::max<std::size_t>(65'536 / scene.instances.size(), 64));
        for (std::size_t point = 0; point < points && !mesh.triangles.empty(); ++point) {
            // Roberts's sequence, folded into the triangle.
            glm::vec2 place = glm::fract(0.5 + static_cast<double>(point) * glm::dvec2(0.7548776662, 0.5698402910));
            if (place.x + place.y > 1) place = 1.F - place;
            if (is_solid_at(scene.materials[instance.material], mesh,
                            {0, static_cast<int>(point % mesh.triangles.size()), place.x, place.y}))
                return true;
        }
        return false;
    });
}

}  // namespace lambent
