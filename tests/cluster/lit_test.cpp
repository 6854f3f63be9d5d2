#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <glm/geometric.hpp>
#include <random>

#include "cluster/kmeans.h"
#include "cluster/lit_palette.h"
#include "light/lighting.h"

namespace lambent {
namespace {

// The quantity that a LitSpace stands for, straight from the lighting model.
double relit_error(const LitPoint& one, const LitPoint& other, LightRange range) {
    const auto directions = fibonacci_directions(64, range == LightRange::sphere);
    Lighting lighting;
    double sum = 0;
    for (const glm::vec3& direction : directions) {
        lighting.lights[0].direction = direction;
        const glm::vec3 first = shade(one.albedo, one.normal, {}, lighting);
        const glm::vec3 second = shade(other.albedo, other.normal, {}, lighting);
        for (int c = 0; c < 3; ++c) sum += std::pow(linear_to_srgb(first[c]) - linear_to_srgb(second[c]), 2);
    }
    return sum / static_cast<double>(directions.size());
}

class RandomTexels {
public:
    explicit RandomTexels(unsigned seed) : random_(seed) {}

    // Each coordinate from -1 to 1.
    glm::vec3 vector() { return {number(), number(), number()}; }

    Texel texel(LightRange range) {
        glm::vec3 normal = glm::normalize(vector());
        if (range == LightRange::hemisphere) normal.z = std::abs(normal.z);
        const glm::vec3 root = 0.5F + 0.5F * vector();
        return {.normal = normal, .albedo = root * root};
    }

