#include "n64/reference.h"

#include <glm/gtc/matrix_transform.hpp>

#include "base/parallel.h"
#include "formats/memory_map.h"
#include "n64/object/page_texels.h"

namespace lambent::n64 {
namespace {

// Turns +z to point this way.
glm::mat3 rotation_to(float azimuth, float elevation) {
    return glm::rotate(glm::rotate(glm::mat4(1), azimuth, {0, 1, 0}), -elevation, {1, 0, 0});
}

// A scene's sky, sun and single bounce, traced afresh at each pixel.
class Daylight {
public:
    Daylight(const RayScene& rays, const Sky& sky, const Light& sun) : rays_(rays), sky_(sky), sun_(sun) {}

    bool is_sunlit(const SurfacePoint& point) const {
        return glm::dot(point.face_normal, sun_.direction) > 0 &&
               !rays_.is_blocked({rays_.lifted(point), sun_.direction});
    }

    glm::vec3 ambient_at(const SurfacePoint& point, int pixel) const {
        const glm::mat3 turn =
            rotation_to(2.4F * static_cast<float>(pixel % 997), 0.7F * static_cast<float>(pixel % 101));
        glm::vec3 sum{0};
        float weight = 1e-9F;
        for (std::size_t i = 0; i < directions_.size(); ++i) {
            const glm::vec3 direction = turn * directions_[i];
            const float cosine = glm::dot(point.normal, direction);
            if (cosine <= 0 || glm::dot(point.face_normal, direction) <= 0) continue;
            sum += cosine * radiance({rays_.lifted(point), direction}, turn * directions_[37 * i % directions_.size()]);
            weight += cosine;
        }
        return sum / weight;
    }

private:
    // `spread` is any unit vector: added to a normal, it picks a direction by the cosine.
    glm::vec3 radiance(const Ray& ray, glm::vec3 spread) const {
        const Hit hit = rays_.cast(ray);
        if (!hit) return sky_.radiance_towards(ray.direction);
        SurfacePoint point = rays_.surface_at(hit, 0.05F);
        point.face_against(ray.direction);
        const glm::vec3 onwards = glm::normalize(point.face_normal + 0.99F * spread);
        glm::vec3 light =
            rays_.is_blocked({rays_.lifted(point), onwards}) ? glm::vec3(0) : sky_.radiance_towards(onwards);
        if (is_sunlit(point)) light += sun_.color * glm::dot(point.face_normal, sun_.direction);
        return point.albedo * light;
    }

