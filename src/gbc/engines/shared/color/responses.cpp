#include "gbc/engines/shared/color/responses.h"

#include <glm/geometric.hpp>
#include <numeric>

#include "light/shadows.h"

namespace lambent::gbc {

template <std::size_t count>
SampleLights<count>::SampleLights() {
    // The finer set is mirrored, so that it is not the one by which pictures are measured.
    const glm::vec3 mirror(count == shadow_direction_count ? 1 : -1, 1, 1);
    const std::vector<glm::vec3> lights = fibonacci_directions(count);
    for (std::size_t i = 0; i < count; ++i) {
        const glm::vec3 light = lights[i] * mirror, half = glm::normalize(light + glm::vec3(0, 0, 1));
        for (int axis = 0; axis < 3; ++axis)
            std::tie(directions[axis][i], half_vectors[axis][i]) = std::pair(light[axis], half[axis]);
        shadow_bits[i] = shadow_bit(light);
    }
    swings = directions;
    for (ByLight<count>& swing : swings) {
        const float mean = std::accumulate(swing.begin(), swing.end(), 0.F) / count;
        for (float& value : swing) value -= mean;
        const float length = std::sqrt(3 * dot_over_lights(swing, swing) / count);
        for (float& value : swing) value /= length;
    }
}

template <std::size_t count>
const SampleLights<count>& sample_lights() {
    static const SampleLights<count> lights;
    return lights;
}
template const SampleLights<lights_for_entries>& sample_lights();

Responses::Responses(const Subject& subject, const Lighting& lighting, bool has_highlights)
    : has_shadows_(subject.has_shadows), has_highlights_(has_highlights) {
    for (const Material& material : subject.materials)
        glosses_.push_back(
            {has_highlights ? lighting.strength_on(material.finish) : 0, lighting.tightness_on(material.finish)});
}

// A plain response has neither highlight nor shadows.
template <std::size_t count>
Response<count> Responses::of(const Texel& texel, bool is_plain) const {
    const SampleLights<count>& lights = sample_lights<count>();
    const glm::vec3 normal = texel.normal;
    const auto cosine = [&](const std::array<ByLight<count>, 3>& to, std::size_t i) {
        return above_zero(normal.x * to[0][i] + normal.y * to[1][i] + normal.z * to[2][i]);
    };
    const std::uint32_t shadows = has_shadows_ && !is_plain ? texel.shadows : 0;
    const float around = ambient * texel.occlusion, facing = has_shadows_ && !is_plain ? 1 : texel.occlusion;
    ByLight<count> reaching, arriving, reflected{};
    for (std::size_t i = 0; i < count; ++i) reaching[i] = shadows & lights.shadow_bits[i] ? 0 : direct;
    for (std::size_t i = 0; i < count; ++i) arriving[i] = around + facing * reaching[i] * cosine(lights.directions, i);
    if (const Gloss gloss = gloss_of(texel); gloss.strength > 0 && !is_plain) {
        for (std::size_t i = 0; i < count; ++i) {
            // The fraction is close to the cosine's logarithm.
            const float half = cosine(lights.half_vectors, i);
            reflected[i] = reaching[i] * gloss.strength * decay(gloss.tightness * 2 * (1 - half) / (1 + half));
        }
    }
    Response<count> response;
    for (int channel = 0; channel < 3; ++channel) {
        const float albedo = texel.albedo[channel];
        for (std::size_t i = 0; i < count; ++i)
            response[channel][i] = std::sqrt(std::abs(up_to_one(albedo * arriving[i] + reflected[i])));
    }
    return response;
}

void Responses::add_to_feature(const Texel& texel, Feature& feature) const {
    if (gloss_of(texel).strength == 0 && texel.shadows == 0 && texel.occlusion == 1) return;
    constexpr std::size_t count = lights_for_features;
    const Response<count> whole = of<count>(texel, false), plain = of<count>(texel, true);
    ByLight<count> even, change, grey{};
    even.fill(1.F / count);
    glm::vec3 mean;
    for (int channel = 0; channel < 3; ++channel) {
        for (std::size_t i = 0; i < count; ++i) grey[i] += change[i] = whole[channel][i] - plain[channel][i];
        mean[channel] = dot_over_lights(change, even);
    }
    mean = mean * LitSpace::grey_and_hues;
    feature = unstressed(feature);
    for (int axis = 0; axis < 3; ++axis) {
        feature[axis] += dot_over_lights(grey, sample_lights<count>().swings[axis]) / count;
        feature[first_color_axis + axis] += mean[axis];
    }
    feature = stressed(feature);
}

Response<lights_for_entries> Responses::mean(std::span<const Texel* const> texels, const Feature& moved) const {
    const Feature shift = unstressed(moved);
    constexpr std::size_t count = lights_for_entries;
    const auto& swings = sample_lights<count>().swings;
    const glm::vec3 color = LitSpace::grey_and_hues * glm::vec3(shift[first_color_axis], shift[first_color_axis + 1],
                                                                shift[first_color_axis + 2]);
    Response<count> sum;
    for (int channel = 0; channel < 3; ++channel) {
        for (std::size_t i = 0; i < count; ++i)
            sum[channel][i] =
                color[channel] + shift[0] * swings[0][i] + shift[1] * swings[1][i] + shift[2] * swings[2][i];
    }
    const float share = 1 / static_cast<float>(texels.size());
    for (const Texel* texel : texels) {
        const Response<count> own = of<count>(*texel, false);
        for (int channel = 0; channel < 3; ++channel) {
            for (std::size_t i = 0; i < count; ++i) sum[channel][i] += share * own[channel][i];
        }
    }
    return sum;
}

}  // namespace lambent::gbc