    std::vector<Texel> texels(int count, LightRange range) {
        std::vector<Texel> all(count);
        for (Texel& each : all) each = texel(range);
        return all;
    }

private:
    float number() { return (static_cast<float>(random_() % 20'000) + 0.5F) / 10'000 - 1; }

    std::mt19937 random_;
};

LitPoint point_of(const Texel& texel) { return {texel.albedo, texel.normal}; }

class LitClustering : public testing::TestWithParam<LightRange> {
protected:
    const LightRange range = GetParam();
    const LitSpace space{range};
};

INSTANTIATE_TEST_SUITE_P(, LitClustering, testing::Values(LightRange::hemisphere, LightRange::sphere),
                         [](const auto& test) { return test.param == LightRange::sphere ? "Sphere" : "Hemisphere"; });

TEST_P(LitClustering, DistancesFollowTheErrorAfterLighting) {
    RandomTexels random(1);
    // Steps of the normal alone, of the albedo alone, and of both.
    for (const auto& [turn, tint] : {std::pair{0.2F, 0.F}, {0.F, 0.2F}, {0.2F, 0.2F}}) {
        double all_modelled = 0, all_exact = 0;
        for (int pair = 0; pair < 200; ++pair) {
            const LitPoint one = point_of(random.texel(range));
            const LitPoint other{glm::min(one.albedo * (1.F + tint * random.vector()), 1.F),
                                 glm::normalize(one.normal + turn * random.vector())};
            const double exact = relit_error(one, other, range);
            const double modelled = squared_distance(space.feature(one.albedo, one.normal).data(),
                                                     space.feature(other.albedo, other.normal).data(), 6);
            EXPECT_THAT(modelled / exact, testing::AllOf(testing::Gt(0.6), testing::Lt(1.5)));
            all_modelled += modelled;
            all_exact += exact;
        }
        EXPECT_NEAR(all_modelled / all_exact, 1, 0.1);
    }
}

TEST_P(LitClustering, AFeatureLeadsBackToItsPoint) {
    EXPECT_TRUE(rc::check([&](unsigned seed) {
        const Texel texel = RandomTexels(seed).texel(LightRange::sphere);
        const LitPoint back = space.point(space.feature(texel.albedo, texel.normal));
        RC_ASSERT(glm::distance(back.normal, texel.normal) < 1e-3F);
        RC_ASSERT(glm::distance(back.albedo, texel.albedo) < 1e-3F);
    }));
    for (const float z : {1.F, -1.F}) {
        EXPECT_EQ(space.point(space.feature(glm::vec3(1), {0, 0, z})).normal, glm::vec3(0, 0, z));
    }
    const LitPoint black = space.point(space.feature(glm::vec3(0), {1, 0, 0}));
    EXPECT_EQ(black.albedo, glm::vec3(0));
    EXPECT_EQ(black.normal, glm::vec3(0, 0, 1));
}

TEST_P(LitClustering, GreyNeedsNoHue) {
    const auto feature = space.feature(glm::vec3(0.3F), {0.6F, 0, 0.8F});
    const LitPoint back = space.point(std::span(feature).first(LitSpace::dimensions_without_hue));
    EXPECT_LT(glm::distance(back.albedo, glm::vec3(0.3F)), 1e-4F);
    EXPECT_LT(glm::distance(back.normal, {0.6F, 0, 0.8F}), 1e-3F);
}

TEST_P(LitClustering, NoPointNearAFitIsMuchBetter) {
    RandomTexels random(2);
    for (int group = 0; group < 5; ++group) {
        std::vector<Texel> texels(12, random.texel(range));
        std::vector<float> weights;
        for (Texel& texel : texels) {
            texel.normal = glm::normalize(texel.normal + 0.5F * random.vector());
            texel.albedo *= 0.7F + 0.3F * random.vector();
            weights.push_back(1 + random.vector().x);
        }
        const auto error_of = [&](const LitPoint& point) {
            double sum = 0;
            for (std::size_t i = 0; i < texels.size(); ++i)
                sum += weights[i] * relit_error(point_of(texels[i]), point, range);
            return sum;
        };
        const LitPoint fit = space.fit(texels, weights);
        const double error = error_of(fit);
        for (int trial = 0; trial < 20; ++trial) {
            const LitPoint moved{fit.albedo * (1.F + 0.05F * random.vector()),
                                 glm::normalize(fit.normal + 0.05F * random.vector())};
            EXPECT_GT(error_of(moved), 0.98 * error);
        }
    }
}

// The original technique clusters the two maps as one six-channel image.
TEST_P(LitClustering, APaletteBeatsClusteringTheStoredBytes) {
    const auto texels = RandomTexels(3).texels(1500, range);
    std::vector<float> bytes;
    for (const Texel& texel : texels) {
        const auto [albedo, normal] = PaletteEntry::nearest_to(point_of(texel));
        for (const float byte : {albedo.r, albedo.g, albedo.b, normal[0], normal[1], normal[2]}) bytes.push_back(byte);
    }
    const Clusters plain = kmeans({bytes, 6}, 64, {.relocations = 6});
    const LitPalette palette = lit_palette(texels, 64, space);
    ASSERT_EQ(palette.entries.size(), 64);
    double plain_error = 0, error = 0;
    for (std::size_t index = 0; index < texels.size(); ++index) {
        const float* mean = Points{plain.centres, 6}[plain.labels[index]];
        const auto byte = [&](int axis) { return static_cast<std::uint8_t>(std::lround(mean[axis])); };
        const PaletteEntry entry{{byte(0), byte(1), byte(2)}, {byte(3), byte(4), byte(5)}};
        plain_error += relit_error(point_of(texels[index]), entry.point(), range);
        error += relit_error(point_of(texels[index]), palette.entries[palette.indices[index]].point(), range);
    }
    EXPECT_LT(error, 0.97 * plain_error);
    EXPECT_NEAR(palette.error / error, 1, 0.25);
}

TEST_P(LitClustering, FewEnoughColoursAreKeptExactly) {
    EXPECT_TRUE(rc::check([&](unsigned seed) {
        auto colors = RandomTexels(seed).texels(*rc::gen::inRange(1, 17), range);
        std::vector<Texel> texels;
        for (int repeat = 0; repeat < 3; ++repeat) {
            for (const Texel& color : colors) {
                const LitPoint rounded = PaletteEntry::nearest_to(point_of(color)).point();
                texels.push_back({.normal = rounded.normal, .albedo = rounded.albedo});
            }
        }
        const LitPalette palette = lit_palette(texels, 16, space);
        RC_ASSERT(palette.entries.size() == colors.size());
        RC_ASSERT(palette.error == 0);
    }));
}

TEST_P(LitClustering, WeightlessTexelsTakeTheNearestEntry) {
    const std::vector<Texel> texels{{.albedo = {1, 0, 0}}, {.albedo = {0, 0, 1}}, {.albedo = {0, 0.2F, 0.7F}}};
    const std::vector<float> weights{1, 1, 0};
    const LitPalette palette = lit_palette(texels, 16, space, {.weights = weights});
    EXPECT_THAT(palette.indices, testing::ElementsAre(0, 1, 1));
    ASSERT_EQ(palette.entries.size(), 2);
    EXPECT_EQ(palette.entries[1].albedo, (Rgb8{0, 0, 255}));
}

TEST_P(LitClustering, NoTexelsOrNoWeightIsNoFault) {
    EXPECT_TRUE(lit_palette({}, 16, space).entries.empty());
    const std::vector<float> weights(9000, 0);
    const LitPalette palette = lit_palette(RandomTexels(4).texels(9000, range), 16, space, {.weights = weights});
    EXPECT_EQ(palette.entries.size(), 1);
    EXPECT_EQ(palette.indices, std::vector<std::uint8_t>(9000, 0));
}

}  // namespace
}  // namespace lambent
