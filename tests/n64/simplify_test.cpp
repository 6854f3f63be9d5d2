#include <gtest/gtest.h>

#include "n64/scenery/dress.h"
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
    const Shell shell = make_shell(model, model.meshes, share_finishes(model, {}, 8), {100});
    ASSERT_LE(shell.faces.size(), 100);
    float area = 0;
    for (const Facet& facet : dress_shell(shell, model, model.meshes)) {
        if (facet.coat != 0) continue;
        area += facet.area() * static_cast<float>(model.radius * model.radius);
        const glm::vec3 middle =
            glm::vec3(model.centre) + facet.blend(&FacetCorner::position, glm::vec3(model.radius / 3));
        EXPECT_NEAR(std::hypot(middle.x, middle.z), 1, 0.01);
        const glm::vec2 uv(8 * std::atan2(middle.x, middle.z) / console::pi, 8 - 4 * middle.y);
        const glm::vec2 gap =
            ((facet.corners[0].texel + facet.corners[1].texel + facet.corners[2].texel) / 3.F + 0.5F) / 64.F - uv;
        EXPECT_LT(64 * glm::length(gap - glm::round(gap)), 1);
    }
    EXPECT_NEAR(area, 4 * console::pi, 0.1);
}

}  // namespace
}  // namespace lambent::n64::test
