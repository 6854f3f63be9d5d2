#include "n64/scenery/light_samples.h"

#include <algorithm>
#include <atomic>

#include "base/parallel.h"
#include "base/pose.h"
#include "n64/object/projector.h"
#include "n64/palette.h"

namespace lambent::n64 {
namespace {

// Fitting averages many samples, so each needs few rays.
constexpr int samples_a_polygon = 32, least_samples = 8, ambient_rays = 6;

// The points of an even, never repeating sequence in the unit square.
glm::vec2 spread_point(std::size_t index) {
    return glm::fract(0.5 + static_cast<double>(index) * glm::dvec2(0.7548776662466927, 0.5698402909980532));
}

// An even sequence of directions about +z, by the cosine. Its length is prime, so no stride through it falls into step.
std::vector<glm::vec3> spread_directions() {
    std::vector<glm::vec3> directions(4093);
    for (std::size_t i = 0; i < directions.size(); ++i) {
        const glm::vec2 point = spread_point(i);
        const float angle = 2 * console::pi * point.y;
        directions[i] = {std::sqrt(point.x) * glm::vec2(std::cos(angle), std::sin(angle)), std::sqrt(1 - point.x)};
    }
    return directions;
}

glm::mat3 frame_about(glm::vec3 normal) {
    const glm::vec3 across = perpendicular_to(normal);
    return {across, glm::cross(normal, across), normal};
}

// The sky on the faces of an octahedron, where finding a direction takes no angles.
class QuickSky {
public:
    explicit QuickSky(const Sky& sky) {
        for (int y = 0; y < 2 * side; ++y) {
            for (int x = 0; x < side; ++x) {
                const glm::vec2 turned = (glm::vec2(x, y % side) + 0.5F) / float{side} - 0.5F;
                const glm::vec2 level(turned.x + turned.y, turned.x - turned.y);
                const float height = (y < side ? 1.F : -1.F) * (1 - std::abs(level.x) - std::abs(level.y));
                cells_(x, y) = sky.radiance_towards(glm::normalize(glm::vec3(level.x, height, level.y)));
            }
        }
    }

    glm::vec3 towards(glm::vec3 v) const {
        const glm::vec2 turned = glm::vec2(v.x + v.z, v.x - v.z) / (std::abs(v.x) + std::abs(v.y) + std::abs(v.z));
        const glm::ivec2 cell = glm::min(glm::ivec2((turned + 1.F) * (side / 2.F)), side - 1);
        return cells_(cell.x, cell.y + (v.y < 0 ? side : 0));
    }

private:
    static constexpr int side = 64;
    Grid<glm::vec3> cells_{side, 2 * side};
};

// Palettes carry the relief, so vertices get the light of the smooth surface.
std::vector<SceneMaterial> without_normal_maps(std::vector<SceneMaterial> materials) {
    for (SceneMaterial& material : materials) material.normal_map = {};
    return materials;
}

class LightTracer {
public:
    LightTracer(std::span<const SceneMaterial> materials, const std::vector<Mesh>& meshes, const Sky& sky)
        : rays_(materials, meshes), sky_(sky), sun_color_(sky.sun_color) {
        for (int step = 0; step < console::sun_steps; ++step) suns_[step] = sky.sun_at(step);
    }

    void trace_ambient(const SurfacePoint& point, std::size_t seed, LightSample& sample) const {
        const glm::vec3 origin = rays_.lifted(point);
        const glm::mat3 frame = frame_about(point.smooth_normal);
        int backs = 0;
        for (std::size_t i = ambient_rays * seed; i < ambient_rays * (seed + 1); ++i) {
            const glm::vec3 direction = above(point, frame * directions_[i % directions_.size()]);
            const glm::vec3 radiance = radiance_along({origin, direction}, 7 * i, backs) / float{ambient_rays};
            const float cosine = glm::dot(direction, point.smooth_normal);
            sample.ambient += radiance;
            sample.lean += luminance(radiance) * (direction - cosine * point.smooth_normal) / std::max(cosine, 0.3F);
        }
        // The ground under a wall is black, and must not darken the ground beside it.
        if (backs >= ambient_rays / 6 && sample.ambient == glm::vec3(0)) sample.area *= 0.01F;
        for (int c = 0; c < 3; ++c) sample.encoded[c] = encoded_light(sample.ambient[c]);
    }

