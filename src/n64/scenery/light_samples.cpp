#include "n64/scenery/light_samples.h"

#include <atomic>

#include "base/parallel.h"
#include "base/pose.h"
#include "n64/object/projector.h"

namespace lambent::n64 {
namespace {

// Fitting averages many samples, so each needs few rays.
constexpr int samples_a_polygon = 50, least_samples = 8, ambient_rays = 12;

// The points of an even, never repeating sequence in the unit square.
glm::vec2 spread_point(std::size_t index) {
    return glm::fract(0.5 + static_cast<double>(index) * glm::dvec2(0.7548776662466927, 0.5698402909980532));
}

// Maps the unit square to directions about the normal, by the cosine.
glm::vec3 direction_about(glm::vec3 normal, glm::vec2 point) {
    const glm::vec3 across = perpendicular_to(normal);
    const float angle = 2 * console::pi * point.y, radius = std::sqrt(point.x);
    return radius * (std::cos(angle) * across + std::sin(angle) * glm::cross(normal, across)) +
           std::sqrt(1 - point.x) * normal;
}

// Palettes take care of them.
std::vector<SceneMaterial> without_normal_maps(std::vector<SceneMaterial> materials) {
    for (SceneMaterial& material : materials) material.normal_map = {};
    return materials;
}

class LightTracer {
public:
    LightTracer(std::span<const SceneMaterial> materials, const std::vector<Mesh>& meshes, const Sky& sky)
        : rays_(materials, meshes), sky_(sky) {
        for (int step = 0; step < console::sun_steps; ++step) suns_[step] = sky.sun_at(step);
    }

    void trace(const SurfacePoint& point, std::size_t seed, LightSample& sample) const {
        const glm::vec3 origin = rays_.lifted(point);
        int backs = 0;
        for (std::size_t i = ambient_rays * seed; i < ambient_rays * (seed + 1); ++i) {
            const glm::vec3 direction = above(point, direction_about(point.smooth_normal, spread_point(i)));
            const glm::vec3 radiance = radiance_along({origin, direction}, 7 * i, backs) / float{ambient_rays};
            const float cosine = glm::dot(direction, point.smooth_normal);
            sample.ambient += radiance;
            sample.lean += luminance(radiance) * (direction - cosine * point.smooth_normal) / std::max(cosine, 0.3F);
        }
        // The ground under a wall is black, and must not darken the ground beside it.
        if (backs >= ambient_rays / 6 && sample.ambient == glm::vec3(0)) sample.area *= 0.01F;
        for (int step = 0; step < console::sun_steps; ++step) {
            sample.sunlit[step] =
                glm::dot(point.face_normal, suns_[step]) > 0 && !rays_.is_blocked({origin, suns_[step]});
        }
    }

private:
    // Lifts a direction that would enter the surface.
    static glm::vec3 above(const SurfacePoint& point, glm::vec3 direction) {
        const float cosine = glm::dot(direction, point.face_normal);
        return cosine > 0.03F ? direction
                              : unit_or(direction + (0.12F - cosine) * point.face_normal, point.face_normal);
    }

    // Counts in `backs` a ray that meets the back of a surface.
    glm::vec3 radiance_along(const Ray& ray, std::size_t seed, int& backs) const {
        const Hit hit = rays_.cast(ray);
        if (!hit) return sky_.radiance_towards(ray.direction);
        SurfacePoint point = rays_.surface_at(hit, 0.05F);
        backs += glm::dot(point.face_normal, ray.direction) > 0 ? 1 : 0;
        point.face_against(ray.direction);
        return point.albedo * arriving_at(point, seed);
    }

    glm::vec3 arriving_at(const SurfacePoint& point, std::size_t seed) const {
        const glm::vec3 origin = rays_.lifted(point),
                        direction = direction_about(point.face_normal, spread_point(seed));
        glm::vec3 light = rays_.is_blocked({origin, direction}) ? glm::vec3(0) : sky_.radiance_towards(direction);
        const float cosine = glm::dot(point.face_normal, suns_[0]);
        if (cosine > 0 && !rays_.is_blocked({origin, suns_[0]})) light += cosine * sky_.sun_color;
        return light;
    }

    RayScene rays_;
    const Sky& sky_;
    std::array<glm::vec3, console::sun_steps> suns_;
};

}  // namespace

std::vector<SampledPolygon> sample_light(const Model& model, std::span<const Polygon> polygons, float error,
                                         const Sky& sky, int budget, const Progress& progress) {
    const LowPoly low_poly = joined_low_poly(polygons, error);
    const Model plain{without_normal_maps(model.materials)};
    const Projector projector(plain, model.meshes, low_poly);
    const LightTracer tracer(plain.materials, model.meshes, sky);
    double whole_area = 0;
    for (const Polygon& polygon : polygons) whole_area += polygon.area();

    std::vector<SampledPolygon> sampled;
    std::vector<std::pair<std::size_t, std::size_t>> places;  // the polygon and the index of each sample
    // A plain shape has few shadows.
    const double count = samples_a_polygon * std::min<double>(budget, 1200 + 8 * static_cast<double>(polygons.size()));
    for (const Polygon& polygon : polygons) {
        const auto own = least_samples + static_cast<std::size_t>(count * polygon.area() / whole_area);
        for (std::size_t i = 0; i < own; ++i) places.emplace_back(sampled.size(), i);
        sampled.push_back({polygon, std::vector<LightSample>(own)});
    }

    std::atomic<std::size_t> done = 0;
    for_each_index(places.size(), [&](std::size_t seed) {
        const auto [face, index] = places[seed];
        const Polygon& polygon = polygons[face];
        LightSample& sample = sampled[face].samples[index];
        const auto own = static_cast<float>(sampled[face].samples.size());
        // Even rings outwards from the first corner, with the golden ratio along each.
        const float out = std::sqrt((static_cast<float>(index) + 0.5F) / own);
        const auto along = static_cast<float>(glm::fract(0.5 + 0.6180339887498949 * static_cast<double>(index)));
        sample.weights = glm::clamp(glm::vec3(1 - out, out * (1 - along), out * along), 1e-4F, 1.F);
        sample.area = polygon.area() / own;

        const glm::vec3 normal = unit_or(polygon.area_vector(), {0, 1, 0});
        const ModelPoint own_point{{polygon.blend(&PolygonCorner::position, sample.weights), normal, normal}};
        tracer.trace(projector.project(face, sample.weights, 0).value_or(own_point), seed, sample);
        if (++done % 1024 == 0)
            progress("baking light", static_cast<double>(done) / static_cast<double>(places.size()));
    });
    return sampled;
}

}  // namespace lambent::n64
