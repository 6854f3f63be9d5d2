#include "light/sky_map.h"

#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include "base/error.h"
#include "light/environment.h"

namespace lambent {
namespace {

Image even_image(int width, int height, float light) {
    return {width, height, Image::Floats(static_cast<std::size_t>(width) * height, {light, light, light, 1})};
}

std::string refusal_of(const Image& image) {
    try {
        Environment::from_sky(image, "dusk.hdr");
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

TEST(SkyMap, AnEvenSkyGivesItsOwnLightAtAnySize) {
    for (const int height : {1, 7, 48, 301}) {
        const SkyLights lights(read_sky(even_image(2 * height, height, 0.4F), 48, "sky"));
        for (const glm::vec3 normal : fibonacci_directions(9, true))
            EXPECT_NEAR(lights.irradiance(normal).g, 0.4, 2e-3);
    }
}

TEST(SkyMap, OnePixelShinesAsALightFromItsPlace) {
    Image image = even_image(512, 256, 0);
    // A quarter of the way across is -x, and a third of the way down is 30 degrees up. It covers 1.3e-4 steradians.
    std::get<Image::Floats>(image.pixels)[85 * 512 + 128] = {24100, 0, 0, 1};
    const SkyLights lights(read_sky(image, 128, "sky"));
    for (const glm::vec3 normal : fibonacci_directions(20, true))
        EXPECT_NEAR(lights.irradiance(normal).r, std::max(glm::dot(normal, {-0.866F, 0.5F, 0}), 0.F), 0.02);
}

TEST(SkyMap, PixelsThatAreNoLightCountAsBlack) {
    for (const float value : {NAN, INFINITY, -INFINITY, -5.F}) {
        Image image = even_image(4, 2, 1);
        std::get<Image::Floats>(image.pixels)[0] = glm::vec4(value);
        EXPECT_EQ(read_sky(image, 1, "sky").cells, (std::vector{glm::vec3(0.75F), glm::vec3(1)})) << value;
    }
}

TEST(SkyMap, NamesTheFileThatIsNoSky) {
    EXPECT_EQ(refusal_of(even_image(64, 32, 1)), "");
    EXPECT_EQ(refusal_of(even_image(64, 64, 1)), "dusk.hdr: 64x64 is not the shape of an equirectangular sky");
    for (const float value : {0.F, NAN})
        EXPECT_TRUE(refusal_of(even_image(64, 32, value)).starts_with("dusk.hdr: the sky is black"));
}

}  // namespace
}  // namespace lambent
