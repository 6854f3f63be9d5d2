#include "n64/prediction.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

#include "base/parallel.h"
#include "n64/object/horizons.h"

namespace lambent::n64 {
namespace {

// More views and shorter steps steady the estimate, and every build pays for their rays. A scene's pixel costs more.
constexpr int estimated_views = 4, object_sample_step = 7, scene_sample_step = 13;

Mesh mesh_of_polygons(const std::vector<Polygon>& polygons) {
    Mesh mesh;
    for (const Polygon& polygon : polygons) {
        mesh.triangles.push_back(glm::uvec3(0, 1, 2) + static_cast<unsigned>(mesh.vertices.size()));
        for (const PolygonCorner& corner : polygon.corners) mesh.vertices.push_back({corner.position, corner.normal});
    }
    return mesh;
}

SceneMaterial one_sided_material() {
    SceneMaterial material;
    material.double_sided = false;
    return material;
}

int repeated_texel(int place, int size, bool mirrored) {
    const int period = mirrored ? 2 * size : size, within = (place % period + period) % period;
    return within < size ? within : period - 1 - within;
}

}  // namespace

Predictor::Predictor(const Compiled& compiled)
    : compiled_(&compiled),
      polygons_(compiled.scenery ? compiled.scenery->polygons : page_polygons(compiled.object.pages)),
      one_sided_(one_sided_material()),
      rays_({&one_sided_, 1}, {mesh_of_polygons(polygons_)}) {}

std::optional<glm::vec3> Predictor::color_at(const Ray& ray, const Hit& hit, const console::Pose& pose) const {
    const Polygon& polygon = polygons_[hit.triangle];
    const glm::vec3 weights(1 - hit.u - hit.v, hit.u, hit.v);
    Lighting lighting = lighting_at(polygon.blend(&PolygonCorner::position, weights), compiled_->presentation, pose);
    glm::vec2 texel{0};
    for (int k = 0; k < 3; ++k) texel += weights[k] * polygon.corners[k].texel;

    const Scenery* scenery = compiled_->scenery ? &*compiled_->scenery : nullptr;
    const BakedMaterial* baked = scenery ? &scenery->materials[polygon.material] : nullptr;
    const Finish& finish = baked ? baked->finish : compiled_->object.finishes[polygon.material];
    const IndexedTexture& texture = !baked        ? compiled_->object.pages[polygon.group].texture
                                    : baked->tile ? *baked->tile
                                                  : scenery->pages[polygon.group];
    const std::array<bool, 2> mirrored = baked && baked->tile ? baked->mirrored : std::array{true, true};
    // A tile's smaller levels lie below its first.
    const int rows = baked && baked->tile ? texture.indices.width : texture.indices.height;
    glm::mat3 frame(1);
    if (scenery) {
        float sunshine = 0;
        lighting.ambient = glm::vec3(0);
        for (int k = 0; k < 3; ++k) {
            const BakedLight& light = scenery->lights[polygon.corners[k].light];
            lighting.ambient += weights[k] * light.ambient;
            sunshine += weights[k] * light.sunshine[0];
        }
        lighting.lights[0].color *= srgb_to_linear(std::clamp(sunshine, 0.F, 1.F));
        frame = scenery->groups[polygon.group].frame;
        if (baked->tile && !scenery->is_classic) frame[2] = polygon.blend(&PolygonCorner::normal, weights);
    }

    // The RDP filters colours that are lit already.
    const glm::vec3 tint = polygon.blend(&PolygonCorner::tint, weights), eye = -glm::normalize(ray.direction);
    const glm::vec2 first = glm::floor(texel);
    const glm::vec3 sun_color = lighting.lights[0].color;
    glm::vec4 sum{0};
    for (const glm::vec2 offset : {glm::vec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
        const glm::ivec2 place(first + offset);
        const Entry& entry = texture.entries[texture.indices(
            repeated_texel(place.x, texture.indices.width, mirrored[0]), repeated_texel(place.y, rows, mirrored[1]))];
        if (!entry.opaque) continue;
        lighting.lights[0].color = sun_color * sunshine_over(entry.horizon, lighting.lights[0].direction);
        const Rgb8 lit =
            to_rgb8(shade(tint * entry.albedo, glm::normalize(frame * entry.normal), finish, lighting, eye));
        const glm::vec2 nearness = 1.F - glm::abs(texel - first - offset);
        sum += nearness.x * nearness.y * glm::vec4(lit.r, lit.g, lit.b, 1);
    }
    if (sum.a < 0.5F) return {};
    return glm::vec3(sum) / sum.a;
}

Picture Predictor::picture(const console::Pose& pose, int step) const {
    const Presentation& presentation = compiled_->presentation;
    const ScreenRays screen(presentation, pose, step);
    Picture drawn(screen.width(), screen.height(), presentation.background.value_or(Rgb8{}));
    for_each_index(screen.height(), [&](std::size_t row) {
        for (int x = 0, y = static_cast<int>(row); x < screen.width(); ++x) {
            Ray ray = screen.at(x, y);
            std::optional<glm::vec3> color;
            for (Hit hit; !color && (hit = rays_.cast(ray, BackFaces::skip)); ray.nearest = 1.0001F * hit.distance)
                color = color_at(ray, hit, pose);
            if (color) {
                constexpr float level = 255.F / 31;  // of the frame buffer
                const glm::u8vec3 shown(glm::round(*color / level) * level + 0.5F);
                drawn(x, y) = {shown.r, shown.g, shown.b};
            } else if (compiled_->scenery && !presentation.background) {
                drawn(x, y) = to_rgb8(compiled_->scenery->sky.radiance_towards(glm::normalize(ray.direction)));
            }
        }
    });
    return drawn;
}

console::Pose pose_turned(const Compiled& compiled, float share) {
    const float angle = 2 * std::numbers::pi_v<float> * share;
    console::Pose pose = compiled.presentation.pose;
    pose.moment = -1;  // references and predictions show the model at rest
    if (!compiled.scenery) {
        pose.turn += angle;
        return pose;
    }
    // A scene's camera stands at its focus, so that must go round too.
    pose.camera_azimuth += angle;
    pose.focus = to_console(glm::mat3(glm::rotate(glm::mat4(1), angle, {0, 1, 0})) * to_glm(pose.focus));
    return pose;
}

double estimate_psnr(const Compiled& compiled) {
    const RayScene full(compiled.model.materials, compiled.model.meshes);
    const Predictor predictor(compiled);
    const int step = compiled.scenery ? scene_sample_step : object_sample_step;
    PictureError error;
    for (int view = 0; view < estimated_views; ++view) {
        const console::Pose pose = pose_turned(compiled, static_cast<float>(view) / estimated_views);
        error.add(trace_reference(compiled, full, pose, step), predictor.picture(pose, step));
    }
    return error.psnr();
}

}  // namespace lambent::n64
