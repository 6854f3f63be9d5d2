#include <gtest/gtest.h>

#include <random>

#include "base/color.h"
#include "base/pose.h"
#include "light/lighting.h"
#include "n64/palette.h"
#include "n64_support/kernels.h"

namespace lambent::n64::test {
namespace {

struct FixedVector {
    std::array<std::int32_t, 3> values;

    explicit FixedVector(glm::vec3 v) : values{fixed(v.x), fixed(v.y), fixed(v.z)} {}
    operator const std::int32_t*() const { return values.data(); }
    static std::int32_t fixed(float value) { return static_cast<std::int32_t>(std::lround(value * LAMBENT_ONE)); }
};

class Shading : public testing::Test {
protected:
    float number(float lowest, float highest) { return lowest + (highest - lowest) * (random_() % 10001) / 10000; }
    glm::vec3 vector(float lowest, float highest) {
        return {number(lowest, highest), number(lowest, highest), number(lowest, highest)};
    }
    glm::vec3 direction() { return unit_or(vector(-1, 1), {0, 0, 1}); }

    std::vector<Entry> entries(int count) {
        std::vector<Entry> list(count);
        for (Entry& entry : list) {
            const glm::vec3 root = glm::clamp(vector(-0.1F, 1.1F), 0.F, 1.F);
            entry = {root * root, direction(), number(0, 1) * direction(), number(0, 1) > 0.2F,
                     glm::vec4(number(0, 1) * direction(), number(-0.5F, 0.5F))};
        }
        return list;
    }

    // The worst and the root mean square error, in five-bit levels, of the library against `expected`.
    glm::vec2 errors(const lambent_lighting& lighting, const std::function<glm::vec3(const Entry&)>& expected) {
        const std::vector<Entry> list = entries(512);
        const Colors colors = shade_on_host(lighting, to_blocks(list, 32));
        float worst = 0, sum = 0;
        for (std::size_t i = 0; i < list.size(); ++i) {
            EXPECT_EQ(colors[i] & 1, list[i].opaque);
            const glm::vec3 linear = glm::min(expected(list[i]), 1.F);
            for (int c = 0; c < 3; ++c) {
                const float error = std::abs((colors[i] >> (11 - 5 * c) & 31) - 31 * linear_to_srgb(linear[c]));
                worst = std::max(worst, error);
                sum += error * error;
            }
        }
        return {worst, std::sqrt(sum / (3 * 512))};
    }

