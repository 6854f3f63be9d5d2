#include <gtest/gtest.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "expect_close.h"
#include "n64/rom/viewer_data.h"
#include "n64/scenery/tiles.h"
#include "n64_support/borders.h"
#include "n64_support/scenes.h"
#include "verify/n64/commands.h"
#include "viewer/controls.h"

namespace lambent::n64::test {
namespace {

// A red tiled tower, a tiled fence with gaps and a ball with a texture of its own, on a tiled floor with vertex
// colours.
Scene courtyard() {
    Scene scene = tiled_cylinder();
    scene.materials[0].color = {0.5F, 0.2F, 0.1F, 1};
    Mesh floor = floor_mesh(5);
    for (Vertex& vertex : floor.vertices) vertex.color = {0.7F, 1, 0.7F, 1};
    add_part(scene, floor, ribbed_material(glm::vec3(0.4F)));
    SceneMaterial striped;
    striped.color_map =
        texture_of(16, Texture::Content::color, [](float, float v) { return glm::vec4(0.2F, 0.3F, v, 1); });
    add_part(scene, sphere_mesh({1.9F, 0.7F, 1.2F}, 0.7F, 12), striped);
    SceneMaterial fence{.alpha_mode = AlphaMode::mask};
    fence.color_map = texture_of(64, Texture::Content::color,
                                 [](float u, float) { return glm::vec4(0.6F, 0.6F, 0.1F, u < 0.5F ? 1 : 0); });
    add_part(scene, with_uvs(quad_mesh({-2.8F, 0, 1.5F}, {2, 0, 0}, {0, 1, 0}), {3, 0, 0, 1.5F}), fence);
    return scene;
}

Project small_scene(int lamps = 0) { return {.n64 = {.triangles = 900, .texture_bytes = 15 << 10, .lamps = lamps}}; }

TEST(Scenery, RecognisesRepeatingTextures) {
    const auto repeats = [](const std::vector<Mesh>& meshes, Wrap wrap = Wrap::repeat) -> bool {
        Model model{{ribbed_material(glm::vec3(1))}, meshes};
        model.materials[0].normal_map.sampler.wrap = {wrap, wrap};
        return find_repeating(model)[0];
    };
    EXPECT_TRUE(repeats({floor_mesh(4)}));
    EXPECT_TRUE(repeats({floor_mesh(-4)}, Wrap::mirror));
    EXPECT_FALSE(repeats({floor_mesh(4)}, Wrap::clamp));
    EXPECT_FALSE(repeats({floor_mesh(1)}));
    EXPECT_FALSE(repeats({with_uvs(floor_mesh(1), {2, 0, 0, 1})}));
    EXPECT_FALSE(repeats(std::vector(9, with_uvs(floor_mesh(1), glm::mat2(1), {7, -3}))));
}

TEST(Scenery, GroupsByTangentFrame) {
    Scene scene;
    const glm::vec4 tangents[] = {{1, 0, 0, 1}, {0, 1, 0, 1}, {-1, 0, 0, -1}, {1, 0, 0, 1}};
    for (int i = 0; i < 4; ++i) {
        Mesh wall = with_uvs(quad_mesh({2 * i, 0, 0}, {1, 0, 0}, {0, 1, 0}), glm::mat2(3));
        for (Vertex& vertex : wall.vertices) vertex.tangent = tangents[i];
        add_part(scene, wall, ribbed_material(glm::vec3(1)));
        scene.instances.back().material = 0;
    }
    const Scenery scenery = compile(scene, {.n64 = {.triangles = 20}}).scenery.value();
    EXPECT_EQ(scenery.groups.size(), 3);
    for (const Polygon& polygon : scenery.polygons) {
        const glm::vec4 tangent =
            tangents[std::lround(1.75F * polygon.blend(&PolygonCorner::position, glm::vec3(1.F / 3)).x + 1.5F)];
        const glm::mat3& frame = scenery.groups[polygon.group].frame;
        EXPECT_LT(glm::distance(frame[0], glm::vec3(tangent)), 1e-3F);
        EXPECT_LT(glm::distance(frame[1], tangent.w * glm::cross(glm::vec3(0, 0, 1), glm::vec3(tangent))), 1e-3F);
    }
}

TEST(Scenery, PagesDoNotTakeATilesFinish) {
    Scene scene = tiled_cylinder();
    scene.materials[0].finish.unlit = true;
    SceneMaterial poster;
    poster.color_map = texture_of(16, Texture::Content::color, [](float u, float v) { return glm::vec4(u, v, 0, 1); });
    add_part(scene, quad_mesh({-1, 0, 2}, {2, 0, 0}, {0, 1, 0}), poster);
    const Scenery scenery = compile(scene, {.n64 = {.triangles = 100, .texture_bytes = 8000}}).scenery.value();
    ASSERT_FALSE(scenery.pages.empty());
    EXPECT_FALSE(scenery.materials[scenery.groups[0].material].finish.unlit);
}

TEST(Scenery, KeepsFarCoordinatesWithinTheConsolesRange) {
    Scene scene;
    add_part(scene, with_uvs(floor_mesh(60), glm::mat2(1), {50000, -50000}), ribbed_material(glm::vec3(0.5F)));
    const Scenery scenery = compile(scene, {.n64 = {.triangles = 200}}).scenery.value();
    for (const Polygon& polygon : scenery.polygons) {
        EXPECT_LE(polygon.texel_span(), largest_texel_span);
    }
    Report report;
    const Compiled compiled = compile(scene, {.n64 = {.triangles = 10}});
    describe(compiled, report);
    viewer_program(make_asset(compiled), report);
    EXPECT_EQ(std::ranges::count(report.lines, "note", &std::pair<std::string, std::string>::first), 1);
}

TEST(Scenery, TheRomIsTheSameOnAnyNumberOfThreads) {
    const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 5);
    const auto build = [] { return rom_of(compile(courtyard(), {.n64 = {300, 12 << 10}})); };
    EXPECT_EQ(tbb::task_arena(1).execute(build), tbb::task_arena(5).execute(build));
}

TEST(Scenery, MixesTilesAndPagesUnderAMovingSunAsTheRayTracerDoes) {
    const Compiled compiled = compile(courtyard(), small_scene());
    EXPECT_FALSE(compiled.scenery.value().pages.empty());
    EXPECT_LE(compiled.scenery.value().polygons.size(), 900);
    std::vector<console::Pose> poses(2, compiled.presentation.pose);
    poses[1].light_azimuth += 1.77F;  // between two baked suns
    const std::vector<Shot> shots = shoot(rom_of(compiled), poses);
    for (std::size_t i = 0; i < shots.size(); ++i) {
        expect_close(trace_reference(compiled, poses[i]), shots[i].picture, i == 0 ? 29 : 25);
        EXPECT_EQ(survey_commands(shots[i].commands).faults, std::vector<std::string>{});
    }
}

TEST(Scenery, ShowsLampsAndHighlightsAsTheRayTracerDoes) {
    Project project = small_scene(4);
    project.light = {.color = glm::vec3(0.5F), .ambient = glm::vec3(0.05F), .highlight = 0.5F, .tightness = 10};
    const Compiled compiled = compile(courtyard(), project);
    console::Pose pose = compiled.presentation.pose;
    pose.lamp_angle = 0.4F;
    const Shot shot = shoot(rom_of(compiled), {&pose, 1})[0];
    expect_close(trace_reference(compiled, pose), shot.picture, 21.4);
    const auto lamp_palettes =
        header_of(rom_of(compiled)).workspaces[0].palettes + 32 * compiled.scenery.value().groups.size();
    EXPECT_GE(shot.jobs.back().palette, lamp_palettes);
}

TEST(Scenery, SwitchesToGreyTexturesOnB) {
    Project project = small_scene();
    project.light = {.color = glm::vec3(1), .ambient = glm::vec3(0.3F)};
    project.n64.saturation = 0;
    const Compiled compiled = compile(courtyard(), project);
    const Shot shot = shoot(rom_of(compiled), {&compiled.presentation.pose, 1}, console::button::b)[0];
    EXPECT_EQ(survey_commands(shot.commands).faults, std::vector<std::string>{});
    const Rgb8 tower = shot.picture(150, 100);
    EXPECT_EQ(tower.r, tower.b);
    EXPECT_GT(tower.r, 80);
}

TEST(Scenery, HasNoStepBetweenGroups) {
    const double step = mean_border_step(Look::standard, 12, 1);
    EXPECT_LT(step, 1.0 / 31);
    EXPECT_LT(step, mean_border_step(Look::classic, 12, 1) / 4);
}

TEST(Scenery, TheStickFliesAndUpMovesTheSun) {
    console::Controls controls{.flies = true};
    console::Pose pose{.focus = {0, 0, 1}};
    controls.steer(pose, {console::button::up, 0, 80}, 1);
    EXPECT_NEAR(pose.focus.z, 0.53, 0.01);
    EXPECT_NEAR(pose.light_azimuth, console::pi / 2, 1e-3);
    controls.steer(pose, {0, 80, 0}, 1);
    controls.steer(pose, {0, 0, 80}, 1);
    EXPECT_NEAR(pose.focus.x, 0.47, 0.01);
}

}  // namespace
}  // namespace lambent::n64::test
