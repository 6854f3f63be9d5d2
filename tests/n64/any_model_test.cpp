#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "base/error.h"
#include "n64_support/scenes.h"
#include "verify/n64/commands.h"

namespace lambent::n64::test {
namespace {

int any_from(int lowest, int highest) { return *rc::gen::resize(100, rc::gen::inRange(lowest, highest + 1)); }

// A coarse lattice brings twins, tangles, flipped faces and triangles without area.
Mesh any_mesh() {
    const auto point = [] { return glm::vec3{any_from(-2, 2), any_from(0, 2), any_from(-2, 2)}; };
    Mesh mesh = any_from(0, 2) == 0 ? sphere_mesh(point(), 0.8F, 2 * any_from(2, 6)) : Mesh{};
    for (int i = any_from(1, 12); i > 0; --i) {
        const auto first = static_cast<unsigned>(mesh.vertices.size());
        for (int k = 0; k < 3; ++k) mesh.vertices.push_back({point(), {0, 1, 0}, {1, 0, 0, 1}, {glm::vec2(point())}});
        mesh.triangles.emplace_back(first, first + 1, first + 2);
    }
    return with_uvs(mesh, glm::mat2(*rc::gen::element(0.F, 0.2F, 3.F, 500.F)),
                    glm::vec2(*rc::gen::element(0.F, -7e4F, 1e30F)));
}

SceneMaterial any_material() {
    SceneMaterial material = any_from(0, 1) ? ribbed_material(glm::vec3(any_from(0, 1))) : SceneMaterial{};
    material.double_sided = any_from(0, 1);
    material.finish.highlight = static_cast<float>(any_from(0, 1));
    material.finish.unlit = any_from(0, 5) == 0;
    if (any_from(0, 3) == 0) {
        const float edge = static_cast<float>(any_from(0, 2)) / 2;
        material.alpha_mode = AlphaMode::mask;
        material.color_map =
            texture_of(8, Texture::Content::color, [=](float u, float v) { return glm::vec4(u, v, 0, u < edge); });
    }
    return material;
}

Project any_project() {
    Project project{
        .n64 = {.triangles = any_from(4, 80), .texture_bytes = any_from(2000, 20000), .lamps = any_from(0, 4)}};
    project.n64.stage = any_from(0, 3) ? Stage::scene : Stage::object;
    project.n64.groups = any_from(1, 12);
    if (project.n64.stage == Stage::scene) project.n64.sun = glm::vec2{any_from(-360, 360), 45 * any_from(0, 2)};
    if (any_from(0, 3) == 0) project.light.look = Look::classic;
    if (any_from(0, 2) == 0) project.light.ambient = glm::vec3(any_from(0, 2));
    if (any_from(0, 2) == 0) project.light.color = glm::vec3(any_from(0, 2));
    return project;
}

// MAME takes a second to start, so it runs only every few cases. RC_PARAMS can ask for more, or for another seed.
TEST(AnyModel, BuildsAndRunsOrIsRefusedWithAFix) {
    int built = 0;
    const auto property = [&] {
        Scene scene;
        for (int i = any_from(1, 3); i > 0; --i) {
            const Mesh mesh = any_mesh();
            add_part(scene, mesh, any_material());
        }
        const Project project = any_project();
        Bytes rom;
        try {
            const Compiled compiled = compile(scene, project);
            const std::size_t triangles =
                compiled.scenery ? compiled.scenery->polygons.size() : compiled.object.triangle_count();
            RC_ASSERT(triangles > 0U && std::cmp_less_equal(triangles, project.n64.triangles.value()));
            rom = rom_of(compiled);
        } catch (const Error& error) {
            RC_ASSERT(error.help().find("--") != std::string::npos);
            return;
        }
        if (built++ % 30 != 0) return;
        console::Pose pose = header_of(rom).pose;
        pose.focus = 0.1F * pose.focus;
        const Shot shot = shoot(rom, {&pose, 1})[0];
        RC_ASSERT(shot.status.frames >= 6U);
        RC_ASSERT(survey_commands(shot.commands).faults == std::vector<std::string>{});
    };
    EXPECT_TRUE(rc::check(property));
    EXPECT_GT(built, 10);
}

}  // namespace
}  // namespace lambent::n64::test
