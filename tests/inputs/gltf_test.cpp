#include <meshoptimizer.h>
#include <webp/encode.h>

#include "inputs/model_test.h"

namespace lambent::test {
namespace {

class Gltf : public ModelTest {
protected:
    static constexpr int i8 = 5120, u8 = 5121, i16 = 5122, u16 = 5123;

    void add_card() {
        const int paint = add_white("Paint");
        material(paint)["pbrMetallicRoughness"]["baseColorTexture"]["index"] =
            model.add_texture(png_file(four_colors()));
        model.add_object("Card", square(), paint);
    }
    template <class Item>
    int add_normalized(const std::vector<Item>& items, const std::string& type, int component) {
        const int index = model.add_accessor(items, type, component);
        model.json["accessors"][index]["normalized"] = true;
        return index;
    }
    nlohmann::json& primitive() { return model.json["meshes"][0]["primitives"][0]; }
    Surface still() { return front(write_model()).views[0]; }
    // At 4 pixels a unit, with the origin in the middle.
    Surface wide() { return front(write_model(), {"--span", "8"}).views[0]; }

    // It has keys at 0 and 1 seconds.
    void animate(int target, const std::string& moved, int values, const std::string& interpolation = "LINEAR") {
        const int times = model.add_accessor(std::vector{0.F, 1.F}, "SCALAR");
        model.json["animations"][0] = {
            {"name", "Go"},
            {"samplers", {{{"input", times}, {"output", values}, {"interpolation", interpolation}}}},
            {"channels", {{{"sampler", 0}, {"target", {{"node", target}, {"path", moved}}}}}}};
    }
    Subject played() {
        return load({write_model(), "--animation", "Go", "--views", "4", "--tilt", "0", "--turn", "0", "--size", "32",
                     "--span", "8"});
    }
    std::vector<int> edges(int Box::*side) {
        std::vector<int> found;
        for (const Surface& view : played().views) found.push_back(covered_box(view).*side);
        return found;
    }
};

TEST_F(Gltf, NodesAndJointsBindByIndex) {
    for (const float x : {-2.F, 2.F}) node(model.add_object("Part", square(), -1))["translation"] = {x, 0, 0};
    animate(0, "translation", model.add_accessor(std::vector<glm::vec3>{{-2, 0, 0}, {-2, 4, 0}}, "VEC3"));
    const Surface halfway = played().views[2];
    EXPECT_TRUE(halfway(8, 8).covered() && halfway(24, 16).covered() && !halfway(8, 16).covered());

    // Each part follows a joint that stands above it, has no inverse bind matrix, and is not in the scene.
    for (int part = 0; part < 2; ++part) {
        const int joint = model.append("nodes", {{"name", "Bone"}, {"translation", {4 * part - 2, 2, 0}}});
        node(part)["skin"] = model.append("skins", {{"joints", {joint}}});
        attributes(part)["JOINTS_0"] = model.add_accessor(std::vector(4, glm::u16vec4(0)), "VEC4", u16);
        attributes(part)["WEIGHTS_0"] = add_normalized(std::vector(4, glm::u8vec4(255, 0, 0, 0)), "VEC4", u8);
    }
    const Surface skinned = wide();
    EXPECT_TRUE(skinned(8, 8).covered() && skinned(24, 8).covered() && !skinned(24, 16).covered());
}

TEST_F(Gltf, ASecondSetOfIntegerWeightsCounts) {
    model.add_object("Card", square(), -1);
    node(0)["skin"] = model.append(
        "skins", {{"joints",
                   {model.append("nodes", {{"name", "Still"}}), model.append("nodes", {{"translation", {5, 0, 0}}})}}});
    attributes(0)["JOINTS_0"] = model.add_accessor(std::vector(4, glm::u8vec4(0)), "VEC4", u8);
    attributes(0)["JOINTS_1"] = model.add_accessor(std::vector(4, glm::u8vec4(1)), "VEC4", u8);
    attributes(0)["WEIGHTS_0"] = add_normalized(std::vector(4, glm::u8vec4(204, 0, 0, 0)), "VEC4", u8);
    attributes(0)["WEIGHTS_1"] = add_normalized(std::vector(4, glm::u16vec4(0, 13107, 0, 0)), "VEC4", u16);
    EXPECT_EQ(covered_box(wide()).left, 16);
}

TEST_F(Gltf, QuantizedAttributesAreRead) {
    add_card();
    model.json["extensionsRequired"] = {"KHR_mesh_quantization"};
    attributes(0)["POSITION"] = model.add_accessor(
        std::vector<glm::i16vec4>{{-900, 900, 0, 7}, {900, 900, 0, 7}, {-900, -900, 0, 7}, {900, -900, 0, 7}}, "VEC3",
        i16);
    model.json["bufferViews"].back()["byteStride"] = 8;
    attributes(0)["NORMAL"] = add_normalized(std::vector(4, glm::i8vec4(-128, 0, 127, 0)), "VEC3", i8);
    model.json["bufferViews"].back()["byteStride"] = 4;
    attributes(0)["TEXCOORD_0"] =
        add_normalized(std::vector<glm::u16vec2>{{0, 0}, {65535, 0}, {0, 65535}, {65535, 65535}}, "VEC2", u16);
    expect_four_colors(still());
    EXPECT_LT(degrees_between(still()(9, 9).normal, {-1, 0, 1}), 0.1F);
}

TEST_F(Gltf, VertexColoursWithoutAlphaAreSolid) {
    model.add_object("Card", square(), add_white("Paint"));
    material(0)["alphaMode"] = "MASK";
    attributes(0)["COLOR_0"] = add_normalized(std::vector(4, glm::u8vec3(255, 51, 0)), "VEC3", u8);
    expect_color(still()(9, 9), {1, 0.2F, 0});
}

TEST_F(Gltf, StripsFansAndSparseAccessorsAreRead) {
    add_card();
    for (const auto& [mode, corners] : {std::pair(5, std::vector<std::uint8_t>{0, 2, 1, 3}), {6, {0, 2, 3, 1}}}) {
        primitive()["mode"] = mode;
        primitive()["indices"] = model.add_accessor(corners, "SCALAR", u8);
        expect_four_colors(still());
    }
    const int place = model.add_view(std::as_bytes(std::span<const std::uint8_t>({3})));
    const int value = model.add_view(std::as_bytes(std::span<const float>({1, -3, 0})));
    model.json["accessors"][0]["sparse"] = {
        {"count", 1}, {"indices", {{"bufferView", place}, {"componentType", u8}}}, {"values", {{"bufferView", value}}}};
    EXPECT_GT(covered_box(wide()).bottom, 25);
}

TEST_F(Gltf, MeshoptIsDecoded) {
    add_card();
    const Shape card = square();
    const int fallback = model.append(
        "buffers", {{"byteLength", 999}, {"extensions", {{"EXT_meshopt_compression", {{"fallback", true}}}}}});
    Bytes packed(1000);
    const auto replace = [&](int accessor, std::size_t size, nlohmann::json how) {
        how.update(model.json["bufferViews"][model.add_view(std::as_bytes(std::span(packed).first(size)))]);
        model.json["accessors"][accessor]["bufferView"] = model.append(
            "bufferViews",
            {{"buffer", fallback}, {"byteLength", 48}, {"extensions", {{"EXT_meshopt_compression", how}}}});
    };
    std::vector<glm::vec3> filtered(4);
    meshopt_encodeFilterExp(filtered.data(), 4, 12, 12, &card.positions[0].x);
    replace(attributes(0)["POSITION"], meshopt_encodeVertexBuffer(packed.data(), packed.size(), filtered.data(), 4, 12),
            {{"mode", "ATTRIBUTES"}, {"filter", "EXPONENTIAL"}, {"count", 4}, {"byteStride", 12}});
    replace(primitive()["indices"], meshopt_encodeIndexBuffer(packed.data(), packed.size(), &card.triangles[0].x, 6),
            {{"mode", "TRIANGLES"}, {"count", 6}, {"byteStride", 4}});
    model.json["extensionsRequired"] = {"EXT_meshopt_compression"};
    expect_four_colors(still());
}

TEST_F(Gltf, WebpTexturesAreRead) {
    add_card();
    std::vector<glm::u8vec4> pixels;
    for (const glm::vec4 pixel : four_colors().cells) pixels.emplace_back(255.F * pixel);
    std::uint8_t* file = nullptr;
    const std::size_t size = WebPEncodeLosslessRGBA(&pixels[0].r, 16, 16, 4 * 16, &file);
    write("paint.webp", {file, file + size});
    WebPFree(file);
    model.json["images"][0] = {{"uri", "paint.webp"}};
    model.json["textures"][0] = {{"extensions", {{"EXT_texture_webp", {{"source", 0}}}}}};
    model.json["extensionsRequired"] = {"EXT_texture_webp"};
    expect_four_colors(still());
}

TEST_F(Gltf, AByteOrderMarkAndADataUriAreRead) {
    // The floats (0, 0, 0), (1, 0, 0) and (0, 1, 0).
    const std::string text = R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36,
        "uri": "data:application/gltf-buffer;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})";
    const Surface view = front(write_text("marked.gltf", "\xef\xbb\xbf" + text)).views[0];
    EXPECT_TRUE(view(5, 26).covered() && !view(26, 5).covered());
}

TEST_F(Gltf, EachInstanceIsPlaced) {
    model.add_object("Card", square(), -1);
    node(0)["translation"] = {0, 2, 0};
    node(0)["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
        {"TRANSLATION", model.add_accessor(std::vector<glm::vec3>{{-3, 0, 0}, {0, 0, 0}, {3, 0, 0}}, "VEC3")},
        {"SCALE", model.add_accessor(std::vector{glm::vec3(1), glm::vec3(0.5F), glm::vec3(1)}, "VEC3")}};
    EXPECT_EQ(std::ranges::count_if(wide().cells, &Texel::covered), 64 + 16 + 64);
    EXPECT_EQ(covered_box(wide()).top, 4);
}

TEST_F(Gltf, OnlyTheDefaultScenesVisibleNodesShow) {
    for (const float x : {-3.F, 0.F, 3.F}) model.add_object("Card", square({x, 0, 0}), -1);
    model.json["scenes"] = {{{"nodes", {0}}}, {{"nodes", {1, 2}}}};
    model.json["scene"] = 1;
    node(2)["extensions"]["KHR_node_visibility"]["visible"] = false;
    EXPECT_EQ(covered_box(wide()).left, 12);
    EXPECT_EQ(covered_box(wide()).right, 19);
}

TEST_F(Gltf, ShapeKeysHoldTheirRestWeightsAndPlay) {
    model.add_object("Card", square(), -1);
    const glm::vec3 none(0), right(2, 0, 0), up(0, 2, 0);
    primitive()["targets"] = {{{"POSITION", model.add_accessor(std::vector{up, up, none, none}, "VEC3")}},
                              {{"POSITION", model.add_accessor(std::vector{none, right, none, right}, "VEC3")},
                               {"NORMAL", model.add_accessor(std::vector(4, right), "VEC3")}}};
    model.json["meshes"][0]["weights"] = {1, 0};
    EXPECT_EQ(covered_box(wide()).top, 4);
    node(0)["weights"] = {0, 0.5};
    EXPECT_EQ(covered_box(wide()).top, 12);
    EXPECT_EQ(covered_box(wide()).right, 23);
    animate(0, "weights", model.add_accessor(std::vector<float>{0, 0, 0, 1}, "SCALAR"));
    EXPECT_EQ(edges(&Box::right), (std::vector{19, 21, 23, 25}));
    EXPECT_LT(degrees_between(played().views[0](16, 16).normal, {0, 0, 1}), 0.1F);
    EXPECT_LT(degrees_between(played().views[2](16, 16).normal, {1, 0, 1}), 0.1F);
}

TEST_F(Gltf, StepAndCubicKeysInterpolateAsSpecified) {
    model.add_object("Card", square(), -1);
    const glm::vec3 none(0), far(2, 0, 0), fast(16, 0, 0);
    animate(0, "translation", model.add_accessor(std::vector{none, far}, "VEC3"), "STEP");
    EXPECT_EQ(edges(&Box::left), (std::vector{12, 12, 12, 12}));
    // With a slope of 16 at the start, x is 16 t (1 - t)^2; with one at the end, -16 t^2 (1 - t).
    animate(0, "translation", model.add_accessor(std::vector{far, none, fast, none, none, far}, "VEC3"), "CUBICSPLINE");
    EXPECT_EQ(edges(&Box::left), (std::vector{12, 21, 20, 15}));
    animate(0, "translation", model.add_accessor(std::vector{far, none, none, fast, none, far}, "VEC3"), "CUBICSPLINE");
    EXPECT_EQ(edges(&Box::left), (std::vector{12, 9, 4, 3}));
}

TEST_F(Gltf, IntegerRotationKeysTurnAsFloatsDo) {
    model.add_object("Card", square({2, 0, 0}), -1);
    animate(0, "rotation", model.add_accessor(std::vector<glm::vec4>{{0, 0, 0, 1}, {0, 0, 0.7071F, 0.7071F}}, "VEC4"));
    const Subject expected = played();
    EXPECT_LT(covered_box(expected.views[3]).top, 6);
    animate(0, "rotation",
            add_normalized(std::vector<glm::i16vec4>{{0, 0, 0, 32767}, {0, 0, 23170, 23170}}, "VEC4", i16));
    expect_same_picture(played().views[3], expected.views[3]);
}

TEST_F(Gltf, AMetalShowsItsSpecularColour) {
    model.add_object("Card", square(), model.add_material("Gold", {0, 0, 0}, 0.4F));
    material(0)["extensions"] = {{"KHR_materials_ior", {{"ior", 0}}},
                                 {"KHR_materials_specular", {{"specularColorFactor", {1, 0.77, 0.34}}}}};
    expect_color(still()(9, 9), {1, 0.77F, 0.34F});
    material(0)["extensions"] = {{"KHR_materials_pbrSpecularGlossiness",
                                  {{"diffuseFactor", {0, 0, 0, 1}}, {"specularFactor", {1, 0.77, 0.34}}}}};
    expect_color(still()(9, 9), {1, 0.77F, 0.34F});
    auto& glossy = material(0)["extensions"]["KHR_materials_pbrSpecularGlossiness"];
    glossy = {{"diffuseFactor", {0.5, 0, 0, 1}}, {"specularFactor", {0.04, 0.04, 0.04}}};
    expect_color(still()(9, 9), {0.5F, 0, 0});
    glossy = {{"diffuseFactor", {0, 0, 0, 1}},
              {"specularGlossinessTexture", {{"index", model.add_texture(png_file(four_colors()))}}}};
    expect_four_colors(still());
    glossy["diffuseTexture"]["index"] = model.add_texture(png_file(Pixels(2, 2, {0, 0, 0, 1})));
    glossy.erase("diffuseFactor");
    expect_four_colors(still());
}

TEST_F(Gltf, EachMapHasItsOwnTransformAndTexCoord) {
    add_card();
    attributes(0)["TEXCOORD_5"] = attributes(0)["TEXCOORD_0"];
    attributes(0)["TEXCOORD_0"] = model.add_accessor(std::vector(4, glm::vec2(0.1F)), "VEC2");
    const auto placed = [](int texture, nlohmann::json transform) {
        return nlohmann::json{{"index", texture}, {"extensions", {{"KHR_texture_transform", std::move(transform)}}}};
    };
    material(0)["pbrMetallicRoughness"]["baseColorTexture"] = placed(0, {{"texCoord", 5}});
    expect_four_colors(still());
    material(0)["pbrMetallicRoughness"]["baseColorFactor"] = {0, 0, 0, 1};
    material(0)["normalTexture"] =
        placed(model.add_texture(png_file(Pixels(1, 1, {0.5F, 0.5F, 1, 1}))), {{"scale", {3, 3}}});
    material(0)["emissiveTexture"] = placed(0, {{"texCoord", 5}, {"scale", {2, 2}}});
    material(0)["emissiveFactor"] = {1, 1, 1};
    expect_four_colors(still(), 16);
}

TEST_F(Gltf, AnUnknownRequiredExtensionIsRefusedByName) {
    add_card();
    model.json["extensionsUsed"] = {"ACME_magic"};
    expect_four_colors(still());
    for (const std::string name : {"ACME_magic", "KHR_texture_basisu"}) {
        model.json["extensionsRequired"] = {name};
        EXPECT_THAT(refusal({write_model()}), AllOf(HasSubstr("model.glb"), HasSubstr(name)));
    }
}

TEST_F(Gltf, WhatIsOutOfRangeIsRefused) {
    add_card();
    const nlohmann::json sound = model.json;
    for (const auto& [place, value] : std::map<std::string, nlohmann::json>{{"/accessors/0/count", 3},
                                                                            {"/accessors/1/count", 400},
                                                                            {"/accessors/2/byteOffset", -4},
                                                                            {"/bufferViews/1/byteLength", 1 << 20},
                                                                            {"/nodes/0/mesh", 1},
                                                                            {"/nodes/0/children", {0}},
                                                                            {"/textures/0/source", "x"},
                                                                            {"/scene", 4}}) {
        model.json = sound;
        model.json[nlohmann::json::json_pointer(place)] = value;
        EXPECT_THAT(refusal({write_model()}), HasSubstr("model.glb: cannot read")) << place;
    }
}

}  // namespace
}  // namespace lambent::test
