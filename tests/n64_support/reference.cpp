#include "n64_support/reference.h"

#include <glm/gtc/matrix_transform.hpp>

#include "base/parallel.h"
#include "n64/object/page_texels.h"
#include "system/memory_map.h"

namespace lambent::n64::test {
namespace {

// Turns +z to point this way.
glm::mat3 rotation_to(float azimuth, float elevation) {
    return glm::rotate(glm::rotate(glm::mat4(1), azimuth, {0, 1, 0}), -elevation, {1, 0, 0});
}

Lighting lighting_at(glm::vec3 position, const Staging& staging, const console::Pose& pose) {
    Lighting lighting = staging.lighting;
    lighting.lights[0].direction = rotation_to(pose.light_azimuth - pose.turn, pose.light_elevation)[2];
    for (const console::Lamp& lamp : staging.lamps) {
        const glm::vec3 outwards = rotation_to(lamp.start_angle + pose.lamp_angle - pose.turn, 0)[2];
        const glm::vec3 offset = to_glm(lamp.centre) + lamp.radius * outwards - position;
        const float nearness = std::max(1 - glm::dot(offset, offset) / (lamp.range * lamp.range), 0.F);
        lighting.lights.push_back({glm::normalize(offset), nearness * nearness * to_glm(lamp.color)});
    }
    return lighting;
}

glm::vec3 channels(Rgb8 color) { return glm::vec3(color.r, color.g, color.b) / 255.F; }

}  // namespace

Reference trace_reference(const Compiled& compiled, const console::Pose& pose) {
    using console::screen_height, console::screen_width;
    const Staging& staging = compiled.staging;
    const RayScene rays(compiled.model.materials, compiled.model.meshes);
    const glm::mat3 camera = rotation_to(pose.camera_azimuth - pose.turn, pose.camera_elevation);
    const glm::vec3 eye = to_glm(pose.focus) + pose.distance * camera[2];
    const std::vector<glm::vec3> sky = fibonacci_directions(256, true);

    Reference reference{{screen_width, screen_height, staging.background}, {screen_width, screen_height}};
    for_each_index(screen_height, [&](std::size_t row) {
        const int y = static_cast<int>(row);
        std::vector<SurfacePoint> points;
        std::vector<int> columns;
        for (int x = 0; x < screen_width; ++x) {
            const glm::vec3 direction = camera * glm::vec3(x + 0.5F - screen_width / 2.F,
                                                           screen_height / 2.F - y - 0.5F, -staging.focal_length);
            const Hit hit = rays.cast({eye, direction}, BackFaces::skip);
            if (!hit) continue;
            // The direction is a focal length long, so the hit's distance is the width of a pixel there.
            points.emplace_back(rays.surface_at(hit, hit.distance)).face_against(direction);
            columns.push_back(x);
        }
        const std::vector<float> shares = rays.sky_shares(points, sky);
        for (std::size_t i = 0; i < points.size(); ++i) {
            const SurfacePoint& point = points[i];
            const Finish& finish = compiled.model.materials[point.material].finish;
            const glm::vec3 diffuse = point.albedo * (finish.unlit ? 1 : occlusion_factor(shares[i]));
            reference.picture(columns[i], y) =
                to_rgb8(shade(diffuse, point.normal, finish, lighting_at(point.position, staging, pose),
                              glm::normalize(eye - point.position)));
            reference.covered(columns[i], y) = 1;
        }
    });
    return reference;
}

void PictureError::add(const Reference& expected, const Picture& actual) {
    // MAME leaves out the last few rows.
    for (int y = 0; y < actual.height; ++y) {
        for (int x = 0; x < actual.width; ++x) {
            if (!expected.covered(x, y) && actual(x, y) == expected.picture(x, y)) continue;
            const glm::vec3 difference = channels(actual(x, y)) - channels(expected.picture(x, y));
            color += glm::dot(difference, difference) / 3;
            brightness += luminance(difference) * luminance(difference);
            ++pixels;
        }
    }
}

double PictureError::psnr() const { return -10 * std::log10(color / pixels); }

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

}  // namespace lambent::n64::test
