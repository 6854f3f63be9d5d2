#include <rapidcheck.h>
#include <cstring>

#include "import/text.h"
#include "inputs/model_test.h"

namespace lambent::test {
namespace {

class ModelMaterials : public ModelTest {
protected:
    int add_mapped(const Pixels& color, const Pixels& normals) {
        const int mapped = add_white("Mapped");
        const int color_map = model.add_texture(png_file(color)), normal_map = model.add_texture(png_file(normals));
        material(mapped)["pbrMetallicRoughness"]["baseColorTexture"]["index"] = color_map;
        material(mapped)["normalTexture"]["index"] = normal_map;
        return mapped;
    }

    std::string write_obj(const std::string& maps) const {
        write_text("Card.MTL", "newmtl Paint\r\nKd 0.5 0.5 0.5\r\n" + maps);
        return write_text(
            "card.obj",
            "mtllib card.mtl\r\nv -1 -1 0\r\nv 1 -1 0\r\nv 1 1 0\r\nv -1 1 0\r\nvt 0 0\r\nvt 1 0\r\nvt 1 1\r\n"
            "vt 0 1\r\nusemtl Paint\r\nf 1/1 2/2 3/3 4/4\r\n");
    }

    // Red at the top left, green at the top right, blue and clear below.
    const Pixels quarters =
        paint(32, 32, [](int x, int y) { return glm::vec4(y < 16 && x < 16, y < 16 && x >= 16, y >= 16, y < 16); });
    const Pixels flat = Pixels(1, 1, {0.5F, 0.5F, 1, 1});
    const Pixels bump = flattened(ball_normals(32, false), {0.5F, 0.5F, 1});
};

TEST_F(ModelMaterials, AlbedoIsFactorTimesTextureTimesVertexColour) {
    const int mapped = add_mapped(Pixels(2, 2, {0.6F, 1, 1, 1}), flat);
    material(mapped)["pbrMetallicRoughness"]["baseColorFactor"] = {1, 0.5, 1, 1};
    model.add_object("Card", square(), mapped);
    attributes(0)["COLOR_0"] = model.add_accessor(std::vector(4, glm::vec3(1, 1, 0.25F)), "VEC3");
    EXPECT_LT(glm::distance(front(write_model()).views[0](9, 9).albedo, {0.3185F, 0.5F, 0.25F}), 0.002F);
}

// However the UVs turn or mirror it, a map that is painted to suit them shows the same bump.
TEST_F(ModelMaterials, ComputedTangentsFollowTurnedAndMirroredUvs) {
    const bool holds = rc::check([&] {
        const float angle = glm::radians(static_cast<float>(*rc::gen::inRange(0, 360)));
        const float mirror = *rc::gen::element(1.F, -1.F), node_mirror = *rc::gen::element(1.F, -1.F);
        const glm::mat3 to_map(mirror * std::cos(angle), mirror * std::sin(angle), 0, -std::sin(angle), std::cos(angle),
                               0, 0, 0, 1);
        const glm::vec3 lean = glm::normalize(glm::vec3(0.3F, 0.5F, 0.8F));
        Shape card = square();
        for (std::size_t at = 0; at < 4; ++at) card.uvs[at] = glm::vec2(to_map * card.positions[at]) * glm::vec2(1, -1);
        model = {};
        model.add_object("Card", card, add_mapped(flat, Pixels(1, 1, {0.5F * (to_map * lean) + 0.5F, 1})));
        node(0)["scale"] = {node_mirror, 1, 1};
        const Subject subject = load({write_model(), "--views", "1", "--size", "4", "--tilt", "0"});
        RC_ASSERT(degrees_between(subject.views[0](2, 1).normal, lean * glm::vec3(node_mirror, 1, 1)) < 1);
    });
    EXPECT_TRUE(holds);
}

TEST_F(ModelMaterials, AMirrorSeamWithSharedVerticesKeepsBothHalves) {
    Shape card = example::sheet(2, 1, [](float u, float v) { return glm::vec3(2 * u - 1, 1 - 2 * v, 0); });
    for (glm::vec2& uv : card.uvs) uv.x = std::min(uv.x, 1 - uv.x);
    model.add_object("Card", card, add_mapped(flat, bump));
    expect_same_picture(front(write_model()).views[0], surface_of(bump), 1, 0);
}

TEST_F(ModelMaterials, StoredTangentsAreUsed) {
    model.add_object("Card", square(), add_mapped(flat, turned(bump, {0, -1, 0, -1, 0, 0, 0, 0, 1})));
    attributes(0)["TANGENT"] = model.add_accessor(std::vector(4, glm::vec4(0, -1, 0, -1)), "VEC4");
    expect_same_picture(front(write_model()).views[0], surface_of(bump), 1, 0);
}

TEST_F(ModelMaterials, ZeroAreaOrMissingUvsTakeOneTexel) {
    Shape card = square();
    std::ranges::fill(card.uvs, glm::vec2(0.75F, 0.25F));
    model.add_object("Card", card, add_mapped(quarters, flat));
    const Texel texel = front(write_model()).views[0](5, 25);
    EXPECT_LT(glm::distance(texel.albedo, {0, 1, 0}) + glm::distance(texel.normal, {0, 0, 1}), 0.02F);
    attributes(0).erase("TEXCOORD_0");
    EXPECT_LT(degrees_between(front(write_model()).views[0](5, 25).normal, {0, 0, 1}), 1);
}

TEST_F(ModelMaterials, TextureTransformsAndSecondUvSetsApply) {
    model.add_object("Card", square(), add_mapped(quarters, bump));
    attributes(0)["TEXCOORD_1"] = model.add_accessor(std::vector(4, glm::vec2(1, 0)), "VEC2");
    auto& texture = material(0)["pbrMetallicRoughness"]["baseColorTexture"];
    texture["texCoord"] = 1;
    model.json["extensionsUsed"] = {"KHR_texture_transform"};
    // (1, 0) is scaled to (0.5, 0), turned to (0, -0.5) and moved to (0.75, 0.25).
    texture["extensions"]["KHR_texture_transform"] = {
        {"scale", {0.5, 0.2}}, {"rotation", 1.5708}, {"offset", {0.75, 0.75}}};
    const Surface view = front(write_model()).views[0];
    EXPECT_LT(glm::distance(view(5, 25).albedo, {0, 1, 0}), 0.01F);
    expect_same_picture(view, surface_of(bump), 1, 0);
}

TEST_F(ModelMaterials, AlphaCutsOutOnlyWhenTheMaterialSaysSo) {
    model.add_object("Card", square(), add_mapped(quarters, flat));
    for (const auto& [mode, rows] : {std::pair("OPAQUE", 32), {"MASK", 16}, {"BLEND", 16}}) {
        material(0)["alphaMode"] = mode;
        EXPECT_EQ(std::ssize(texels_of(front(write_model()))), 32 * rows) << mode;
    }
}

TEST_F(ModelMaterials, GlassIsSeenThroughUnlessItIsAllThereIs) {
    model.add_object("Pane", square(), add_white("Glass"));
    material(0)["alphaMode"] = "BLEND";
    material(0)["pbrMetallicRoughness"]["baseColorFactor"][3] = 0.2;
    EXPECT_EQ(texels_of(front(write_model()), "Glass").size(), 1024U);
    model.add_object("Card", square({0, 0, -1}), add_white("Behind"));
    EXPECT_EQ(texels_of(front(write_model()), "Behind").size(), 1024U);
}

TEST_F(ModelMaterials, OnlyADoubleSidedBackIsSeenAndItFacesTheViewer) {
    model.add_object("Card", square(), add_white("Paper"));
    EXPECT_THAT(refusal({write_model(), "--views", "1", "--turn", "180"}), HasSubstr("empty"));
    material(0)["doubleSided"] = true;
    EXPECT_LT(degrees_between(front(write_model(), {"--turn", "180"}).views[0](9, 9).normal, {0, 0, 1}), 0.1F);
}

TEST_F(ModelMaterials, FinishFollowsRoughnessEmissionAndUnlit) {
    model.add_object("Card", square(), add_white("Paint"));
    const auto finish = [&] { return front(write_model()).materials.at(0).finish; };
    EXPECT_EQ(finish().highlight, 0);
    material(0)["pbrMetallicRoughness"]["roughnessFactor"] = 0.3;
    EXPECT_GT(finish().highlight, 0.3F);
    EXPECT_LT(front(write_model(), {"--highlight", "0"}).materials.at(0).finish.highlight, 0);
    material(0)["emissiveFactor"] = {0.5, 0.5, 0.5};
    EXPECT_NEAR(finish().glow, 0.5F, 0.01F);
    model.json["extensionsUsed"] = {"KHR_materials_unlit"};
    material(0)["extensions"]["KHR_materials_unlit"] = nlohmann::json::object();
    EXPECT_TRUE(finish().unlit);
}

TEST_F(ModelMaterials, AnEmissionMapGlowsWhereItIsBright) {
    model.add_object("Card", square(), model.add_material("Lamp", {0, 0, 0}, 1));
    material(0)["emissiveFactor"] = {0, 1, 0};
    material(0)["emissiveTexture"]["index"] = model.add_texture(png_file(quarters));
    const Subject subject = front(write_model());
    EXPECT_EQ(subject.materials[subject.views[0](24, 8).material].finish.glow, 1);
    EXPECT_EQ(subject.materials[subject.views[0](8, 8).material].finish.glow, 0);
}

TEST_F(ModelMaterials, TexturesAreFoundFromAnotherComputersPaths) {
    write_png("Maps/my paint.png", quarters);
    write_png("Maps/bump.png", bump);
    for (const std::string name :
         {"Maps/my paint.png", "maps\\MY PAINT.PNG", "C:\\Users\\art\\Maps\\my paint.png", "Maps/my%20paint.png"}) {
        const Surface view = front(write_obj("map_Kd " + name + "\r\nmap_Bump -bm 1.0 Maps/bump.png\r\n")).views[0];
        EXPECT_LT(glm::distance(view(24, 8).albedo, {0, 1, 0}), 0.01F) << name;
        expect_same_picture(view, surface_of(bump), 1, 0);
    }
}

TEST_F(ModelMaterials, TooManyTexturePixelsAreRefusedFromTheirHeaders) {
    // The first two tags of a TIFF with one pixel, which are its width and its height, become 8192.
    Bytes tiff = tiff_file(flat);
    for (const int value : {22, 34}) {
        tiff[value] = 0;
        tiff[value + 1] = 32;
    }
    // Its display window is the attribute's name, type and size, and then four numbers.
    Bytes exr = exr_file({{"", "RGB", flat}});
    const std::array<std::int32_t, 4> window{0, 0, 8191, 8191};
    std::memcpy(&exr[as_text(exr).find("displayWindow") + sizeof "displayWindow" + sizeof "box2i" + 4], window.data(),
                sizeof window);
    for (const Bytes& header : {to_bytes("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 8192 +X 8192\n"), tiff, exr}) {
        model = {};
        for (int index = 0; index < 17; ++index) {
            model.add_object("Card", square(), add_white("Huge"));
            material(index)["normalTexture"]["index"] = model.add_texture(header);
        }
        EXPECT_THAT(refusal({write_model()}), HasSubstr("more than the limit of 1073741824"));
    }
}

TEST_F(ModelMaterials, MissingFilesAreRefusedUnlessSkipped) {
    write("odd.dds", to_bytes("DDS not read"));
    for (const std::string name : {"lost.png", "odd.dds"}) {
        const std::string file = write_obj("map_Kd " + name + "\n");
        EXPECT_THAT(refusal({file}), testing::AllOf(HasSubstr(name), HasSubstr("--skip-missing")));
        EXPECT_NEAR(front(file, {"--skip-missing"}).views[0](9, 9).albedo.r, 0.5F, 1e-4F);
        EXPECT_THAT(said, testing::ContainsRegex("skipped: .*" + name));
    }
    write("Card.MTL", {});
    EXPECT_THAT(refusal({path("card.obj")}), HasSubstr("card.mtl, which is missing or empty"));
    std::filesystem::remove(path("Card.MTL"));
    EXPECT_THAT(refusal({path("card.obj")}), HasSubstr("card.mtl, which is missing"));
    EXPECT_FALSE(
        front(write("bare.obj", to_bytes("mtllib bare.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"))).has_albedo);
}

TEST_F(ModelMaterials, AColourMapThatIsNamedForOpacityGivesOnlyItsAlpha) {
    for (const float alpha : {1.F, 0.6F}) {
        write_png("paint.png", recolor(four_colors(), [&](glm::vec4 c) { return glm::vec4(glm::vec3(c), alpha); }));
        expect_four_colors(front(write_obj("map_Kd paint.png\nmap_d paint.png\n")).views[0]);
    }
    write_png("paint.png", quarters);
    EXPECT_EQ(texels_of(front(write_obj("map_Kd paint.png\nmap_d paint.png\n"))).size(), 32U * 16);
}

TEST_F(ModelMaterials, ATexturesNameMayStartWithANumber) {
    write_png("2 bump.png", bump);
    expect_same_picture(front(write_obj("map_Bump -bm 1 2 bump.png\n")).views[0], surface_of(bump), 1, 0);
}

TEST_F(ModelMaterials, TexturesAreFoundBesideTheModelsFolder) {
    write_png("textures/paint.png", four_colors());
    const std::string card = write_obj("map_Kd D:\\work\\paint.png\n");
    write("source/card.mtl", read("Card.MTL"));
    expect_four_colors(front(write("source/card.obj", read("card.obj"))).views[0]);
    expect_four_colors(front(card).views[0]);
}

TEST_F(ModelMaterials, NoLightPassesThroughMetal) {
    model.add_object("Pane", square(), add_white("Pane"));
    model.add_object("Card", square({0, 0, -1}), add_white("Behind"));
    material(0)["extensions"]["KHR_materials_transmission"]["transmissionFactor"] = 1;
    for (const auto& [metal, seen] : {std::pair(0, "Behind"), {1, "Pane"}}) {
        material(0)["pbrMetallicRoughness"]["metallicFactor"] = metal;
        EXPECT_EQ(texels_of(front(write_model()), seen).size(), 1024U);
    }
}

TEST_F(ModelMaterials, BlackVelvetShowsItsSheen) {
    model.add_object("Card", square(), model.add_material("Velvet", {0, 0, 0}, 1));
    material(0)["extensions"]["KHR_materials_sheen"] = {{"sheenColorFactor", {0, 0.5, 1}}, {"sheenRoughnessFactor", 1}};
    expect_color(front(write_model()).views[0](9, 9), {0, 0.15F, 0.3F});
}

}  // namespace
}  // namespace lambent::test
