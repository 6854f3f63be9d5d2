#include "cluster/lit_space.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <numbers>
#include <numeric>
#include <vector>

#include "base/color.h"
#include "light/lighting.h"

namespace lambent {
namespace {

// Reads a table of evenly spaced steps at a position from 0 to 1. Returns the step below and the way to the next.
std::pair<int, float> between_steps(float position, int steps) {
    const float scaled = position > 0 ? std::min(position, 1.F) * static_cast<float>(steps) : 0;
    const int below = std::min(static_cast<int>(scaled), steps - 1);
    return {below, scaled - static_cast<float>(below)};
}

float blend(float from, float to, float share) { return from + (to - from) * share; }

// The light that reaches a surface at a given cosine, linear.
float arriving_light(float cosine) {
    static const Lighting lighting;
    return shade(glm::vec3(1), {std::sqrt(1 - cosine * cosine), 0, cosine}, {}, lighting).g;
}

// How a white surface looks, in sRGB, under each of many lights.
class WhiteResponse {
public:
    explicit WhiteResponse(LightRange range) : lights_(fibonacci_directions(256, range == LightRange::sphere)) {
        for (int step = 0; step <= steps; ++step) {
            by_cosine_[step] = linear_to_srgb(arriving_light(static_cast<float>(step) / steps));
        }
    }

    float mean(glm::vec3 normal) const {
        return average([&](glm::vec3 light) { return lit(normal, light); });
    }

    // The variance over the lights of the difference between two normals.
    float swing_squared(glm::vec3 one, glm::vec3 other) const {
        const float shift = mean(one) - mean(other);
        return average([&](glm::vec3 light) {
            const float difference = lit(one, light) - lit(other, light) - shift;
            return difference * difference;
        });
    }

private:
    static constexpr int steps = 64;

    float lit(glm::vec3 normal, glm::vec3 light) const {
        const auto [below, share] = between_steps(glm::dot(normal, light), steps);
        return blend(by_cosine_[below], by_cosine_[below + 1], share);
    }

    template <class Function>
    float average(Function of_light) const {
        float sum = 0;
        for (const glm::vec3& light : lights_) sum += of_light(light);
        return sum / static_cast<float>(lights_.size());
    }

