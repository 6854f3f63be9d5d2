// What `lambent export --for libdragon` writes.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <tbb/global_control.h>

#include <glm/ext/matrix_transform.hpp>
#include <nlohmann/json.hpp>
#include <set>

#include "import/image/image_file.h"
#include "n64/animation/motion.h"
#include "n64/rom/viewer_data.h"
#include "n64_export/game_asset.h"
#include "n64_export/libdragon.h"
#include "n64_export/models.h"
#include "n64_export/support/trials.h"
#include "n64_export/tiny3d_model.h"
#include "process/disk_files.h"
#include "support/loading.h"
#include "support/workspace.h"

namespace lambent::n64::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

class N64Export : public testing::Test {
protected:
    lambent::test::ProgramRun run(const std::string& name, std::vector<std::string> flags = {}) const {
        folder_.write(name, to_bytes("v 0 0 0\nv 2 0 0\nv 0 2 0\nv 0 0 2\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"));
        flags.insert(flags.begin(),
                     {"export", (folder_.path() / name).string(), "--for", "libdragon", "-o", lit_.string()});
        if (std::ranges::count(flags, "--texture-bytes") == 0) flags.insert(flags.end(), {"--texture-bytes", "8192"});
        return lambent::test::run_lambent(flags);
    }

    std::map<fs::path, fs::file_time_type> dates() const {
        std::map<fs::path, fs::file_time_type> found;
        for (const auto& entry : fs::recursive_directory_iterator(lit_)) {
            if (entry.is_regular_file()) found[entry.path().lexically_relative(lit_)] = entry.last_write_time();
        }
        return found;
    }

    ScratchFolder folder_;
    fs::path lit_ = folder_.path() / "lit";
};

TEST_F(N64Export, HoldsTheViewersOwnSources) {
    ASSERT_EQ(run("pot.obj").exit_code, 0);
    int compared = 0;
    for (const char* part : {"shading", "relight"}) {
        for (const auto& entry : fs::directory_iterator(fs::path(LAMBENT_SOURCE_DIR) / "runtime/n64" / part)) {
            EXPECT_EQ(DiskFiles().read(lit_ / "lambent" / part / entry.path().filename(), 1 << 20),
                      DiskFiles().read(entry, 1 << 20));
            ++compared;
        }
    }
    EXPECT_GE(compared, 10);
}

TEST_F(N64Export, AnyNamesCompileAsCAndCppForBothAbisAndShareOneLibrary) {
    ASSERT_EQ(run("3 théières \"d'or\" ??\\.obj").exit_code, 0);
    ASSERT_EQ(run("sprite.obj", {"--stage", "scene", "--triangles", "40"}).exit_code, 0);
    ASSERT_EQ(run("a*\nb.obj", {"--name", "Lambent's */ int"}).exit_code, 0);
    std::vector<std::string> sources = freestanding_sources(lit_, ".c");
    EXPECT_EQ(std::ranges::count_if(sources, [](const std::string& s) { return s.ends_with("_lit.c"); }), 3);
    EXPECT_EQ(std::ranges::count_if(sources, [](const std::string& s) { return s.ends_with("/lambent_shade.c"); }), 1);
    for (const char* abi : {"-mabi=32", "-mabi=o64"}) {
        for (std::vector<std::string> flags :
             {std::vector<std::string>{"-std=c99", "-pedantic"}, {"-xc++", "-std=c++20"}}) {
            // Linking them into one object shows that no symbol is defined twice.
            flags.insert(flags.end(), {abi, "-r", "-nostdlib", "-oall.o"});
            if (abi == std::string("-mabi=32")) flags.emplace_back("-mfp32");
            flags.insert(flags.end(), sources.begin(), sources.end());
            EXPECT_NO_THROW(cross_compile(folder_, flags)) << abi << ' ' << flags[0];
        }
    }
}

