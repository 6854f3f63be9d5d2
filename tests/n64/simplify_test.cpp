#include <gtest/gtest.h>

#include <algorithm>

#include "base/pose.h"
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

// A ball, from which ropes of many thicknesses rise. Each has a bead half-way up.
TEST(Simplify, ARopeAndItsBeadSurviveWholeOrGoWhole) {
    constexpr int ropes = 12;
    const auto x_of = [](int rope) { return 0.1F * static_cast<float>(rope) - 0.55F; };
    Scene scene;
    add_part(scene, sphere_mesh({0, -0.5F, 0}, 0.5F, 40));
    for (int rope = 0; rope < ropes; ++rope) {
        const float radius = 0.0005F * static_cast<float>(rope + 1);
        add_part(scene, surface_mesh(6, 20, [&](float across, float up) {
                     const float sag = 0.15F * up * (1 - up);
                     return glm::vec3(x_of(rope), 0.1F + up, sag) +
                            radius * to_glm(console::direction_from(2 * console::pi * glm::fract(across), 0));
                 }));
        add_part(scene, sphere_mesh({x_of(rope), 0.6F, 0.04F}, 0.015F, 6));
    }
    const Model model = make_model(scene);
    int kept = 0, gone = 0;
    for (const int budget : {150, 300, 600}) {
        const LowPoly low_poly = make_low_poly(model, model.meshes, share_finishes(model, {}, 1), {budget});
        std::vector<std::array<bool, 9>> crossed(ropes);
        for (const Face& face : low_poly.faces) {
            Bounds bounds;
            for (int k = 0; k < 3; ++k) bounds.add(model.centre + model.radius * low_poly.corner(face, k));
            if (bounds.high.y < 0.08F) continue;
            for (int i = 0; i < 9; ++i) {
                const float y = 0.2F + 0.1F * static_cast<float>(i);
                crossed.at(std::lround(10 * bounds.centre().x + 5.5F))[i] |= bounds.low.y <= y && y <= bounds.high.y;
            }
        }
        for (int rope = 0; rope < ropes; ++rope) {
            const auto count = std::ranges::count(crossed[rope], true);
            EXPECT_TRUE(count == 0 || count == 9) << budget << ": rope " << rope << " has " << count;
            ++(count > 0 ? kept : gone);
        }
    }
    EXPECT_GT(kept, ropes);
    EXPECT_GT(gone, 0);
}

}  // namespace
}  // namespace lambent::n64::test