    std::vector<glm::vec3> lights_;
    std::array<float, steps + 1> by_cosine_{};
};

}  // namespace

const glm::mat3 LitSpace::grey_and_hues{glm::vec3(0.57735027F), glm::vec3(0.70710678F, 0, -0.70710678F),
                                        glm::vec3(-0.40824829F, 0.81649658F, -0.40824829F)};

LitSpace::LitSpace(LightRange range) {
    tabulate_tones();
    tabulate_tilts(range);
}

// A straight-line fit for each albedo. It is exact wherever sRGB is a power law, which is all but the darkest colours.
void LitSpace::tabulate_tones() {
    constexpr int levels = 9;
    std::array<float, levels> light{}, white{};
    for (int level = 0; level < levels; ++level) {
        light[level] = arriving_light(static_cast<float>(level) / (levels - 1));
        white[level] = linear_to_srgb(light[level]);
    }
    const float white_mean = std::accumulate(white.begin(), white.end(), 0.F) / levels;
    for (int step = 0; step <= tone_steps; ++step) {
        const float albedo = static_cast<float>(step * step) / (tone_steps * tone_steps);
        float mean = 0, covariance = 0, variance = 0;
        for (int level = 0; level < levels; ++level) {
            const float lit = linear_to_srgb(albedo * light[level]), swing = white[level] - white_mean;
            mean += lit / levels;
            covariance += lit * swing;
            variance += swing * swing;
        }
        const float gain = covariance / variance;
        tones_[step] = {mean - gain * white_mean, gain};
    }
}

// The lights are symmetric about z, so the normals map to a surface of revolution. Its width and height are chosen so
// that steps around it and down it are as long as the differences that they make to the lit colour.
void LitSpace::tabulate_tilts(LightRange range) {
    // Distances are matched over this angle, in radians: about that between neighbouring entries of a palette.
    constexpr float reach = 0.15F;
    const float chord = 2 * std::sin(reach / 2);
    const WhiteResponse white(range);
    float zenith_above = 0, radius_above = 0, height = 0;
    for (int step = tilt_steps; step >= 0; --step) {
        const float zenith = std::acos(2 * static_cast<float>(step) / tilt_steps - 1);
        const glm::vec3 normal = direction_at(0, zenith);
        const glm::vec3 ahead = normal * std::cos(reach / 2), aside(0, chord / 2, 0);
        const float width = std::sqrt(white.swing_squared(ahead - aside, ahead + aside)) / chord;

        const float middle = (zenith + zenith_above) / 2, radius = width * normal.x;
        const float descent =
            std::sqrt(white.swing_squared(direction_at(0, middle - reach / 2), direction_at(0, middle + reach / 2))) /
            chord * (zenith - zenith_above);
        const float widening = radius - radius_above;
        // Some drop is kept at every step, so that each normal has a feature of its own.
        height -= std::sqrt(std::max(descent * descent - widening * widening, 0.01F * descent * descent));
        tilts_[step] = {white.mean(normal), width, height};
        zenith_above = zenith, radius_above = radius;
    }
    // Albedo scales the surface about the origin, so that belongs inside it.
    for (Tilt& tilt : tilts_) tilt.height -= height * 0.4F;
}

LitSpace::Tone LitSpace::tone(float albedo) const {
    const auto [below, share] = between_steps(std::sqrt(std::max(albedo, 0.F)), tone_steps);
    const Tone &from = tones_[below], &to = tones_[below + 1];
    return {blend(from.offset, to.offset, share), blend(from.gain, to.gain, share)};
}

LitSpace::Tilt LitSpace::tilt(float z) const {
    const auto [below, share] = between_steps((z + 1) / 2, tilt_steps);
    const Tilt &from = tilts_[below], &to = tilts_[below + 1];
    return {blend(from.mean, to.mean, share), blend(from.width, to.width, share), blend(from.height, to.height, share)};
}

LitSpace::Feature LitSpace::feature(glm::vec3 albedo, glm::vec3 normal) const {
    const Tone red = tone(albedo.r), green = tone(albedo.g), blue = tone(albedo.b);
    const Tilt white = tilt(normal.z);
    const glm::vec3 gains(red.gain, green.gain, blue.gain);
    const glm::vec3 mean = (glm::vec3(red.offset, green.offset, blue.offset) + gains * white.mean) * grey_and_hues;
    const glm::vec3 swing =
        glm::length(gains) * glm::vec3(white.width * normal.x, white.width * normal.y, white.height);
    return {swing.x, swing.y, swing.z, mean.x, mean.y, mean.z};
}

std::vector<float> LitSpace::features(std::span<const Texel> texels) const {
    std::vector<float> all(texels.size() * dimensions);
    for (std::size_t index = 0; index < texels.size(); ++index) {
        std::ranges::copy(feature(texels[index].albedo, texels[index].normal), &all[index * dimensions]);
    }
    return all;
}

float LitSpace::albedo_with_mean(float mean, float white_mean) const {
    const auto mean_of = [&](const Tone& tone) { return tone.offset + tone.gain * white_mean; };
    const auto above = std::ranges::lower_bound(tones_.begin() + 1, tones_.end() - 1, mean, {}, mean_of);
    const float share = std::clamp((mean - mean_of(above[-1])) / (mean_of(above[0]) - mean_of(above[-1])), 0.F, 1.F);
    const float root = (static_cast<float>(above - tones_.begin() - 1) + share) / tone_steps;
    return root * root;
}

// The direction of the swing gives the normal, and the mean colour then gives the albedo.
LitPoint LitSpace::point(std::span<const float> feature) const {
    Feature whole{};
    std::copy_n(feature.begin(), std::min(feature.size(), whole.size()), whole.begin());
    const float radius = std::sqrt(whole[0] * whole[0] + whole[1] * whole[1]), height = whole[2];

    LitPoint point;
    if (radius > 0) {
        // Bisection along a diamond, which unlike z is as fine at the poles as elsewhere.
        float position = 0, across = 1;
        for (int halvings = 1; halvings <= 16; ++halvings) {
            const glm::vec2 turned = glm::normalize(glm::vec2(1 - std::abs(position), position));
            across = turned.x, point.normal.z = turned.y;
            const Tilt white = tilt(turned.y);
            const float step = 1 / static_cast<float>(1 << halvings);
            position += white.height * radius < height * white.width * across ? step : -step;
        }
        point.normal.x = whole[0] / radius * across;
        point.normal.y = whole[1] / radius * across;
    } else if (height < 0) {
        point.normal.z = -1;
    }
    const glm::vec3 mean = grey_and_hues * glm::vec3(whole[3], whole[4], whole[5]);
    const float white_mean = tilt(point.normal.z).mean;
    for (int channel = 0; channel < 3; ++channel) point.albedo[channel] = albedo_with_mean(mean[channel], white_mean);
    return point;
}

LitPoint LitSpace::fit(std::span<const Texel> texels, std::span<const float> weights) const {
    std::array<double, dimensions> sum{};
    double total = 0;
    for (std::size_t index = 0; index < texels.size(); ++index) {
        const double weight = weights.empty() ? 1 : weights[index];
        const Feature own = feature(texels[index].albedo, texels[index].normal);
        for (int axis = 0; axis < dimensions; ++axis) sum[axis] += weight * own[axis];
        total += weight;
    }
    if (total == 0) return {};
    Feature mean{};
    for (int axis = 0; axis < dimensions; ++axis) mean[axis] = static_cast<float>(sum[axis] / total);
    return point(mean);
}

}  // namespace lambent
