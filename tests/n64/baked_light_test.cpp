// Reads a scene's baked light where a camera would see it, without an emulator.
#include <gtest/gtest.h>

#include "n64_support/scenes.h"

namespace lambent::n64::test {
namespace {

class BakedScene {
public:
    BakedScene(const Scene& scene, int triangles)
        : compiled_(compile(scene, {.n64 = {.triangles = triangles, .sun = glm::vec2(90, 45)}})),
          rays_({&front_only_, 1}, {joined_low_poly(scenery().polygons, 0).to_mesh()}) {}

    const Scenery& scenery() const { return compiled_.scenery.value(); }

    // The ambient luminance and the baked sun's shine on the first polygon along a ray, in the scene's own units.
    glm::vec2 light_along(glm::vec3 origin, glm::vec3 direction) const {
        const Model& model = compiled_.model;
        const Hit hit = rays_.cast({(origin - glm::vec3(model.centre)) / static_cast<float>(model.radius), direction},
                                   BackFaces::skip);
        glm::vec2 sum{0};
        EXPECT_TRUE(hit);
        for (int k = 0; k < 3 && hit; ++k) {
            const BakedLight& light = scenery().lights[scenery().polygons[hit.triangle].corners[k].light];
            sum +=
                glm::vec3(1 - hit.u - hit.v, hit.u, hit.v)[k] * glm::vec2(luminance(light.ambient), light.sunshine[0]);
        }
        return sum;
    }