TEST_F(N64Export, TheFragmentListsEveryAssetAndLeavesTheDefaultGoal) {
    ASSERT_EQ(run("1 pot's #$(x).obj").exit_code, 0);
    const std::string start = "BUILD_DIR = out\nT3D_GLTF_TO_3D = importer\ninclude lit/lambent.mk\n";
    folder_.write("Makefile", to_bytes(start + "list:\n\t@echo $(LAMBENT_FILES) $(LAMBENT_OBJS) > list\n"));
    const auto listed = [&] {
        fs::remove(folder_.path() / "list");
        folder_.run(needed_program("make"), {}, {"MAKEFLAGS="});
        const Bytes bytes = folder_.read("list");
        return std::string(bytes.begin(), bytes.end());
    };
    EXPECT_THAT(listed(), testing::AllOf(testing::StartsWith("filesystem/lit_1_pot_s_x_lit.t3dm out/"),
                                         HasSubstr("lit_1_pot_s_x_lit.o"), testing::Not(HasSubstr("lambent_scene.o"))));
    ASSERT_EQ(run("yard.obj", {"--stage", "scene", "--triangles", "40"}).exit_code, 0);
    EXPECT_THAT(listed(),
                testing::AllOf(HasSubstr("_x_lit.t3dm filesystem/yard_lit.t3dm"), HasSubstr("lambent_scene.o")));
}

TEST_F(N64Export, TablesForAnotherLibraryDoNotCompile) {
    ASSERT_EQ(run("pot.obj").exit_code, 0);
    folder_.write("lit/lambent/format.h", to_bytes("#define LAMBENT_FORMAT 1\n"));
    EXPECT_THAT(
        [&] {
            cross_compile(folder_, {"-mabi=o64", "-c", "lit/pot_lit.c"});
        },
        ThrowsMessage<std::exception>(HasSubstr("Export pot_lit again")));
}

TEST_F(N64Export, AgainTouchesOnlyWhatChangedAndRemovesSparePages) {
    ASSERT_EQ(run("cup.obj").exit_code, 0);
    ASSERT_EQ(run("pot.obj", {"--texture-bytes", "16384"}).exit_code, 0);
    folder_.write("lit/pot_lit/mine.png", {1});
    for (const auto& [name, date] : dates()) fs::last_write_time(lit_ / name, date - std::chrono::hours(1));
    const auto before = dates();
    ASSERT_EQ(run("pot.obj", {"--texture-bytes", "16384"}).exit_code, 0);
    EXPECT_TRUE(dates() == before);

    ASSERT_EQ(run("pot.obj", {"--texture-bytes", "4096"}).exit_code, 0);
    const auto after = dates();
    EXPECT_TRUE(before.contains("pot_lit/004.png"));
    EXPECT_FALSE(after.contains("pot_lit/004.png"));
    EXPECT_TRUE(after.at("pot_lit.c") != before.at("pot_lit.c"));
    for (const auto& [name, date] : before) {
        const bool may_change = name.string().starts_with("pot") && name.filename() != "mine.png";
        EXPECT_TRUE(may_change || after.at(name) == date) << name;
    }
}

TEST(N64ExportFiles, WhatLeavesNoRoomForAGameIsRefused) {
    Compiled compiled = small_object();
    compiled.object.page_entries = 256;
    Page page = compiled.object.pages.back();
    page.triangles.resize(1);
    Report report;
    compiled.object.pages.resize(450, page);
    EXPECT_THAT([&] { libdragon_files(make_asset(compiled), "a", "", report); },
                ThrowsMessage<std::exception>(HasSubstr("a game has 3240 KiB")));
}

TEST(N64ExportFiles, WhatIsTooLargeForTheViewerStillGoesIntoAGame) {
    Compiled compiled = small_object();
    std::vector<Triangle>& triangles = compiled.object.pages.back().triangles;
    triangles.resize(60000, triangles[0]);
    const Asset asset = make_asset(compiled);
    Report report;
    EXPECT_THAT([&] { viewer_program(asset, report); }, ThrowsMessage<std::exception>(HasSubstr("4096 KiB")));
    EXPECT_TRUE(libdragon_files(asset, "a", "", report).contains("a_lit/model.glb"));
}