    const RayScene& rays_;
    const Sky& sky_;
    Light sun_;
    std::vector<glm::vec3> directions_ = fibonacci_directions(96, true);
};

// Where the light grazes a smooth surface, its own flat triangles would shadow it in steps.
bool is_in_shadow(const RayScene& rays, const SurfacePoint& point, glm::vec3 to_light) {
    return glm::dot(point.face_normal, to_light) > 0 && rays.is_blocked({rays.lifted(point), to_light});
}

glm::vec3 channels(Rgb8 color) { return glm::vec3(color.r, color.g, color.b) / 255.F; }

}  // namespace

ScreenRays::ScreenRays(const Presentation& presentation, const console::Pose& pose, int step)
    : camera_(rotation_to(pose.camera_azimuth - pose.turn, pose.camera_elevation)),
      eye_(to_glm(pose.focus) + pose.distance * camera_[2]),
      focal_length_(presentation.focal_length),
      step_(step) {}

int ScreenRays::width() const { return console::screen_width / step_; }
int ScreenRays::height() const { return console::screen_height / step_; }

Ray ScreenRays::at(int x, int y) const {
    const glm::vec2 pixel = glm::vec2(step_ * glm::ivec2(x, y) + step_ / 2) + 0.5F;
    return {eye_, camera_ * glm::vec3(pixel.x - console::screen_width / 2.F, console::screen_height / 2.F - pixel.y,
                                      -focal_length_)};
}

Lighting lighting_at(glm::vec3 position, const Presentation& presentation, const console::Pose& pose) {
    Lighting lighting = presentation.lighting;
    lighting.lights[0].direction = rotation_to(pose.light_azimuth - pose.turn, pose.light_elevation)[2];
    for (const console::Lamp& lamp : presentation.lamps) {
        const glm::vec3 outwards = rotation_to(lamp.start_angle + pose.lamp_angle - pose.turn, 0)[2];
        const glm::vec3 offset = to_glm(lamp.centre) + lamp.radius * outwards - position;
        const float nearness = std::max(1 - glm::dot(offset, offset) / (lamp.range * lamp.range), 0.F);
        lighting.lights.push_back({glm::normalize(offset), nearness * nearness * to_glm(lamp.color)});
    }
    return lighting;
}

Reference trace_reference(const Compiled& compiled, const console::Pose& pose) {
    return trace_reference(compiled, RayScene(compiled.model.materials, compiled.model.meshes), pose);
}

Reference trace_reference(const Compiled& compiled, const RayScene& rays, const console::Pose& pose, int step) {
    const Presentation& presentation = compiled.presentation;
    const ScreenRays screen(presentation, pose, step);
    const glm::vec3 eye = screen.at(0, 0).origin;
    const std::vector<glm::vec3> sky = fibonacci_directions(256, true);
    std::optional<Daylight> daylight;
    if (compiled.scenery) daylight.emplace(rays, compiled.scenery->sky, lighting_at({}, presentation, pose).lights[0]);

    Reference reference{{screen.width(), screen.height(), presentation.background.value_or(Rgb8{})},
                        {screen.width(), screen.height()},
                        daylight.has_value()};
    for_each_index(screen.height(), [&](std::size_t row) {
        const int y = static_cast<int>(row);
        std::vector<SurfacePoint> points;
        std::vector<int> columns;
        for (int x = 0; x < screen.width(); ++x) {
            const glm::vec3 direction = screen.at(x, y).direction;
            const Hit hit = rays.cast({eye, direction}, BackFaces::skip);
            if (!hit && daylight && !presentation.background)
                reference.picture(x, y) = to_rgb8(compiled.scenery->sky.radiance_towards(glm::normalize(direction)));
            if (!hit) continue;
            points.emplace_back(rays.surface_at(hit, hit.distance)).face_against(direction);
            columns.push_back(x);
        }
        const std::vector<float> shares = daylight ? std::vector<float>() : rays.sky_shares(points, sky);
        for (std::size_t i = 0; i < points.size(); ++i) {
            const SurfacePoint& point = points[i];
            const Finish& finish = compiled.model.materials[point.material].finish;
            Lighting lighting = lighting_at(point.position, presentation, pose);
            glm::vec3 diffuse = point.albedo;
            if (daylight) {
                lighting.ambient = daylight->ambient_at(point, y * screen.width() + columns[i]);
                if (!daylight->is_sunlit(point)) lighting.lights[0].color = glm::vec3(0);
            } else if (!finish.unlit) {
                diffuse *= occlusion_factor(shares[i]);
                Light& sun = lighting.lights[0];
                if (compiled.object.has_shadows && is_in_shadow(rays, point, sun.direction)) sun.color = glm::vec3(0);
            }
            reference.picture(columns[i], y) =
                to_rgb8(shade(diffuse, point.normal, finish, lighting, glm::normalize(eye - point.position)));
            reference.covered(columns[i], y) = 1;
        }
    });
    return reference;
}

Reference without_outline(Reference reference) {
    const Grid<std::uint8_t> covered = reference.covered;
    for (int y = 0; y < covered.height; ++y) {
        for (int x = 0; x < covered.width; ++x) {
            for (const glm::ivec2 next : {glm::ivec2(x - 1, y), {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
                if (covered.contains(next.x, next.y) && !covered(next.x, next.y)) reference.covered(x, y) = 0;
            }
        }
    }
    return reference;
}

void PictureError::add(const Reference& expected, const Picture& actual) {
    for (int y = 0; y < actual.height; ++y) {
        for (int x = 0; x < actual.width; ++x) {
            const glm::vec3 difference = channels(actual(x, y)) - channels(expected.picture(x, y));
            if (!expected.covered(x, y) && (expected.has_sky || difference == glm::vec3(0))) continue;
            color += glm::dot(difference, difference) / 3;
            brightness += luminance(difference) * luminance(difference);
            ++pixels;
        }
    }
}

double PictureError::psnr() const { return -10 * std::log10(std::max(color / std::max(pixels, 1.0), 1e-7)); }

Picture comparison(const Picture& expected, const Picture& actual) {
    Picture sheet(3 * actual.width, actual.height);
    for (int y = 0; y < actual.height; ++y) {
        for (int x = 0; x < actual.width; ++x) {
            const glm::u8vec3 gap(255.F *
                                  glm::min(3.F * glm::abs(channels(expected(x, y)) - channels(actual(x, y))), 1.F));
            sheet(x, y) = expected(x, y);
            sheet(x + actual.width, y) = actual(x, y);
            sheet(x + 2 * actual.width, y) = {gap.r, gap.g, gap.b};
        }
    }
    return sheet;
}

}  // namespace lambent::n64
