#include <fmt/format.h>

#include "inputs/model_test.h"

namespace lambent::test {
namespace {

class ObjAndFbx : public ModelTest {
protected:
    void SetUp() override {
        write_png("four colours.png", four_colors());
        write_png("bump.png", bump);
    }

    std::string write_obj(const std::string& statements,
                          const std::string& start = "mtllib my card.mtl\nusemtl Wet Paint\n",
                          const std::string& color = "") const {
        write_text("my card.mtl", "\xef\xbb\xbfnewmtl Wet Paint\n" + statements + "\n");
        return write_text(
            "card.obj",
            fmt::format(
                "\xef\xbb\xbf{0}v -1 -1 0{1}\nv 1 -1 0{1}\nv 1 1 0{1}\nv -1 1 0{1}\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                "f 1/1 2/2 \\\r\n -2/3 4/4 # a square\n",
                start, color));
    }
    Surface obj(const std::string& statements, const Arguments& more = {}) {
        return front(write_obj(statements), more).views[0];
    }

    std::string write_fbx(const std::string& objects, const std::string& connections,
                          const std::string& settings = "") const {
        return write_text(
            "model.fbx",
            fmt::format(
                "; FBX 7.4.0 project file\nFBXHeaderExtension: {{\nFBXVersion: 7400\n}}\n"
                "GlobalSettings: {{\nProperties70: {{\n{}\n}}\n}}\nObjects: {{\n{}\n}}\nConnections: {{\n{}\n}}\n",
                settings, objects, connections));
    }
    // A model with this id, and its geometry with the next.
    static std::string fbx_card(int id, const std::string& corners = "-1,-1,0,1,-1,0,1,1,0,-1,1,0") {
        return fmt::format(R"(Model: {}, "Model::Card", "Mesh" {{
Version: 232
}}
Geometry: {}, "Geometry::Card", "Mesh" {{
Vertices: *12 {{ a: {} }}
PolygonVertexIndex: *4 {{ a: 0,1,2,-4 }}
LayerElementUV: 0 {{
MappingInformationType: "ByPolygonVertex"
ReferenceInformationType: "Direct"
UV: *8 {{ a: 0,0,1,0,1,1,0,1 }}
}}
LayerElementMaterial: 0 {{
MappingInformationType: "AllSame"
ReferenceInformationType: "IndexToDirect"
Materials: *1 {{ a: 0 }}
}}
Layer: 0 {{
LayerElement: {{
Type: "LayerElementUV"
TypedIndex: 0
}}
LayerElement: {{
Type: "LayerElementMaterial"
TypedIndex: 0
}}
}}
}}
)",
                           id, id + 1, corners);
    }
    static std::string joined(std::initializer_list<std::pair<int, int>> children_and_parents) {
        std::string text;
        for (const auto& [child, parent] : children_and_parents)
            text += fmt::format("C: \"OO\",{},{}\n", child, parent);
        return text;
    }

    const Pixels bump = flattened(ball_normals(32, false), {0.5F, 0.5F, 1});
    const Surface flat = surface_of(Pixels(32, 32, {0.5F, 0.5F, 1, 1}));
};

TEST_F(ObjAndFbx, AMapsOptionsApplyWhereverTheyStand) {
    for (const std::string map :
         {"map_Kd four colours.png", "MAP_KD \"four colours.png\"", "map_Kd -blendu on -mm 0 1 four colours.png"})
        expect_four_colors(obj(map));
    for (const std::string map :
         {"map_Kd -s 2 2 1 four colours.png", "map_Kd -s 2 2 four colours.png", "map_Kd four colours.png -s 2 2"})
        expect_four_colors(obj(map), 16);
    expect_color(obj("map_Kd -o 0.5 0.5 0 four colours.png")(8, 8), {1, 1, 0});
    expect_color(obj("map_Kd -clamp on -s 2 2 four colours.png")(20, 12), {0, 1, 0});
}

TEST_F(ObjAndFbx, ABumpHasItsStrength) {
    expect_same_picture(obj("bump bump.png -bm 1"), surface_of(bump), 1, 0);
    expect_same_picture(obj("map_Bump -bm 0 bump.png"), flat, 0.1F, 0);
    for (const int strength : {0, 1}) {
        const std::string file = write_fbx(fbx_card(1) + fmt::format(R"(Material: 3, "Material::Paint", "" {{
ShadingModel: "phong"
Properties70: {{
P: "BumpFactor", "double", "Number", "",{}
}}
}}
Texture: 4, "Texture::Bump", "" {{
RelativeFilename: "bump.png"
}})",
                                                                     strength),
                                           joined({{1, 0}, {2, 1}, {3, 1}}) + R"(C: "OP",4,3,"NormalMap")");
        expect_same_picture(front(file).views[0], strength == 0 ? flat : surface_of(bump), 1, 0);
    }
}

TEST_F(ObjAndFbx, GreenIsDownByNameOrFlag) {
    const Pixels down = turned(bump, {1, 0, 0, 0, -1, 0, 0, 0, 1});
    write_png("b_Normal_DirectX.png", down);
    write_png("plain.png", down);
    write_png("b_nor_dx.png", bump);
    expect_same_picture(obj("norm b_Normal_DirectX.png"), surface_of(bump), 1, 0);
    EXPECT_THAT(said, HasSubstr("green down"));
    expect_same_picture(obj("norm plain.png", {"--green", "down"}), surface_of(bump), 1, 0);
    expect_same_picture(obj("norm b_nor_dx.png", {"--green", "up"}), surface_of(bump), 1, 0);
    EXPECT_THAT(refusal({write_obj("Kd 1 0 0"), "--green", "down"}), HasSubstr("no normal map"));
}

