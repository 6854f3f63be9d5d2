#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <tbb/task_arena.h>

#include "inputs/model_test.h"
#include "models/models.h"

namespace lambent::test {
namespace {

class ModelShapes : public ModelTest {
protected:
    // The model is a ball of radius 1 about the origin.
    void expect_ball(const std::string& file, float degrees) {
        const Subject subject = front(file, {"--span", std::to_string(1 / 0.42)});
        expect_same_picture(subject.views[0], surface_of(ball_normals(32)), degrees, 0.03F);
    }

    // Ends a second after it starts, 2 further to the right.
    void add_slide(int target, const std::string& name) {
        const int times = model.add_accessor(std::vector{0.F, 1.F}, "SCALAR");
        const int places = model.add_accessor(std::vector<glm::vec3>{{0, 0, 0}, {2, 0, 0}}, "VEC3");
        nlohmann::json& animation = model.json["animations"].emplace_back();
        animation["name"] = name;
        animation["samplers"][0] = {{"input", times}, {"output", places}};
        animation["channels"][0] = {{"sampler", 0}, {"target", {{"node", target}, {"path", "translation"}}}};
    }

    // It has too many triangles to be taken for low-poly art.
    const Shape sphere = example::ball({}, glm::vec3(1), 76);
};

TEST_F(ModelShapes, ABallHasABallsNormalsAndNoOcclusion) {
    model.add_object("Ball", sphere, -1);
    expect_ball(write_model(), 1);
    const Subject subject = front(write_model());
    EXPECT_FALSE(subject.has_albedo);
    for (const Texel& texel : texels_of(subject)) ASSERT_GT(texel.occlusion, 0.99F);
}

TEST_F(ModelShapes, ACornerIsOccluded) {
    model.add_object("Wall", square(), -1);
    model.add_object("Floor", example::sheet(1, 1, [](float u, float v) { return glm::vec3(2 * u - 1, -1, 2 * v); }),
                     -1);
    const Surface view = front(write_model()).views[0];
    EXPECT_NEAR(view(16, 31).occlusion, 0.5F, 0.15F);
    EXPECT_GT(view(16, 1).occlusion, 0.8F);
}

TEST_F(ModelShapes, MissingNormalsAreSmoothOnCurvesAndSharpAtEdges) {
    model.add_object("Ball", {sphere.positions, {}, {}, sphere.triangles}, -1);
    expect_ball(write_model(), 1.5F);
    const auto cube = write_text("cube.obj",
                                 "v -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\nv -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\n"
                                 "f 1 2 3 4\nf 2 6 7 3\nf 6 5 8 7\nf 5 1 4 8\nf 4 3 7 8\nf 5 6 2 1\n");
    const auto texels = texels_of(front(cube));
    EXPECT_EQ(texels.size(), 32U * 32);
    for (const Texel& texel : texels) ASSERT_LT(degrees_between(texel.normal, {0, 0, 1}), 0.1F);
}

TEST_F(ModelShapes, AConcavePolygonKeepsItsNotch) {
    const Subject subject =
        front(write_text("l.OBJ", "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nf 3 4 5 6 1 2\n"));
    EXPECT_EQ(texels_of(subject).size(), 32U * 32 * 3 / 4);
    EXPECT_FALSE(subject.views[0](20, 12).covered());
}

TEST_F(ModelShapes, AMirroredNodeIsNotInsideOut) {
    node(model.add_object("Ball", sphere, add_white("Single-sided")))["scale"] = {-1, 1, 1};
    expect_ball(write_model(), 1);
}

TEST_F(ModelShapes, UnitsAndPlaceDoNotMatter) {
    model.add_object("Egg", example::ball({}, {1, 2, 1}), -1);
    const Surface expected = front(write_model()).views[0];
    for (const float scale : {1e-6F, 100.F, 1e9F}) {
        node(0)["scale"] = {scale, scale, scale};
        node(0)["translation"] = {500 * scale, 0, -300 * scale};
        expect_same_picture(front(write_model()).views[0], expected, 0.5F);
    }
}

TEST_F(ModelShapes, ZUpStandsUprightByFormatOrFlag) {
    const auto stl = write_text("spike.stl",
                                "solid s\nfacet normal 0 -1 0\nouter loop\nvertex -1 0 0\nvertex 1 0 0\nvertex 0 0 2\n"
                                "endloop\nendfacet\nendsolid s\nsolid empty\nendsolid empty\n");
    const Surface expected = front(write_text("y.obj", "v -1 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n")).views[0];
    expect_same_picture(front(stl).views[0], expected);
    expect_same_picture(front(write_text("z.obj", "v -1 0 0\nv 1 0 0\nv 0 0 2\nf 1 2 3\n"), {"--up", "z"}).views[0],
                        expected);
}

TEST_F(ModelShapes, AZUpFbxInCentimetresStandsUpright) {
    const auto fbx = write_text("spike.fbx", R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
}
GlobalSettings: {
  Properties70: {
    P: "UpAxis", "int", "Integer", "",2
  }
}
Objects: {
  Geometry: 1, "Geometry::Spike", "Mesh" {
    Vertices: *9 {
      a: -100,0,0,100,0,0,0,0,200
    }
    PolygonVertexIndex: *3 {
      a: 0,1,-3
    }
  }
  Model: 2, "Model::Spike", "Mesh" {
    Version: 232
  }
}
Connections: {
  C: "OO",2,0
  C: "OO",1,2
}
)");
    expect_same_picture(front(fbx).views[0],
                        front(write_text("y.obj", "v -1 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n")).views[0]);
}

TEST_F(ModelShapes, DracoIsDecoded) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(static_cast<int>(sphere.triangles.size()));
    const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    for (unsigned face = 0; face < sphere.triangles.size(); ++face) {
        const auto at = [&](int corner) { return &sphere.positions[sphere.triangles[face][corner]]; };
        builder.SetAttributeValuesForFace(position, draco::FaceIndex(face), at(0), at(1), at(2));
    }
    const auto mesh = builder.Finalize();
    draco::EncoderBuffer packed;
    draco::Encoder encoder;
    encoder.SetEncodingMethod(draco::MESH_SEQUENTIAL_ENCODING);
    ASSERT_TRUE(encoder.EncodeMeshToBuffer(*mesh, &packed).ok());
    model.add_object("Ball", {sphere.positions, {}, {}, sphere.triangles}, -1);
    model.json["accessors"][0]["count"] = mesh->num_points();
    for (auto& accessor : model.json["accessors"]) accessor.erase("bufferView");
    const int bytes = model.add_accessor(*packed.buffer(), "SCALAR", GltfWriter::byte_component);
    model.json["extensionsUsed"] = model.json["extensionsRequired"] = {"KHR_draco_mesh_compression"};
    model.json["meshes"][0]["primitives"][0]["extensions"]["KHR_draco_mesh_compression"] = {
        {"bufferView", model.json["accessors"][bytes]["bufferView"]}, {"attributes", {{"POSITION", 0}}}};
    constexpr int unsigned_short = 5123, unsigned_int = 5125;
    for (const int index_type : {unsigned_short, unsigned_int}) {
        model.json["accessors"][1]["componentType"] = index_type;
        expect_ball(write_model(), 1.5F);
    }
    const Bytes glb = model.glb();
    write("packed.bin", {glb.end() - model.json["buffers"][0]["byteLength"].get<int>(), glb.end()});
    model.json["buffers"][0]["uri"] = "packed.bin";
    expect_ball(write_text("model.gltf", model.json.dump()), 1.5F);
}

