#pragma once

#include "inputs/input_test.h"
#include "models/gltf_writer.h"

namespace lambent::test {

using example::GltfWriter;
using example::Shape;

// A square of side 2 that faces +z, with the whole of a texture upright on it.
inline Shape square(glm::vec3 centre = {}) {
    return example::sheet(1, 1, [=](float u, float v) { return centre + glm::vec3(2 * u - 1, 1 - 2 * v, 0); });
}

class ModelTest : public InputTest {
protected:
    std::string write_model() const { return write("model.glb", model.glb()); }
    // One small view from straight ahead.
    Subject front(const std::string& file, const Arguments& more = {}) {
        Arguments all{file, "--views", "1", "--size", "32", "--tilt", "0"};
        all.insert(all.end(), more.begin(), more.end());
        return load(all);
    }
    nlohmann::json& material(int index) { return model.json["materials"][index]; }
    nlohmann::json& node(int index) { return model.json["nodes"][index]; }
    nlohmann::json& attributes(int mesh) { return model.json["meshes"][mesh]["primitives"][0]["attributes"]; }
    int add_white(const std::string& name) { return model.add_material(name, {255, 255, 255}, 1); }
    // Red and green over blue and yellow.
    static Pixels four_colors() {
        return paint(16, 16, [](int x, int y) { return glm::vec4((x < 8) == (y < 8), x >= 8, x < 8 && y >= 8, 1); });
    }
    static void expect_color(const Texel& texel, glm::vec3 linear) {
        EXPECT_TRUE(texel.covered());
        EXPECT_LT(glm::distance(texel.albedo, linear), 0.02F)
            << texel.albedo.r << ' ' << texel.albedo.g << ' ' << texel.albedo.b;
    }
    // In the square of this side at the view's top left.
    static void expect_four_colors(const Surface& view, int side = 32) {
        const int near = side / 4, far = side - 1 - near;
        expect_color(view(near, near), {1, 0, 0});
        expect_color(view(far, near), {0, 1, 0});
        expect_color(view(near, far), {0, 0, 1});
        expect_color(view(far, far), {1, 1, 0});
    }

    GltfWriter model;
};

}  // namespace lambent::test
