#pragma once

#include <array>
#include <cmath>

#include "gbc/engines/shared/color/features.h"

// How a pixel looks under many lights, highlights and shadows included. The loops here run over a fixed number of
// lights without branches, so that the compiler uses vector instructions.
namespace lambent::gbc {

template <std::size_t count>
using ByLight = std::array<float, count>;

// For each channel, the square root of the linear colour, which is close to sRGB. The lighting is the default one.
template <std::size_t count>
using Response = std::array<ByLight<count>, 3>;

template <std::size_t count>
struct SampleLights {
    SampleLights();

    std::array<ByLight<count>, 3> directions, half_vectors;  // by axis
    std::array<std::uint32_t, count> shadow_bits;
    // How the response changes along each of a feature's first three axes. These are orthonormal.
    std::array<ByLight<count>, 3> swings;
};

// Enough to tell pixels apart, and to place a highlight.
constexpr std::size_t lights_for_features = 32, lights_for_entries = 64;

template <std::size_t count>
const SampleLights<count>& sample_lights();

inline float above_zero(float number) { return 0.5F * (number + std::abs(number)); }
inline float up_to_one(float number) { return 1 - above_zero(1 - number); }
// e to the minus this, to within 0.01.
inline float decay(float exponent) {
    float power = above_zero(1 - exponent / 32);
    power *= power, power *= power, power *= power, power *= power;
    return power * power;
}

template <std::size_t count>
float dot_over_lights(const ByLight<count>& a, const ByLight<count>& b) {
    std::array<float, 4> even{}, odd{};
    for (std::size_t i = 0; i < count; i += 8) {
        for (std::size_t lane = 0; lane < 4; ++lane) even[lane] += a[i + lane] * b[i + lane];
        for (std::size_t lane = 0; lane < 4; ++lane) odd[lane] += a[i + 4 + lane] * b[i + 4 + lane];
    }
    for (std::size_t lane = 0; lane < 4; ++lane) even[lane] += odd[lane];
    return (even[0] + even[2]) + (even[1] + even[3]);
}

// The responses of a subject's lit texels.
class Responses {
public:
    static constexpr float ambient = 0.15F, direct = 0.85F;

    Responses(const Subject& subject, const Lighting& lighting, bool has_highlights);

    // If not, albedo and normal say it all.
    bool matter() const { return has_shadows_ || has_highlights_; }
    const Gloss& gloss_of(const Texel& texel) const { return glosses_[texel.material]; }

    // Adds to a texel's feature what its highlight and shadows do to it.
    void add_to_feature(const Texel& texel, Feature& feature) const;
    // The mean of theirs, changed as a feature would be by adding `moved`.
    Response<lights_for_entries> mean(std::span<const Texel* const> texels, const Feature& moved) const;

private:
    template <std::size_t count>
    Response<count> of(const Texel& texel, bool is_plain) const;

    bool has_shadows_, has_highlights_;
    std::vector<Gloss> glosses_;  // by material
};

}  // namespace lambent::gbc
