#include <gtest/gtest.h>

#include "n64/scenery/attribute_transfer.h"
#include "n64_support/scenes.h"

namespace lambent::n64::test {
namespace {

// A tiled tower of radius 1, on which 600 small stones have nearly all the triangles.
Model stony_tower() {
    Scene scene = tiled_cylinder();
    for (int i = 0; i < 600; ++i) {
        const glm::vec3 place = to_glm(console::direction_from(2.4F * static_cast<float>(i), 0));
        add_part(scene, sphere_mesh(1.02F * place + glm::vec3(0, 0.1F + 0.003F * static_cast<float>(i), 0), 0.006F, 6));
        scene.instances.back().material = 1;
    }
    return make_model(scene);
}

TEST(Simplify, KeepsWhatIsLargeAndItsTexture) {
    const Model model = stony_tower();
    const LowPoly low_poly = make_low_poly(model, model.meshes, share_finishes(model, {}, 8), {100});
    ASSERT_LE(low_poly.faces.size(), 100);
    float area = 0;
    for (const Polygon& polygon : transfer_attributes(low_poly, model, model.meshes)) {
        if (polygon.material != 0) continue;
        area += polygon.area() * static_cast<float>(model.radius * model.radius);
        const glm::vec3 middle =
            glm::vec3(model.centre) + polygon.blend(&PolygonCorner::position, glm::vec3(model.radius / 3));
        EXPECT_NEAR(std::hypot(middle.x, middle.z), 1, 0.01);
        const glm::vec2 uv(8 * std::atan2(middle.x, middle.z) / console::pi, 8 - 4 * middle.y);
        const glm::vec2 gap =
            ((polygon.corners[0].texel + polygon.corners[1].texel + polygon.corners[2].texel) / 3.F + 0.5F) / 64.F - uv;
        EXPECT_LT(64 * glm::length(gap - glm::round(gap)), 1);
    }
    EXPECT_NEAR(area, 4 * console::pi, 0.1);
}

}  // namespace
}  // namespace lambent::n64::test
