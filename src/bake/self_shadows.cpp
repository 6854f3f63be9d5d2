#include "bake/self_shadows.h"

#include <algorithm>

#include "base/parallel.h"
#include "light/lighting.h"
#include "light/shadows.h"

namespace lambent {
namespace {

// In pixels. Wider patches take fewer rays, and give shadows coarser edges.
constexpr float patch_side = 2.5F;
// Rays start this many pixels off the surface, so that bumps smaller than a pixel cast nothing.
constexpr float shadow_lift = 0.25F;
constexpr int bundle_side = 4;

const std::vector<glm::vec3>& model_directions(int count) {
    static const std::vector<glm::vec3> directions = fibonacci_directions(count, true);
    return directions;
}

// A cube of space, and the way that the surface faces there.
std::uint64_t patch_key(const ShadowPoint& point, float side) {
    const glm::vec3 size = glm::abs(point.face_normal);
    const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    std::uint64_t key = 2 * axis + (point.face_normal[axis] > 0);
    constexpr int bits = 20;
    constexpr float last = (1 << bits) - 1, middle = (1 << (bits - 1)) + 0.5F;
    const glm::uvec3 cube(glm::clamp(point.origin / side + middle, 0.F, last));
    for (int i = 0; i < 3; ++i) key = key << bits | cube[i];
    return key;
}

}  // namespace

Grid<std::optional<ShadowPoint>> shadow_points(const RayScene& rays, const Camera& camera, const Surface& view) {
    Grid<std::optional<ShadowPoint>> points(view.width, view.height);
    const glm::mat3 to_world = glm::transpose(camera.rotation);
    const glm::vec3 forward = -to_world[2];
    const Window& window = camera.window;
    for_each_index((view.height + bundle_side - 1) / bundle_side, [&](std::size_t band) {
        std::array<glm::vec3, RayScene::bundle> origins{};
        std::array<std::optional<ShadowPoint>*, RayScene::bundle> places{};
        for (int left = 0; left < view.width; left += bundle_side) {
            std::size_t count = 0;
            for (int i = 0; i < RayScene::bundle; ++i) {
                const int x = left + i % bundle_side, y = static_cast<int>(band) * bundle_side + i / bundle_side;
                if (!view.contains(x, y) || !view(x, y).covered()) continue;
                const glm::vec2 offset = 0.5F * glm::vec2(2 * x + 1 - view.width, view.height - 2 * y - 1);
                origins[count] =
                    camera.centre + to_world * glm::vec3(window.middle + window.pixel * offset, window.front);
                places[count++] = &points(x, y);
            }
            if (count == 0) continue;
            const auto hits = rays.cast(std::span(origins).first(count), forward, BackFaces::skip);
            for (std::size_t i = 0; i < count; ++i) {
                if (!hits[i]) continue;
                const Mesh& mesh = rays.meshes()[hits[i].mesh];
                const auto corner = [&](int c) { return mesh.vertices[mesh.triangles[hits[i].triangle][c]].position; };
                const glm::vec3 across = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
                if (glm::dot(across, across) < std::numeric_limits<float>::min()) continue;
                const glm::vec3 normal = glm::normalize(glm::dot(across, forward) > 0 ? -across : across);
                *places[i] = {origins[i] + forward * hits[i].distance + normal * (shadow_lift * window.pixel), normal};
            }
        }
    });
    return points;
}

void SelfShadows::trace_patches(const RayScene& rays, const Camera& camera, std::span<const std::size_t> seen,
                                std::span<const int> wanted) {
    // Each job packs the rays that its patches still lack into bundles.
    constexpr std::size_t each_job = 128;
    for_each_index((seen.size() + each_job - 1) / each_job, [&](std::size_t job) {
        const auto own = seen.subspan(job * each_job, std::min(each_job, seen.size() - job * each_job));
        for (const int d : wanted) {
            const glm::vec3 direction = model_directions(direction_count)[d];
            std::array<glm::vec3, RayScene::bundle> origins{};
            std::array<Patch*, RayScene::bundle> waiting{};
            std::size_t count = 0;
            const auto cast = [&] {
                const unsigned blocked =
                    rays.which_blocked(std::span(origins).first(count), direction, (1U << count) - 1, camera.views);
                for (std::size_t i = 0; i < count; ++i) waiting[i]->blocked[d] = blocked >> i & 1;
                count = 0;
            };
            for (const std::size_t number : own) {
                Patch& patch = patches_[number];
                if (patch.traced[d]) continue;
                patch.traced[d] = true;
                if (!patch.point.faces(direction)) continue;
                origins[count] = patch.point.origin;
                waiting[count++] = &patch;
                if (count == RayScene::bundle) cast();
            }
            cast();
        }
    });
}

void SelfShadows::trace(const RayScene& rays, const Camera& camera, Surface& view) {
    const auto points = shadow_points(rays, camera, view);
    std::vector<std::pair<Texel*, std::size_t>> pixels;
    std::vector<std::size_t> seen;
    std::vector<char> is_seen(patches_.size() + view.cells.size());
    // In bands of eight lines, so that a bundle's rays start close together.
    for (int top = 0; top < view.height; top += 8) {
        for (int x = 0; x < view.width; ++x) {
            for (int y = top; y < std::min(top + 8, view.height); ++y) {
                if (!points(x, y)) continue;
                const auto [number, added] =
                    numbers_.try_emplace(patch_key(*points(x, y), patch_side * camera.window.pixel), patches_.size());
                if (added) patches_.push_back({*points(x, y), {}, {}});
                if (!std::exchange(is_seen[number->second], 1)) seen.push_back(number->second);
                pixels.emplace_back(&view(x, y), number->second);
            }
        }
    }

    const std::vector<glm::vec3>& directions = model_directions(direction_count);
    std::vector<int> wanted;
    for (const glm::vec3 light : shadow_directions()) {
        const glm::vec3 in_world = light * camera.rotation;
        const auto nearest =
            std::ranges::max_element(directions, {}, [&](glm::vec3 other) { return glm::dot(in_world, other); });
        wanted.push_back(static_cast<int>(nearest - directions.begin()));
    }
    trace_patches(rays, camera, seen, wanted);

    std::vector<std::uint32_t> shadows(patches_.size());
    for (const std::size_t number : seen) {
        for (int bit = 0; bit < shadow_direction_count; ++bit)
            shadows[number] |= std::uint32_t{patches_[number].blocked[wanted[bit]]} << bit;
    }
    for (const auto& [texel, number] : pixels) texel->shadows = shadows[number];
}

}  // namespace lambent