TEST_F(ObjAndFbx, VertexColoursMultiplyAMaterialAndReplaceNone) {
    const std::string painted = "mtllib my card.mtl\nusemtl Wet Paint\n";
    expect_color(front(write_obj("Kd .8 .05 .05", painted, " 1 1 1")).views[0](9, 9), {0.8F, 0.05F, 0.05F});
    expect_color(front(write_obj("Kd 0.5", painted, " 0 1 1")).views[0](9, 9), {0, 0.5F, 0.5F});
    expect_color(front(write_obj("", "", " 255 0 255")).views[0](9, 9), {1, 0, 1});
}

TEST_F(ObjAndFbx, AMetalShowsItsColourAndBlackPlasticStaysBlack) {
    expect_color(obj("Kd 0 0 0\nKs 1 .77 .34")(9, 9), {1, 0.77F, 0.34F});
    expect_color(obj("Kd 0 0 0\nKs .9 .9 .9\nillum 3")(9, 9), glm::vec3(0.9F));
    expect_four_colors(obj("Kd 0 0 0\nmap_Ks four colours.png"));
    expect_color(obj("Kd 0 0 0\nKs 1 1 1\nillum 2")(9, 9), glm::vec3(0));
    expect_color(obj("Kd .1 .2 .3\nmap_Ks lost.png")(9, 9), {0.1F, 0.2F, 0.3F});
}

TEST_F(ObjAndFbx, AMaterialThatIsNotThereIsRefusedByName) {
    const std::string file = write_obj("Kd 1 0 0", "mtllib my card.mtl\nusemtl Other\n");
    EXPECT_THAT(refusal({file}), AllOf(HasSubstr("'Other'"), HasSubstr("--skip-missing")));
    EXPECT_FALSE(front(file, {"--skip-missing"}).has_albedo);
    write_text("more.mtl", "newmtl Other\nKd 0 1 0");
    write_text("first.mtl", "newmtl First");
    expect_color(front(write_obj("", "mtllib first.mtl more.mtl\nusemtl Other\n")).views[0](9, 9), {0, 1, 0});
}

TEST_F(ObjAndFbx, Latin1NamesBuildAndUtf16IsRefusedByName) {
    const std::string file =
        write_obj("newmtl Mat\xe9riau\nKd 1 0 0", "mtllib my card.mtl\no Carr\xe9\nusemtl Mat\xe9riau\n");
    ASSERT_EQ(run_lambent({"init", file, "-o", path("lambent.toml")}).err, "");
    EXPECT_THAT(read_text("lambent.toml"), AllOf(HasSubstr("Matériau"), HasSubstr("Carré")));
    expect_color(front(path("lambent.toml")).views[0](9, 9), {1, 0, 0});
    for (const Bytes& wide : {Bytes{0xff, 0xfe, 'n', 0, 'e', 0}, Bytes{0, 'n', 0, 'e'}}) {
        write("my card.mtl", wide);
        EXPECT_THAT(refusal({file}), HasSubstr("my card.mtl: it is saved as UTF-16"));
    }
}

TEST_F(ObjAndFbx, AnUpAxisHasASign) {
    const Surface expected = front(write_text("y.obj", "v -1 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n")).views[0];
    const auto up = [](int axis) {
        return fmt::format(
            "P: \"UpAxis\", \"int\", \"Integer\", \"\",{}\nP: \"UpAxisSign\", \"int\", \"Integer\", \"\",-1", axis);
    };
    for (const auto& [axis, corners] : {std::pair(1, "-1,0,0,0,0,0,1,0,0,0,-2,0"), {2, "-1,0,0,0,0,0,1,0,0,0,0,-2"}})
        expect_same_picture(front(write_fbx(fbx_card(1, corners), joined({{1, 0}, {2, 1}}), up(axis))).views[0],
                            expected);
    expect_same_picture(front(write_text("down.obj", "v -1 0 0\nv 1 0 0\nv 0 -2 0\nf 1 2 3\n"), {"--up=-y"}).views[0],
                        expected);
}

TEST_F(ObjAndFbx, BonesOfOneNameEachMoveTheirOwnMesh) {
    std::string objects, connections;
    for (const auto& [id, x] : {std::pair(10, -2), {20, 2}}) {
        objects += fbx_card(id) + fmt::format(R"(Model: {}, "Model::Bone", "LimbNode" {{
Properties70: {{
P: "Lcl Translation", "Lcl Translation", "", "A",{},0,0
}}
}}
Deformer: {}, "Deformer::Skin", "Skin" {{
Version: 101
}}
Deformer: {}, "SubDeformer::Bone", "Cluster" {{
Indexes: *4 {{ a: 0,1,2,3 }}
Weights: *4 {{ a: 1,1,1,1 }}
Transform: *16 {{ a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }}
TransformLink: *16 {{ a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }}
}}
)",
                                              id + 2, x, id + 3, id + 4);
        connections +=
            joined({{id, 0}, {id + 1, id}, {id + 2, 0}, {id + 3, id + 1}, {id + 4, id + 3}, {id + 2, id + 4}});
    }
    const std::string file = write_fbx(objects, connections);
    const Surface view = front(file, {"--span", "8"}).views[0];
    EXPECT_TRUE(view(8, 16).covered() && view(24, 16).covered() && !view(16, 16).covered());
    EXPECT_THAT(refusal({file, "--hide", "Card"}), HasSubstr("every part is hidden"));
}

}  // namespace
}  // namespace lambent::test