TEST(N64ExportFiles, ASceneKeepsItsSkyWhateverTheRomsBackground) {
    Project project{.target = Target::libdragon, .n64 = {.triangles = 40}};
    project.light.background = Rgb8{255, 0, 0};
    Report report;
    const Asset asset = make_asset(compile(tiled_cylinder(), project));
    EXPECT_TRUE(libdragon_files(asset, "a", "", report).contains("a_lit/sky.png"));
}

TEST(N64ExportFiles, AreTheSameOnOneThread) {
    Report report;
    const Artifacts files = libdragon_files(make_asset(small_scene(1)), "a", "", report);
    const tbb::global_control one(tbb::global_control::max_allowed_parallelism, 1);
    EXPECT_TRUE(libdragon_files(make_asset(small_scene(1)), "a", "", report) == files);
}

TEST(N64ExportFiles, PngsShowThePagesEntries) {
    Report report;
    const Compiled compiled = small_object();
    const Artifacts files = libdragon_files(make_asset(compiled), "a", "", report);
    for (std::size_t i = 0; i < compiled.object.pages.size(); ++i) {
        const Bytes& png = files.at(fmt::format("a_lit/{:03}.png", i));
        constexpr int color_type_offset = 25, indexed = 3;
        ASSERT_EQ(png[color_type_offset], indexed);
        const IndexedTexture& page = compiled.object.pages[i].texture;
        const auto pixels = std::get<Image::Bytes8>(decode_image(png, "").pixels);
        ASSERT_EQ(pixels.size(), page.indices.cells.size());
        for (std::size_t k = 0; k < pixels.size(); ++k) {
            ASSERT_EQ((Rgb8{pixels[k].r, pixels[k].g, pixels[k].b}),
                      to_rgb8(page.entries[page.indices.cells[k]].albedo));
        }
    }
}

// The file's own pose is the reference, and Lambent's importer plays what was exported.
TEST(N64ExportFiles, TheSkeletonMovesEachVertexAsTheFileDoes) {
    Scene scene = bending_body();
    // In centimetres, mirrored, off the origin, and with names that repeat or are not UTF-8.
    scene.nodes[0].transform = glm::translate(glm::scale(glm::mat4(1), {-100, 100, 100}), {3, 1, 0});
    scene.nodes[0].name = scene.nodes[1].name = "t\xFFp";
    scene.nodes[2].parent = 0;
    scene.animations.push_back(
        {"Rig|Shrink",
         1,
         1.5F,
         {{2, {{1, glm::vec3(0)}}, {{1, glm::quat(1, 0, 0, 0)}}, {{1, glm::vec3(1)}, {1.5F, glm::vec3(0)}}}}});
    Project project{.n64 = {.texture_bytes = 4 << 10}};
    project.input.animation = "Bend,Shrink";
    const Compiled compiled = compile(scene, project);
    const Motion& motion = compiled.model.motion;
    const ScratchFolder folder;
    Report report;
    for (const auto& [name, bytes] : libdragon_files(make_asset(compiled), "a", "", report)) folder.write(name, bytes);
    const Scene exported = lambent::test::disk_scene({.inputs = {folder.path() / "a_lit/model.glb"}});
    const auto root = std::ranges::find(exported.nodes, "lambent root", &Node::name) - exported.nodes.begin();

    for (const char* name : {"Bend", "Shrink"}) {
        const Animation* own = find_animation(scene, name);
        const std::vector<glm::mat4> joints = node_transforms(exported, find_animation(exported, name), 0.4F);
        std::vector<glm::mat4> bones;
        for (const Bone& bone : motion.rig.bones) bones.push_back(joints.at(root + bone.node) * bone.from_mesh);
        const std::vector<Mesh> wanted = pose(scene, own, own->start + 0.4F);
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            const Mesh& mesh = compiled.model.meshes[i];
            for (std::size_t k = 0; k < mesh.vertices.size(); ++k) {
                const glm::vec3 moved = blended(bones, mesh.influences[k]) * glm::vec4(mesh.vertices[k].position, 1);
                ASSERT_LT(glm::distance(
                              moved, (wanted[i].vertices[k].position - compiled.model.centre) / compiled.model.radius),
                          1e-3)
                    << name;
            }
        }
    }
}

