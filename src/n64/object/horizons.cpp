#include "n64/object/horizons.h"

#include <algorithm>
#include <bit>
#include <glm/matrix.hpp>

#include "light/lighting.h"
#include "n64/palette.h"

namespace lambent::n64 {
namespace {

constexpr auto sharpness = static_cast<float>(LAMBENT_SHADOW_SHARPNESS);

const std::vector<glm::vec3>& view_directions() {
    static const std::vector<glm::vec3> directions = fibonacci_directions(sky_directions, true);
    return directions;
}

// The weight of an entry's texels that face each direction, and of those of them that are in shadow from it.
struct Tally {
    std::array<float, sky_directions> faced{}, blocked{};
};

// Logistic regression, by Newton's method.
glm::vec4 horizon_of(const Tally& tally, glm::vec3 normal) {
    // A firmer pull towards 0 gives softer shadows; without any, a clean division would never settle.
    constexpr float pull = 1e-4F;
    constexpr int rounds = 6;
    const float most = std::ranges::max(tally.faced);
    if (std::ranges::max(tally.blocked) == 0) return glm::vec4(0);
    glm::vec4 plane(0);
    for (int round = 0; round < rounds; ++round) {
        glm::mat4 curvature(pull * sky_directions / 8);
        glm::vec4 slope = -(curvature * plane);
        for (int i = 0; i < sky_directions; ++i) {
            const float weight = tally.faced[i] / most * glm::dot(normal, view_directions()[i]);
            if (weight <= 0) continue;
            const glm::vec4 direction(view_directions()[i], 1);
            const float lit = 1 / (1 + std::exp(-glm::dot(plane, direction)));
            slope += weight * (1 - tally.blocked[i] / tally.faced[i] - lit) * direction;
            curvature += glm::outerProduct(weight * lit * (1 - lit) * direction, direction);
        }
        plane += glm::inverse(curvature) * slope;
    }
    // The kernel's ramp is straight. It is nearest to the logistic curve where it is this wide.
    constexpr float ramp_width = 5;
    plane /= ramp_width * sharpness;
    const glm::vec4 size = glm::abs(plane);
    plane /= std::max({1.F, size.x, size.y, size.z, size.w / (1 - 0.5F / sharpness)});
    plane.w -= 0.5F / sharpness;
    return plane;
}

}  // namespace

std::vector<SkyView> sky_views(const RayScene& occluders, std::span<const SurfacePoint> points,
                               std::span<const int> teams) {
    // A direction that grazes the surface would only find its own triangles.
    constexpr float grazing = 0.15F;
    std::vector<std::size_t> starts;
    for (std::size_t i = 0; i <= points.size(); ++i) {
        if (i == 0 || i == points.size() || teams[i] != teams[i - 1]) starts.push_back(i);
    }
    std::vector<SkyView> views(points.size());
    std::vector<float> cosines(points.size()), hidden(points.size()), whole(points.size());
    std::vector<glm::vec3> origins;
    std::vector<std::size_t> casters;  // the team of each origin
    for (int d = 0; d < sky_directions; ++d) {
        const glm::vec3 direction = view_directions()[d];
        origins.clear();
        casters.clear();
        for (std::size_t team = 0; team + 1 < starts.size(); ++team) {
            const std::size_t turn =
                starts[team] + static_cast<unsigned>(d) % static_cast<unsigned>(starts[team + 1] - starts[team]);
            const SurfacePoint* caster = nullptr;
            for (std::size_t i = starts[team]; i < starts[team + 1]; ++i) {
                cosines[i] = glm::dot(points[i].smooth_normal, direction) - grazing;
                if (cosines[i] <= 0 || glm::dot(points[i].face_normal, direction) <= 0) continue;
                views[i].faced[d] = true;
                whole[i] += cosines[i];
                if (!caster || i == turn) caster = &points[i];
            }
            if (!caster) continue;
            origins.push_back(occluders.lifted(*caster));
            casters.push_back(team);
        }
        for (std::size_t first = 0; first < origins.size(); first += RayScene::bundle) {
            const std::size_t count = std::min<std::size_t>(RayScene::bundle, origins.size() - first);
            unsigned blocked =
                occluders.which_blocked(std::span(origins).subspan(first, count), direction, (1U << count) - 1);
            for (; blocked != 0; blocked &= blocked - 1) {
                const std::size_t team = casters[first + std::countr_zero(blocked)];
                for (std::size_t i = starts[team]; i < starts[team + 1]; ++i) {
                    if (!views[i].faced[d]) continue;
                    views[i].blocked[d] = true;
                    hidden[i] += cosines[i];
                }
            }
        }
    }
    for (std::size_t i = 0; i < views.size(); ++i) views[i].share = whole[i] > 0 ? 1 - hidden[i] / whole[i] : 1;
    return views;
}

std::array<float, shadow_dimensions> shadow_feature(const Texel& texel, const SkyView& view) {
    // What full light adds to white in sRGB, and a little for the detail that four numbers miss. More gives shadows
    // sharper edges, at the cost of colour and relief.
    constexpr float importance = 0.9F;
    glm::vec4 sum(0);
    for (int i = 0; i < sky_directions && view.share < 1; ++i) {
        if (!view.blocked[i]) continue;
        const glm::vec3 direction = view_directions()[i];
        sum += std::sqrt(std::max(glm::dot(texel.normal, direction), 0.F)) * glm::vec4(std::sqrt(3.F) * direction, 1);
    }
    sum *= importance * glm::length(glm::sqrt(texel.albedo)) / sky_directions;
    return {sum.x, sum.y, sum.z, sum.w};
}

float sunshine_over(glm::vec4 horizon, glm::vec3 to_light) {
    return std::clamp(1 + sharpness * glm::dot(horizon, glm::vec4(to_light, 1)), 0.F, 1.F);
}

void fit_horizons(IndexedTexture& texture, std::span<const SkyView> views, std::span<const float> weights) {
    std::vector<Tally> tallies(texture.entries.size());
    for (std::size_t i = 0; i < views.size(); ++i) {
        Tally& tally = tallies[texture.indices.cells[i]];
        for (int d = 0; d < sky_directions && weights[i] > 0; ++d) {
            tally.faced[d] += weights[i] * static_cast<float>(views[i].faced[d]);
            tally.blocked[d] += weights[i] * static_cast<float>(views[i].blocked[d]);
        }
    }
    for (std::size_t i = 0; i < tallies.size(); ++i)
        texture.entries[i].horizon = horizon_of(tallies[i], texture.entries[i].normal);
}

}  // namespace lambent::n64