TEST_F(ModelShapes, NanInfinityAndDegenerateTrianglesAreDropped) {
    Shape broken = sphere;
    const auto first = static_cast<unsigned>(broken.positions.size());
    broken.positions.insert(broken.positions.end(), {{50, 0, 0}, {60, 0, 0}, {70, 0, 0}, {NAN, 0, 0}, {3e38F, 1, 0}});
    broken.normals.resize(broken.positions.size());
    broken.uvs.resize(broken.positions.size(), glm::vec2(INFINITY));
    broken.triangles.insert(
        broken.triangles.end(),
        {{first, first + 1, first + 2}, {0, 600, first + 3}, {0, 600, first + 4}, {first, first, 0}});
    for (std::size_t index = 0; index < first; index += 7) broken.normals[index] = glm::vec3(NAN);
    model.add_object("Ball", broken, -1);
    expect_ball(write_model(), 1.5F);
    EXPECT_EQ(covered_box(front(write_model()).views[0]).left, 0);
    EXPECT_THAT(refusal({write_text("line.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n")}),
                HasSubstr("line.obj: the model has no triangle"));
}

TEST_F(ModelShapes, EveryViewFitsAndTheWidestFillsTheFrame) {
    const Subject subject = load({write("teapot.glb", example::teapot()), "--size", "64x64"});
    ASSERT_EQ(subject.views.size(), 32U);
    int widest = 0;
    for (const Surface& view : subject.views) {
        const Box box = covered_box(view);
        ASSERT_TRUE(box.left > 0 && box.top > 0 && box.right < 63 && box.bottom < 63);
        widest = std::max(widest, box.right - box.left + 1);
    }
    EXPECT_GE(widest, 60);
}

