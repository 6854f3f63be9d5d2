#include "n64/sky.h"

#include <gtest/gtest.h>

#include "n64/presentation.h"

namespace lambent::n64::test {
namespace {

// An even sky with one bright pixel, a quarter of the way across and a third of the way down.
Image sky_with_sun(float strength) {
    Image::Floats pixels(512 * 256, {0.5F, 0.5F, 1, 1});
    pixels[85 * 512 + 128] = {strength, strength, 0.5F * strength, 1};
    return {512, 256, pixels};
}

TEST(Sky, TakesItsSunFromTheImage) {
    const Sky sky = make_sky(sky_with_sun(50000), {}, {});
    // The middle of the image lies along -z, so a quarter of the way across is -x.
    EXPECT_LT(glm::distance(sky.sun_at(0), glm::vec3(-0.866F, 0.5F, 0)), 0.03F);
    EXPECT_NEAR(sky.sun_color.b / sky.sun_color.r, 0.5, 0.01);
    // The pixel covers 1.3e-4 steradians, and an even sky of 0.5 gives a white surface 0.5.
    EXPECT_NEAR(sky.sun_color.r / sky.radiance(0, 0).r, 50000 * 1.3e-4 / console::pi / 0.5, 0.1);
    EXPECT_LT(luminance(sky.radiance_towards(sky.sun_at(0))), 1.6F * luminance(sky.radiance(0, 0)));
    EXPECT_NEAR(sky.irradiance_facing({0, -1, 0}), luminance(sky.radiance(0, 0)), 0.01);
}

TEST(Sky, StaysFiniteWhateverThePixels) {
    for (const float strength : {std::numeric_limits<float>::max(), -1e30F, 0.F, INFINITY, -INFINITY, NAN}) {
        const Sky sky = make_sky(sky_with_sun(strength), {}, {});
        const float light = luminance(sky.sun_color) + sky.irradiance_facing({0, 1, 0});
        EXPECT_GT(light, 1) << strength;
        EXPECT_LT(light, 2) << strength;
        EXPECT_NEAR(glm::length(sky.sun_at(3)), 1, 1e-3);
    }
}

TEST(Sky, PrefersTheFlagsSunThenTheModels) {
    const SceneLight light{.direction = {0, 0.6F, 0.8F}, .color = {900, 0, 0}};
    const Sky from_model = make_sky(sky_with_sun(50000), {&light, 1}, {});
    EXPECT_LT(glm::distance(from_model.sun_at(0), light.direction), 1e-3F);
    EXPECT_EQ(from_model.sun_color.g, 0);

    const Sky overcast = make_sky(sky_with_sun(0.5F), {&light, 1}, {.n64 = {.sun = glm::vec2(90, 0)}});
    EXPECT_LT(glm::distance(overcast.sun_at(0), glm::vec3(1, 0, 0)), 1e-3F);
    EXPECT_GT(overcast.sun_color.g, 0.5F);
}

}  // namespace
}  // namespace lambent::n64::test