    // For up to a bundle of points, which should lie close together.
    std::array<std::bitset<console::sun_steps>, RayScene::bundle> sunlit(std::span<const SurfacePoint> points) const {
        std::array<std::bitset<console::sun_steps>, RayScene::bundle> lit{};
        std::array<glm::vec3, RayScene::bundle> origins{};
        for (std::size_t i = 0; i < points.size(); ++i) origins[i] = rays_.lifted(points[i]);
        for (int step = 0; step < console::sun_steps; ++step) {
            unsigned facing = 0;
            for (std::size_t i = 0; i < points.size(); ++i)
                facing |= glm::dot(points[i].face_normal, suns_[step]) > 0 ? 1U << i : 0;
            if (facing == 0) continue;
            const unsigned open = facing & ~rays_.which_blocked(origins, suns_[step], facing);
            for (std::size_t i = 0; i < points.size(); ++i) lit[i][step] = (open >> i & 1) != 0;
        }
        return lit;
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
        if (!hit) return sky_.towards(ray.direction);
        SurfacePoint point = rays_.surface_at(hit, 0.05F);
        backs += glm::dot(point.face_normal, ray.direction) > 0 ? 1 : 0;
        point.face_against(ray.direction);
        return point.albedo * arriving_at(point, seed);
    }

    glm::vec3 arriving_at(const SurfacePoint& point, std::size_t seed) const {
        const glm::vec3 origin = rays_.lifted(point),
                        direction = frame_about(point.face_normal) * directions_[seed % directions_.size()];
        glm::vec3 light = rays_.is_blocked({origin, direction}) ? glm::vec3(0) : sky_.towards(direction);
        const float cosine = glm::dot(point.face_normal, suns_[0]);
        if (cosine > 0 && !rays_.is_blocked({origin, suns_[0]})) light += cosine * sun_color_;
        return light;
    }

    RayScene rays_;
    QuickSky sky_;
    glm::vec3 sun_color_;
    std::vector<glm::vec3> directions_ = spread_directions();
    std::array<glm::vec3, console::sun_steps> suns_;
};

// Even rings outwards from the first corner, with the golden ratio along each.
std::vector<LightSample> spread_samples(const Polygon& polygon, std::size_t count) {
    std::vector<LightSample> samples(count, {.area = polygon.area() / static_cast<float>(count)});
    for (std::size_t i = 0; i < count; ++i) {
        const float out = std::sqrt((static_cast<float>(i) + 0.5F) / static_cast<float>(count));
        const auto along = static_cast<float>(glm::fract(0.5 + 0.6180339887498949 * static_cast<double>(i)));
        samples[i].weights = glm::clamp(glm::vec3(1 - out, out * (1 - along), out * along), 1e-4F, 1.F);
    }
    return samples;
}

// A bundle's worth of a polygon's samples.
struct SampleRun {
    std::size_t polygon, first, seed;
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
    std::vector<SampleRun> runs;
    // A plain shape has few shadows. A small budget still needs samples on both sides of each wall.
    constexpr int least_budget = 400;
    const double count =
        samples_a_polygon * std::clamp<double>(budget, least_budget, 1200 + 8 * static_cast<double>(polygons.size()));
    std::size_t seed = 0;
    for (const Polygon& polygon : polygons) {
        const auto own = least_samples + static_cast<std::size_t>(count * polygon.area() / whole_area);
        for (std::size_t i = 0; i < own; i += RayScene::bundle) runs.push_back({sampled.size(), i, seed + i});
        sampled.push_back({polygon, spread_samples(polygon, own)});
        seed += own;
    }

    std::atomic<std::size_t> done = 0;
    for_each_index(runs.size(), [&](std::size_t number) {
        const SampleRun& run = runs[number];
        const Polygon& polygon = polygons[run.polygon];
        const std::span<LightSample> samples = std::span(sampled[run.polygon].samples).subspan(run.first);
        const glm::vec3 normal = unit_or(polygon.area_vector(), {0, 1, 0});
        std::vector<SurfacePoint> points(std::min<std::size_t>(samples.size(), RayScene::bundle));
        for (std::size_t i = 0; i < points.size(); ++i) {
            const ModelPoint own_point{{polygon.blend(&PolygonCorner::position, samples[i].weights), normal, normal}};
            points[i] = projector.project(run.polygon, samples[i].weights, 0).value_or(own_point);
            tracer.trace_ambient(points[i], run.seed + i, samples[i]);
        }
        const auto sunlit = tracer.sunlit(points);
        for (std::size_t i = 0; i < points.size(); ++i) samples[i].sunlit = sunlit[i];
        if (++done % 64 == 0) progress("baking light", static_cast<double>(done) / static_cast<double>(runs.size()));
    });
    return sampled;
}

}  // namespace lambent::n64
