#include "bake/render_view.h"
#include "inputs/model_test.h"
#include "light/lighting.h"

namespace lambent::test {
namespace {

class FineSampling : public ModelTest {};

TEST_F(FineSampling, AWireTintsItsPixelsWhereverItFalls) {
    model.add_object("Wall", square(), add_white("White"));
    // It is 5/16 of a pixel wide.
    const Shape wire = example::sheet(1, 1, [](float u, float v) { return glm::vec3(5 * u / 256, 1 - 2 * v, 0.1F); });
    model.add_object("Wire", wire, model.add_material("Black", {0, 0, 0}, 1));
    for (int sixteenths = 0; sixteenths <= 11; ++sixteenths) {
        node(1)["translation"] = {sixteenths / 256.0, 0, 0};
        EXPECT_NEAR(front(write_model()).views[0](16, 9).albedo.g, 11 / 16.F, 0.01F) << sixteenths;
    }
}

TEST_F(FineSampling, OcclusionIsCloseToTracingEveryDirectionFromEveryPixel) {
    std::vector<Mesh> meshes;
    for (const Shape& shape : {square(), example::ball({0.2F, 0, 0.3F}, glm::vec3(0.4F), 24),
                               example::ball({-0.5F, 0.5F, 0}, glm::vec3(0.1F), 12)}) {
        Mesh& mesh = meshes.emplace_back(Mesh{.triangles = shape.triangles});
        for (std::size_t at = 0; at < shape.positions.size(); ++at)
            mesh.vertices.push_back({shape.positions[at], shape.normals[at]});
    }
    const std::vector<SceneMaterial> materials(1);
    const RayScene rays(materials, meshes);
    constexpr int side = 64;
    const Surface view = render_view(rays, {.window = {.pixel = 2.F / side, .front = 2}, .size = {side, side}}, 0);
    float error = 0, shade = 0;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const SurfacePoint point =
                rays.surface_at(rays.cast(Ray{{(2.F * x + 1) / side - 1, 1 - (2.F * y + 1) / side, 2}}));
            const float exact = rays.sky_shares({&point, 1}, fibonacci_directions(32, true))[0];
            error += std::abs(view(x, y).occlusion - exact) / (side * side);
            shade += (1 - exact) / (side * side);
        }
    }
    EXPECT_GT(shade, 0.05F);
    EXPECT_LT(error, 0.01F);
    RecordProperty("mean_error", std::to_string(error));
}

}  // namespace
}  // namespace lambent::test