    glm::vec2 light_on_floor(float x, float z) const { return light_along({x, 0.01F, z}, {0, -1, 0}); }

private:
    Compiled compiled_;
    SceneMaterial front_only_{.double_sided = false};
    RayScene rays_;
};

Scene with_floor() {
    Scene scene;
    add_part(scene, floor_mesh(5), ribbed_material(glm::vec3(0.5F)));
    return scene;
}

// Thin walls and a ceiling, which face inwards, stand on a floor that runs on under them.
Scene shut_room() {
    Scene scene = with_floor();
    const glm::vec3 corners[] = {{-1.2F, 0, 1}, {1, 0, 1}, {1, 0, -0.9F}, {-1.2F, 0, -0.9F}};
    for (int i = 0; i < 4; ++i) add_part(scene, quad_mesh(corners[i], {0, 1, 0}, corners[(i + 1) % 4] - corners[i]));
    add_part(scene, quad_mesh({-1.2F, 1, 1}, {0, 0, -1.9F}, {2.2F, 0, 0}));
    return scene;
}

TEST(BakedLight, NoneLeaksIntoAShutRoomUnlessTheSummarySaysSo) {
    EXPECT_GT(BakedScene(shut_room(), 27).scenery().leaks, 0);
    for (const int triangles : {50, 70, 100, 400}) {
        const BakedScene baked(shut_room(), triangles);
        EXPECT_EQ(baked.scenery().leaks, 0) << triangles;
        float worst = 0;
        for (const glm::vec3 direction : fibonacci_directions(4000, true)) {
            const glm::vec2 light = baked.light_along({0, 0.5F, 0}, direction);
            worst = std::max(worst, light.x + light.y);
        }
        EXPECT_LT(worst, 0.02F) << triangles;
        EXPECT_GT(baked.light_on_floor(1.1F, 0).y, 0.9F) << triangles;
    }
}

// The same room, with a window in the wall that faces the sun, and with outer faces if its walls have a thickness.
Scene room_with_window(float thickness) {
    Scene scene = with_floor();
    for (int outer = 0; outer < (thickness > 0 ? 2 : 1); ++outer) {
        const float t = static_cast<float>(outer) * thickness;
        const glm::vec3 corners[] = {
            {-1.2F - t, 0, 1 + t}, {1 + t, 0, 1 + t}, {1 + t, 0, -0.9F - t}, {-1.2F - t, 0, -0.9F - t}};
        const auto add_wall = [&](glm::vec3 corner, glm::vec3 up, glm::vec3 along) {
            add_part(scene, outer ? quad_mesh(corner, along, up) : quad_mesh(corner, up, along));
        };
        for (int i = 0; i < 4; ++i) {
            const glm::vec3 along = corners[(i + 1) % 4] - corners[i];
            add_wall(corners[i], {0, i == 1 ? 0.4F : 1, 0}, along);
            if (i == 1) add_wall(corners[i] + glm::vec3(0, 0.85F, 0), {0, 0.15F, 0}, along);
        }
    }
    add_part(scene, quad_mesh({-1.2F - thickness, 1, 1 + thickness}, {0, 0, -1.9F - 2 * thickness},
                              {2.2F + 2 * thickness, 0, 0}));
    return scene;
}

TEST(BakedLight, NoSunLeaksInAtTheFootOfAWallUnderAWindow) {
    for (const float thickness : {0.F, 0.12F}) {
        for (const int triangles : {120, 400}) {
            const BakedScene baked(room_with_window(thickness), triangles);
            // The sun falls through the window from x = 0.6 inwards, and never on the other walls' feet.
            float worst = 0;
            for (int i = 0; i <= 16; ++i) {
                const float along = 0.1F * static_cast<float>(i) - 0.75F;
                worst = std::max({worst, baked.light_on_floor(0.98F, along).y, baked.light_on_floor(-1.18F, along).y});
            }
            EXPECT_LT(worst, 0.15F) << thickness << ' ' << triangles;
            EXPECT_GT(baked.light_on_floor(1.05F + thickness, 0).y, 0.85F) << thickness << ' ' << triangles;
        }
    }
}

// The sun throws its shadow from x = 0 to x = -1.
Scene wall_on_floor(bool is_flipped, bool is_double_sided) {
    Scene scene = with_floor();
    Mesh wall = quad_mesh({0, 0, 2}, {0, 0, -4}, {0, 1, 0});
    for (glm::uvec3& triangle : wall.triangles) {
        if (is_flipped) std::swap(triangle.x, triangle.y);
    }
    add_part(scene, wall, {.double_sided = is_double_sided});
    return scene;
}

TEST(BakedLight, AnOpenWallCastsASharpShadowWhicheverWayItFaces) {
    for (const int kind : {0, 1, 2, 3}) {
        const BakedScene baked(wall_on_floor(kind & 1, kind & 2), 300);
        for (const float z : {-1.F, 0.F, 1.3F}) {
            for (const float x : {-0.9F, -0.05F}) EXPECT_LT(baked.light_on_floor(x, z).y, 0.15F) << kind;
            for (const float x : {-1.1F, 0.05F}) EXPECT_GT(baked.light_on_floor(x, z).y, 0.85F) << kind;
        }
        // Whichever sides are drawn are lit as they face.
        if (kind != 1) {
            EXPECT_GT(baked.light_along({1, 0.5F, 0}, {-1, 0, 0}).y, 0.95F) << kind;
        }
        if (kind != 0) {
            const glm::vec2 dark_side = baked.light_along({-1, 0.5F, 0}, {1, 0, 0});
            EXPECT_GT(dark_side.x, 0.1F) << kind;
            EXPECT_LT(dark_side.y, 0.05F) << kind;
        }
    }
}

TEST(BakedLight, SplittingAndAligningKeepTheSurfaceAndItsTexture) {
    const BakedScene baked(wall_on_floor(false, false), 300);
    const float radius = glm::length(glm::vec3(3, 0.5F, 3));
    double area = 0;
    for (const Polygon& polygon : baked.scenery().polygons) {
        if (polygon.corners[0].normal.y < 0.5F) continue;
        area += polygon.area_vector().y / 2 * radius * radius;
        for (const PolygonCorner& corner : polygon.corners) {
            const glm::vec2 uv = (radius * glm::vec2(corner.position.x, corner.position.z) + 3.F) * 5.F / 6.F;
            const glm::vec2 gap = (corner.texel + 0.5F) / 64.F - uv;
            EXPECT_LT(64 * glm::length(gap - glm::round(gap)), 0.2F);
        }
    }
    EXPECT_NEAR(area, 36, 0.02);
}

}  // namespace
}  // namespace lambent::n64::test
