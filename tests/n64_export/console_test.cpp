// Exports in MAME, against the viewer. The tests of libdragon's tools skip unless N64_INST and tiny3d are there.
#include <gmock/gmock.h>

#include "n64/expect_close.h"
#include "n64_export/game_asset.h"
#include "n64_export/models.h"
#include "n64_export/support/cycles.h"
#include "n64_support/posed.h"
#include "support/loading.h"
#include "verify/n64/shots.h"

namespace lambent::n64::test {
namespace {

std::vector<console::Pose> two_poses(const Compiled& compiled) {
    std::vector<console::Pose> poses(2, compiled.presentation.pose);
    poses[1].light_azimuth += 1.77F;
    poses[1].lamp_angle = 0.6F;
    poses[1].moment = 0.8F;
    return poses;
}

// The two work out the lights' places in different steps, so a colour may round the other way.
void expect_viewers_palettes(const Compiled& compiled, std::span<const console::Pose> poses,
                             std::span<const Trial> trials) {
    const Bytes rom = rom_of(compiled);
    const std::vector<Shot> shots = shoot(rom, poses);
    const std::size_t entries = 16 * header_of(rom).palette_blocks;
    for (std::size_t i = 0; i < poses.size(); ++i) {
        int blocks = 0, lit = 0, unequal = 0;
        for (const lambent_job& job : shots[i].jobs) blocks += job.block_count;
        EXPECT_EQ(trials[i].result.shaded_blocks, blocks);
        for (std::size_t k = 0; k < entries; ++k) {
            const int ours = trials[i].palettes[k], theirs = shots[i].palettes[k];
            if (ours == 0) continue;
            ++lit;
            unequal += ours != theirs ? 1 : 0;
            for (const int shift : {11, 6, 1}) ASSERT_NEAR(ours >> shift & 31, theirs >> shift & 31, 1) << k;
        }
        EXPECT_GT(lit, 8 * blocks);
        EXPECT_LE(unequal, lit / 100);
    }
}

TEST(N64ExportInMame, AnObjectsPalettesAreTheViewers) {
    const Compiled compiled = small_object();
    const std::vector<console::Pose> poses = two_poses(compiled);
    expect_viewers_palettes(compiled, poses, try_without_libdragon(compiled, poses));
}

TEST(N64ExportInMame, APosedObjectsPalettesAreTheViewers) {
    const Compiled compiled = small_figure();
    const std::vector<console::Pose> poses = two_poses(compiled);
    expect_viewers_palettes(compiled, poses, try_without_libdragon(compiled, poses));
}

// A roof over the middle of a floor, at a height of 1. The sun stands 45 degrees up, towards +x.
void expect_light_of_the_floor(const auto& run_trials) {
    Scene scene;
    add_part(scene, floor_mesh(5), ribbed_material(glm::vec3(0.5F)));
    add_part(scene, quad_mesh({-1, 1, 1}, {2, 0, 0}, {0, 0, -2}));
    const Compiled compiled = compile(scene, {.n64 = {.triangles = 400, .sun = glm::vec2(90, 45)}});
    const glm::vec3 in_the_open(2.2F, 0.4F, 0), under_the_roof(-0.5F, 0.4F, 0), on_the_roof(-0.5F, 1.4F, 0),
        beyond(-3.5F, 0.4F, 0);
    std::vector<console::Pose> poses;
    for (const glm::vec3 place : {in_the_open, under_the_roof, on_the_roof, beyond, glm::vec3(1.4F, 0.4F, 0)})
        poses.emplace_back(compiled.presentation.pose).focus =
            to_console((place - compiled.model.centre) / compiled.model.radius);
    poses[4].light_azimuth += console::pi;
    const std::vector<Trial> trials = run_trials(compiled, poses);
    const Lighting& given = compiled.presentation.lighting;
    for (std::size_t i = 0; i < trials.size(); ++i)
        EXPECT_NEAR(trials[i].result.sun[1] / given.lights[0].color.g, i == 1 || i == 4 ? 0 : 1, 0.12) << i;
    const glm::vec3 sky = compiled.scenery.value().sky.radiance_towards(glm::normalize(glm::vec3(1, 1, 0)));
    EXPECT_NEAR(trials[2].result.ambient[2], sky.b, 0.3 * sky.b);
    EXPECT_LT(trials[1].result.ambient[2], 0.7 * trials[0].result.ambient[2]);
    EXPECT_FLOAT_EQ(trials[3].result.ambient[2], given.ambient.b);
}

TEST(N64ExportInMame, AnObjectTakesTheLightOfTheFloorBelowIt) { expect_light_of_the_floor(try_without_libdragon); }

TEST(N64ExportInMame, AScenesPalettesAreTheViewersAndItsBakedColoursTheGltfs) {
    Compiled compiled = small_scene(1);
    // The lamp circles so widely that in the first pose, it reaches nothing.
    console::Lamp& lamp = compiled.presentation.lamps[0];
    lamp.centre = lamp.centre + 0.5F * console::direction_from(0.6F, 0) - 5 * console::direction_from(0.6F, 0);
    lamp.radius = 5;
    lamp.start_angle = 0;
    const std::vector<console::Pose> poses = two_poses(compiled);
    const std::vector<Trial> trials = try_without_libdragon(compiled, poses);
    expect_viewers_palettes(compiled, poses, trials);

    std::size_t index = 0, shown = 0, changed = 0;
    for (const GamePart& part : make_game_asset(make_asset(compiled)).parts) {
        for (const glm::u8vec4 baked : part.colors) {
            const std::uint32_t color = trials[0].colors[index];
            changed += trials[1].colors[index++] != color ? 1 : 0;
            if (color == 0) continue;
            ++shown;
            for (int c = 0; c < 4; ++c) ASSERT_NEAR(color >> (24 - 8 * c) & 255, baked[c], 2);
        }
    }
    EXPECT_GT(shown, index / 2);
    EXPECT_GT(changed, shown / 2);
    EXPECT_GT(trials[1].result.shaded_blocks, trials[0].result.shaded_blocks);
}

class N64ExportWithLibdragon : public testing::Test {
protected:
    void SetUp() override {
        if (!has_libdragon()) GTEST_SKIP() << "needs libdragon in N64_INST, and tiny3d there or in T3D_INST";
    }