// Reads a binary glTF's attributes, all of which are floats.
class GlbReader {
public:
    explicit GlbReader(const Bytes& file) : file_(file) {
        std::memcpy(&text_size_, &file[12], 4);
        json = nlohmann::json::parse(&file[20], &file[20] + text_size_);
    }

    template <class Item>
    std::vector<Item> attribute(std::size_t mesh, const char* name) const {
        const auto& accessor = json["accessors"][json["meshes"][mesh]["primitives"][0]["attributes"][name].get<int>()];
        std::vector<Item> items(accessor["count"].get<int>());
        const int offset = json["bufferViews"][accessor["bufferView"].get<int>()]["byteOffset"];
        std::copy_n(&file_[28 + text_size_ + offset], items.size() * sizeof(Item),
                    reinterpret_cast<std::uint8_t*>(items.data()));
        return items;
    }

    nlohmann::json json;

private:
    const Bytes& file_;
    std::uint32_t text_size_ = 0;
};

TEST(N64ExportFiles, TheImportersArithmeticGivesBackEveryVertex) {
    GameAsset asset = make_game_asset(make_asset(small_scene(0)));
    // Every byte in every channel, whatever the bake gave.
    int next = 0;
    for (GamePart& part : asset.parts) {
        for (glm::u8vec4& color : part.colors) color = glm::ivec4(0, 64, 128, 192) + next++;
    }
    ASSERT_GE(next, 256);
    const Bytes file = tiny3d_model(asset);
    const GlbReader glb(file);
    ASSERT_EQ(glb.json["meshes"].size(), asset.parts.size());
    for (std::size_t i = 0; i < asset.parts.size(); ++i) {
        const auto& material = glb.json["materials"][glb.json["meshes"][i]["primitives"][0]["material"].get<int>()];
        EXPECT_EQ(material["name"], fmt::format("group{:04}", asset.parts[i].group));
        const auto& size = material["extras"]["f3d_mat"]["tex0"]["tex_reference_size"];
        const auto colors = glb.attribute<glm::vec4>(i, "COLOR_0");
        const auto positions = glb.attribute<glm::vec3>(i, "POSITION");
        const auto uvs = glb.attribute<glm::vec2>(i, "TEXCOORD_0");
        std::set<std::array<int, 5>> distinct;
        for (std::size_t k = 0; k < colors.size(); ++k) {
            const glm::u8vec4 color(255.F * glm::vec4(glm::pow(glm::vec3(colors[k]), glm::vec3(0.4545F)), colors[k].a));
            ASSERT_EQ(color, asset.parts[i].colors[k]);
            const int unit = asset.fields.position_unit;
            const glm::ivec3 place =
                glm::ivec3(glm::round(positions[k] * static_cast<float>(unit))) * (LAMBENT_POSITION_UNIT / unit);
            const glm::ivec2 texel = glm::ivec2(uvs[k] * glm::vec2(size[0].get<int>(), size[1].get<int>()) * 32.F) - 16;
            const console::Vertex& v = asset.parts[i].vertices[k];
            const std::array<int, 5> values{place.x, place.y, place.z, texel.x, texel.y};
            ASSERT_EQ(values, (std::array<int, 5>{v.x, v.y, v.z, v.s, v.t}));
            ASSERT_TRUE(distinct.insert(values).second);
        }
    }
}

}  // namespace
}  // namespace lambent::n64::test
