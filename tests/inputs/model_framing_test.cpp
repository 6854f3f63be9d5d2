#include <fmt/format.h>

#include "inputs/model_test.h"

namespace lambent::test {
namespace {

class ModelFraming : public ModelTest {
protected:
    static Shape floor(float width, int cuts = 1, float height = -1) {
        return example::sheet(
            cuts, cuts, [=](float u, float v) { return glm::vec3(width * (u - 0.5F), height, width * (v - 0.5F)); });
    }
    static Shape inside_out(Shape shape) {
        for (glm::uvec3& corners : shape.triangles) std::swap(corners.y, corners.z);
        for (glm::vec3& normal : shape.normals) normal = -normal;
        return shape;
    }
    // All in one object.
    std::string write_obj(std::initializer_list<Shape> shapes, glm::dvec3 offset = {}) const {
        std::string text;
        unsigned first = 1;
        for (const Shape& shape : shapes) {
            for (const glm::vec3 at : shape.positions)
                text += fmt::format("v {} {} {}\n", at.x + offset.x, at.y + offset.y, at.z + offset.z);
            for (const glm::uvec3 t : shape.triangles)
                text += fmt::format("f {} {} {}\n", t.x + first, t.y + first, t.z + first);
            first += shape.positions.size();
        }
        return write_text("model.obj", text);
    }
    Surface still() { return front(write_model()).views[0]; }
    std::string n64_rom(const std::string& file) {
        EXPECT_EQ(run_lambent({"build", file, "-o", path("out.z64"), "--texture-bytes", "2048"}).err, "");
        return read_text("out.z64");
    }

    const Shape egg = example::ball({}, {0.7F, 1, 0.7F}, 16);
    const Shape stray{{{500, 0, 0}, {503, 0, 0}, {500, 3, 0}}, {}, {}, {{0, 1, 2}}};
};

TEST_F(ModelFraming, StraysAndAGroundPlaneAreLeftOutAndNamed) {
    const Surface alone = front(write_obj({egg})).views[0];
    expect_same_picture(front(write_obj({stray, egg})).views[0], alone);
    EXPECT_THAT(said, HasSubstr("left out: 1 stray triangle"));
    for (const Shape& ground : {floor(100), floor(20, 30), floor(1000, 1, 0)}) {
        expect_same_picture(front(write_obj({egg, ground, stray})).views[0], alone);
        EXPECT_THAT(said, AllOf(HasSubstr("left out: a ground plane"), HasSubstr("--keep-all")));
    }
    const Subject all = load({write_obj({egg, floor(100)}), "--keep-all", "--size", "32", "--views", "1"});
    EXPECT_EQ(covered_box(all.views[0]).right, 31);
    EXPECT_THAT(said, testing::Not(HasSubstr("left out")));
}

TEST_F(ModelFraming, TheNintendo64LeavesThemOutToo) {
    const std::string alone = n64_rom(write_obj({egg}));
    EXPECT_TRUE(n64_rom(write_obj({egg, floor(100), stray})) == alone);
}

TEST_F(ModelFraming, RealPartsStay) {
    const Shape blade = example::sheet(1, 1, [](float u, float v) { return glm::vec3(20 * u, -1, v); });
    const Shape twin = example::ball({30, 0, 0}, {0.7F, 1, 0.7F}, 16),
                moon = example::ball({3, 0, 0}, glm::vec3(0.1F), 4);
    for (const Shape& part : {floor(5), floor(30, 1, 1), blade, twin, moon}) {
        load({write_obj({egg, part}), "--size", "64", "--views", "1"});
        EXPECT_THAT(said, testing::Not(HasSubstr("left out")));
    }
}

TEST_F(ModelFraming, FarFromTheOriginAModelKeepsItsShape) {
    const Surface near = front(write_obj({egg})).views[0];
    expect_same_picture(front(write_obj({egg}, {4e6, -3e6, 5e6})).views[0], near, 0.2F);
    model.add_object("Egg", egg, -1);
    node(model.add_object("Egg", egg, -1))["translation"] = {1.1, 0.1, 0};
    const Surface pair = still();
    node(0)["translation"] = {4e6 + 0.1, 4e6, 0};
    node(1)["translation"] = {4e6 + 1.2, 4e6 + 0.1, 0};
    expect_same_picture(still(), pair, 0.2F);
}

TEST_F(ModelFraming, CulledBackFacesDoNotOcclude) {
    model.add_object("Egg", egg, add_white("Shell"));
    const GltfWriter alone = model;
    for (const Shape& culled : {example::ball({}, {0.76F, 1.06F, 0.76F}, 16), square({0, 0, 0.8F})}) {
        model = alone;
        model.add_object("Outline", inside_out(culled), add_white("Ink"));
        const std::vector<Texel> texels = texels_of(front(write_model()), "Shell");
        ASSERT_GT(texels.size(), 300U);
        EXPECT_GT(std::ranges::count_if(texels, [](const Texel& texel) { return texel.occlusion > 0.99F; }),
                  0.95 * texels.size());
    }
    // A single-sided floor is seen, and so still darkens what stands on it.
    model = alone;
    model.add_object("Floor", floor(3), add_white("Boards"));
    EXPECT_LT(texels_of(front(write_model()), "Shell").back().occlusion, 0.6F);
}

TEST_F(ModelFraming, AnEmptyPictureIsRefusedForBothConsoles) {
    model.add_object("Card", square(), add_white("Clear"));
    material(0)["alphaMode"] = "MASK";
    material(0)["pbrMetallicRoughness"]["baseColorTexture"]["index"] =
        model.add_texture(png_file(Pixels(2, 2, {1, 1, 1, 0})));
    for (const std::string rom : {"out.gbc", "out.z64"}) {
        EXPECT_THAT(run_lambent({"build", write_model(), "-o", path(rom)}).err,
                    HasSubstr("model.glb: the picture is empty"));
        EXPECT_FALSE(std::filesystem::exists(path(rom)));
    }
}

}  // namespace
}  // namespace lambent::test