    // Compares the pixels that the model covers, less its outline: a game has no sky, and rounds edges otherwise.
    // Returns what libdragon's validator said.
    static std::string expect_viewers_picture(const Compiled& compiled, double least_psnr) {
        const std::vector<console::Pose> poses = two_poses(compiled);
        const std::vector<Shot> shots = shoot(rom_of(compiled), poses);
        const std::vector<Trial> trials = try_with_libdragon(compiled, poses);
        for (std::size_t i = 0; i < poses.size(); ++i) {
            Reference viewer = without_outline(trace_reference(
                compiled.model.motion ? posed_at(compiled, bending_body(), poses[i].moment) : compiled, poses[i]));
            viewer.has_sky = true;
            std::ranges::copy(shots[i].picture.cells, viewer.picture.cells.begin());
            const auto covered = std::ranges::count(viewer.covered.cells, 1);
            const Picture& game = trials[i].picture;
            for (std::size_t k = 0; k < game.cells.size(); ++k) {
                // MAME shows the viewer without its last rows, and draws libdragon without its last column.
                if (k >= shots[i].picture.cells.size() || (k + 1) % game.width == 0 || game.cells[k] == game.cells[0])
                    viewer.covered.cells[k] = 0;
            }
            EXPECT_GT(std::ranges::count(viewer.covered.cells, 1), 0.98 * covered);
            expect_close(viewer, game, least_psnr);
        }
        EXPECT_EQ(trials[0].result.leaked_bytes, 0);
        return trials[0].complaints;
    }
};

TEST_F(N64ExportWithLibdragon, DrawsObjectsAsTheViewerDoes) {
    for (const int index_bits : {4, 8}) EXPECT_EQ(expect_viewers_picture(small_object(index_bits), 39), "");
}

TEST_F(N64ExportWithLibdragon, PosesObjectsAsTheViewerDoes) {
    EXPECT_EQ(expect_viewers_picture(small_figure(), 34), "");
}

TEST_F(N64ExportWithLibdragon, LightsAnObjectByTheFloorBelowIt) {
    expect_light_of_the_floor(
        [](const Compiled& compiled, const auto& poses) { return try_with_libdragon(compiled, poses); });
}

TEST_F(N64ExportWithLibdragon, DrawsTheSkyAsTheViewerDoes) {
    const Compiled compiled = small_scene(0);
    std::vector<console::Pose> poses(4, compiled.presentation.pose);
    for (int i = 1; i < 4; ++i) {
        poses[i].camera_azimuth = 0.8F * static_cast<float>(2 * i - 1);
        poses[i].camera_elevation = 0.6F * static_cast<float>(i - 2);
    }
    const std::vector<Shot> shots = shoot(rom_of(compiled), poses);
    const std::vector<Trial> trials = try_with_libdragon(compiled, poses, "LAMBENT_SKY");
    for (std::size_t i = 0; i < poses.size(); ++i) {
        Reference sky = trace_reference(compiled, poses[i]);
        std::ranges::copy(shots[i].picture.cells, sky.picture.cells.begin());
        for (std::size_t k = 0; k < sky.covered.cells.size(); ++k)
            sky.covered.cells[k] =
                !sky.covered.cells[k] && k < shots[i].picture.cells.size() && (k + 1) % sky.covered.width != 0;
        expect_close(without_outline(sky), trials[i].picture, 32);
    }
    EXPECT_EQ(trials[0].complaints, "");
    EXPECT_EQ(trials[0].result.leaked_bytes, 0);
}

TEST_F(N64ExportWithLibdragon, DrawsScenesAsTheViewerDoes) {
    EXPECT_EQ(expect_viewers_picture(small_scene(0, Look::classic), 32), "");
    EXPECT_EQ(expect_viewers_picture(small_scene(2), 32), "");
}

// Cycles of the CPU and the RSP together, which MAME counts exactly.
TEST_F(N64ExportWithLibdragon, TheExamplesStayWithinTheirCycles) {
    for (const auto& [name, most] : {std::pair("teapot.glb", 1.45e6), {"castle.glb", 1.85e6}}) {
        const Project project{.inputs = {std::filesystem::path(EXAMPLE_MODELS) / name}};
        EXPECT_LE(compare_cycles(compile(lambent::test::disk_scene(project), project)).game.both(), most) << name;
    }
}

TEST_F(N64ExportWithLibdragon, TheExampleBuildsOnceAndAnswersTheController) {
    const ScratchFolder folder;
    for (const char* name : {"Makefile", "main.c"}) {
        std::filesystem::copy(std::filesystem::path(LAMBENT_SOURCE_DIR) / "examples/n64_game" / name, folder.path());
    }
    const std::vector<std::string> settings{"LAMBENT=" LAMBENT_PROGRAM, "MODELS=" EXAMPLE_MODELS};
    const Bytes rom = make_game(folder, "Makefile", settings);
    const auto built = last_write_time(folder.path() / "game.z64");
    std::filesystem::remove(folder.path() / "lit/watchman.lambent");
    make_game(folder, "Makefile", settings);
    EXPECT_TRUE(last_write_time(folder.path() / "game.z64") == built);

    Script script;
    script.wait(90).take_picture().wait(8, {console::button::a}).wait(8).take_picture();
    const std::vector<Picture> pictures = run_in_mame(rom, script).pictures;
    const auto warmth = [](const Picture& picture) {
        double sum = 0;
        for (const Rgb8 pixel : picture.cells) sum += pixel.r - pixel.b;
        return sum / picture.cells.size();
    };
    EXPECT_GT(warmth(pictures[0]), warmth(pictures[1]) + 10) << "A puts the lantern out";
}

TEST_F(N64ExportWithLibdragon, TheImporterKeepsTheBakedColours) {
    const Compiled compiled = small_scene(0);
    const std::span pose(&compiled.presentation.pose, 1);
    Reference relit = trace_reference(compiled, pose[0]);
    relit.picture = try_with_libdragon(compiled, pose)[0].picture;
    expect_close(relit, try_with_libdragon(compiled, pose, "LAMBENT_BAKED_VERTICES")[0].picture, 55);
}

}  // namespace
}  // namespace lambent::n64::test