TEST_F(ModelShapes, ALongThingIsNotFirstSeenEndOn) {
    model.add_object("Fish", example::ball({}, {1, 1, 6}), -1);
    const Box box = covered_box(load({write_model(), "--size", "32", "--views", "4"}).views[0]);
    EXPECT_GT(box.right - box.left, 2 * (box.bottom - box.top));
}

TEST_F(ModelShapes, SmallViewsDoNotShimmer) {
    const int checks = add_white("Checks");
    material(checks)["pbrMetallicRoughness"]["baseColorTexture"]["index"] =
        model.add_texture(png_file(paint(128, 128, [](int x, int y) { return glm::vec4(glm::vec3((x + y) % 2), 1); })));
    model.add_object("Ball", sphere, checks);
    const Subject subject = load({write_model(), "--size", "16", "--views", "7"});
    for (int view = 0; view < 7; ++view) {
        expect_same_picture(subject.views[view], subject.views[0], 1, 0.03F);
        for (const Texel& texel : texels_of(subject, "", view)) ASSERT_NEAR(texel.albedo.g, 0.5F, 0.05F);
    }
}

TEST_F(ModelShapes, ViewsTurnTheFrontRightAndRowsTiltIt) {
    model.add_object("Card", square(), -1);
    const Subject subject = load({write_model(), "--views", "8", "--rows", "2", "--tilt", "0,60", "--size", "16"});
    ASSERT_EQ(subject.views.size(), 16U);
    EXPECT_EQ(subject.rows, 2);
    EXPECT_LT(degrees_between(subject.views[1](8, 8).normal, {1, 0, 1}), 0.1F);
    EXPECT_LT(degrees_between(subject.views[8](8, 8).normal, {0, -std::sqrt(3.F), 1}), 0.1F);
    EXPECT_THAT(refusal({write_model(), "--views", "100", "--rows", "3"}), HasSubstr("limit of 256 views"));
}

TEST_F(ModelShapes, ANodeAnimationMakesTheViews) {
    add_slide(model.add_object("Card", square(), -1), "Armature|Slide");
    const Subject subject =
        load({write_model(), "--animation", "slide", "--views", "4", "--turn", "0", "--size", "28x16"});
    EXPECT_EQ(subject.views_per_second, 4);
    for (int view = 0; view < 4; ++view) EXPECT_EQ(covered_box(subject.views[view]).left, 4 * view);
    EXPECT_THAT(refusal({write_model(), "--animation", "Run"}), AllOf(HasSubstr("'Run'"), HasSubstr("Armature|Slide")));
}