    std::mt19937 random_{1};
};

// Rounding to five bits alone gives a worst error of 0.5 and a root mean square of 0.29.
TEST_F(Shading, SunKernelFollowsTheLightingModel) {
    for (int trial = 0; trial < 30; ++trial) {
        const Lighting model{.lights = {{direction(), vector(0, 1.5F)}}, .ambient = vector(0.08F, 0.5F)};
        lambent_lighting lighting{};
        lambent_set_sun(&lighting, FixedVector(model.ambient), FixedVector(model.lights[0].color),
                        FixedVector(model.lights[0].direction));
        const glm::vec2 error = errors(lighting, [&](const Entry& e) { return shade(e.albedo, e.normal, {}, model); });
        EXPECT_LT(error.x, 1.5F);
        EXPECT_LT(error.y, 0.38F);
    }
}

TEST_F(Shading, HighlightsAndLampsFollowTheLightingModel) {
    for (int trial = 0; trial < 30; ++trial) {
        const glm::vec3 eye = number(2.5F, 10) * direction(), lamp = 1.6F * glm::normalize(direction() + 0.4F * eye);
        const glm::vec3 lamp_color = vector(0, 2);
        const float range = number(1.5F, 3);
        const Lighting model{.lights = {{glm::normalize(direction() + 0.4F * eye), vector(0, 1)}},
                             .ambient = vector(0.02F, 0.3F),
                             .highlight = number(0, 0.5F),
                             .tightness = number(16, 64)};
        lambent_lighting lighting{};
        lambent_set_sun(&lighting, FixedVector(model.ambient), FixedVector(model.lights[0].color),
                        FixedVector(model.lights[0].direction));
        lambent_set_highlight(&lighting, FixedVector(eye), FixedVector::fixed(model.highlight),
                              FixedVector::fixed(model.tightness));
        lambent_add_lamp(&lighting, FixedVector(lamp), FixedVector::fixed(range), FixedVector(lamp_color));
        const glm::vec2 error = errors(lighting, [&](const Entry& entry) {
            Lighting here = model;
            const float nearness = std::max(1 - std::pow(glm::distance(lamp, entry.position) / range, 2.F), 0.F);
            here.lights.push_back({glm::normalize(lamp - entry.position), nearness * nearness * lamp_color});
            return shade(entry.albedo, entry.normal, {}, here, glm::normalize(eye - entry.position));
        });
        EXPECT_LT(error.x, 2);
        EXPECT_LT(error.y, 0.38F);
    }
}

TEST_F(Shading, AHorizonHidesTheSunInBothKernels) {
    for (int trial = 0; trial < 20; ++trial) {
        const Lighting model{.lights = {{direction(), vector(0, 1.5F)}}, .ambient = vector(0.08F, 0.5F)};
        const glm::vec3 sun = model.lights[0].direction;
        lambent_lighting lighting{};
        lambent_set_sun(&lighting, FixedVector(model.ambient), FixedVector(model.lights[0].color), FixedVector(sun));
        lambent_set_shadows(&lighting, 1);
        if (trial % 2 == 1) lambent_add_lamp(&lighting, FixedVector(sun), LAMBENT_ONE, FixedVector(glm::vec3(0)));
        const glm::vec2 error = errors(lighting, [&](const Entry& entry) {
            Lighting here = model;
            here.lights[0].color *= std::clamp(1 + glm::dot(entry.horizon, glm::vec4(sun, 1)) / 0.13F, 0.F, 1.F);
            return shade(entry.albedo, entry.normal, {}, here);
        });
        EXPECT_LT(error.y, 0.42F);
    }
}

TEST_F(Shading, RefusesAFifthLamp) {
    lambent_lighting lighting{};
    const FixedVector one(glm::vec3(1));
    for (int i = 0; i < 5; ++i) EXPECT_EQ(lambent_add_lamp(&lighting, one, LAMBENT_ONE, one), i < 4);
}

TEST_F(Shading, BothKernelsInTheEmulatorEqualTheHost) {
    // More blocks than the RSP holds at once, and lights out of range as well as in it.
    const std::vector<lambent_block> blocks = to_blocks(entries(16 * 19), 19);
    std::vector<lambent_lighting> lightings(24);
    Colors expected;
    for (std::size_t i = 0; i < lightings.size(); ++i) {
        const float most = i % 4 == 1 ? 3 : 1;
        lambent_set_sun(&lightings[i], FixedVector(vector(-0.1F, 0.4F) * most * most), FixedVector(vector(-0.1F, most)),
                        FixedVector(i == 0 ? glm::vec3(0, -1, 0) : direction()));
        lambent_set_shadows(&lightings[i], i % 2);
        if (i >= 10 && i % 3 != 0) {
            lambent_set_highlight(&lightings[i], FixedVector(number(0, 6) * most * direction()),
                                  FixedVector::fixed(number(0, most)), FixedVector::fixed(number(0, 80 * most)));
        }
        for (std::size_t lamp = 0; i >= 12 && lamp < i % 5; ++lamp) {
            lambent_add_lamp(&lightings[i], FixedVector(vector(-1.5F, 1.5F)), FixedVector::fixed(number(0, 3)),
                             FixedVector(vector(0, most)));
        }
        const Colors colors = shade_on_host(lightings[i], blocks);
        expected.insert(expected.end(), colors.begin(), colors.end());
    }
    const KernelTrial trial = shade_in_mame(lightings, blocks);
    EXPECT_EQ(trial.rsp, expected);
    EXPECT_EQ(trial.cpu, expected);
}

}  // namespace
}  // namespace lambent::n64::test