TEST_F(ModelShapes, ASkinFollowsItsBones) {
    model.add_object("Card", square(), -1);
    // The left edge stays, and the right edge goes half as far as the bone.
    attributes(0)["JOINTS_0"] =
        model.add_accessor(std::vector(4, glm::u8vec4(0, 1, 0, 0)), "VEC4", GltfWriter::byte_component);
    const glm::vec4 left(1, 0, 0, 0), right(0.5F, 0.5F, 0, 0);
    attributes(0)["WEIGHTS_0"] = model.add_accessor(std::vector{left, right, left, right}, "VEC4");
    node(0)["skin"] = 0;
    node(1)["name"] = "Still";
    node(2)["name"] = "Card";
    model.json["scenes"][0]["nodes"] = {0, 1, 2};
    model.json["skins"][0] = {{"joints", {1, 2}},
                              {"inverseBindMatrices", model.add_accessor(std::vector(2, glm::mat4(1)), "MAT4")}};
    add_slide(2, "Stretch");
    const Subject subject =
        load({write_model(), "--animation", "Stretch", "--views", "4", "--turn", "0", "--size", "22x16"});
    for (int view = 0; view < 4; ++view) {
        EXPECT_EQ(covered_box(subject.views[view]).left, 0);
        EXPECT_EQ(covered_box(subject.views[view]).right, 15 + 2 * view);
    }
}

TEST_F(ModelShapes, TooManyTrianglesAreRefusedBeforeTheyAreRead) {
    model.add_object("Card", square(), -1);
    model.json["accessors"].back()["count"] = 3'000'000'000;
    EXPECT_THAT(refusal({write_model()}), HasSubstr("1000000000 triangles, more than the limit of 10000000"));
}

TEST_F(ModelShapes, DamagedModelsAreNamed) {
    const Bytes whole = example::handheld();
    EXPECT_THAT(refusal({write("cut.glb", {whole.begin(), whole.begin() + whole.size() / 2})}),
                HasSubstr("cut.glb: cannot read"));
    EXPECT_THAT(refusal({write_text("far.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n")}), HasSubstr("far.obj"));
    EXPECT_THAT(refusal({write_text("vast.off", "OFF\n3 99999 0\n")}), HasSubstr("counts 99999 items"));
    EXPECT_THAT(refusal({write_text("vast.ply", "ply\nformat ascii 1.0\nelement vertex 99999\nend_header\n")}),
                HasSubstr("counts 99999 items"));
}

TEST_F(ModelShapes, ViewsAreTheSameAtAnyThreadCount) {
    const Arguments arguments{write("teapot.glb", example::teapot()), "--size", "48", "--views", "3"};
    const auto with_threads = [&](int count) {
        return tbb::task_arena(count).execute([&] { return load(arguments); });
    };
    const auto same = [](const Texel& a, const Texel& b) {
        return a.normal == b.normal && a.albedo == b.albedo && a.occlusion == b.occlusion && a.coverage == b.coverage &&
               a.material == b.material;
    };
    const Subject one = with_threads(1), many = with_threads(tbb::task_arena::automatic);
    for (int view = 0; view < 3; ++view)
        EXPECT_TRUE(std::ranges::equal(one.views[view].cells, many.views[view].cells, same));
}

TEST_F(ModelShapes, ALowPolyGltfWithoutNormalsHasFlatFaces) {
    // A roof whose two sides lean 20 degrees.
    const Shape roof = example::sheet(2, 1, [](float u, float v) {
        return glm::vec3(2 * u - 1, 1 - 2 * v, -std::tan(glm::radians(20.F)) * std::abs(2 * u - 1));
    });
    model.add_object("Roof", {roof.positions, {}, {}, roof.triangles}, -1);
    for (const Texel& texel : texels_of(front(write_model())))
        ASSERT_NEAR(degrees_between(texel.normal, {0, 0, 1}), 20, 0.1F);
}

}  // namespace
}  // namespace lambent::test
