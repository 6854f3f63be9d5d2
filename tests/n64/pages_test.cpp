#include "n64/object/pages.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <tbb/task_arena.h>

#include "n64_support/scenes.h"

namespace lambent::n64::test {
namespace {

LowPoly low_poly_of(const Scene& scene, TriangleBudget budget) {
    const Model model = make_model(scene);
    return make_low_poly(model, model.meshes, share_finishes(model, {}, 8), budget);
}

TEST(Pages, FilteringReadsOnlyAChartsOwnTexels) {
    const LowPoly low_poly = low_poly_of(still_life(), {500});
    const std::vector<LitSpace::Feature> looks(low_poly.faces.size());
    for (const int page_count : {6, 40}) {
        const std::vector<PageLayout> pages = lay_out(low_poly, looks, page_count);
        EXPECT_LE(std::ssize(pages), page_count);
        std::vector<int> uses(low_poly.faces.size());
        for (const PageLayout& page : pages) {
            Grid<const Chart*> owners(console::page_width, console::page_height);
            for (const Chart& chart : page.charts) {
                const TexelMask baked = texels_read(chart);
                for (std::size_t i = 0; i < chart.faces.size(); ++i) {
                    ++uses[chart.faces[i]];
                    EXPECT_EQ(low_poly.faces[chart.faces[i]].finish, page.finish);
                    for (int sample = 0; sample < 3 * 20 * 4; ++sample) {
                        const int edge = sample / 80, step = sample / 4 % 20;
                        const glm::vec2 point =
                            glm::mix(chart.flat[i][edge], chart.flat[i][(edge + 1) % 3], step / 20.F);
                        const glm::ivec2 texel =
                            glm::ivec2(glm::floor(point)) + glm::ivec2(sample & 1, sample >> 1 & 1);
                        ASSERT_TRUE(owners.contains(texel.x, texel.y));
                        ASSERT_TRUE(baked[texel.y] >> texel.x & 1);
                        const Chart* earlier = std::exchange(owners(texel.x, texel.y), &chart);
                        ASSERT_TRUE(earlier == nullptr || earlier == &chart);
                    }
                }
            }
        }
        EXPECT_EQ(uses, std::vector<int>(uses.size(), 1));
    }
}

TEST(Pages, OnlyBacksThatShowAreDrawn) {
    const auto faces = [](const Mesh& mesh, bool double_sided) {
        Scene scene;
        add_part(scene, mesh, {.double_sided = double_sided});
        return low_poly_of(scene, {1000}).faces;
    };
    const Mesh card = quad_mesh({0, 0, 0}, {1, 0, 0}, {0, 1, 0});
    EXPECT_EQ(faces(card, true).size(), 4);
    EXPECT_EQ(faces(card, false).size(), 2);

    Mesh ball = sphere_mesh({0, 0, 0}, 1, 8);
    const std::size_t whole = faces(ball, false).size();
    std::swap(ball.triangles[20].x, ball.triangles[20].y);
    const std::vector<Face> mended = faces(ball, true);
    EXPECT_EQ(mended.size(), whole);
    EXPECT_EQ(std::ranges::count(mended, true, &Face::is_back), 1);
}

TEST(Pages, AReliefGetsFewerTrianglesSinceAllFaceTheCamera) {
    Scene scene;
    add_part(scene,
             surface_mesh(30, 30, [](float u, float v) { return glm::vec3(u, v, 0.03F * std::sin(20 * u * v)); }),
             {.double_sided = false});
    const std::size_t faces = low_poly_of(scene, {1000, 500}).faces.size();
    EXPECT_LE(faces, 500);
    EXPECT_GE(faces, 450);
}

TEST(Pages, AnyHeapOfTrianglesStaysWithinItsBudgets) {
    const auto property = [] {
        const auto between = [](int lowest, int highest) {
            return *rc::gen::resize(100, rc::gen::inRange(lowest, highest));
        };
        // A coarse lattice brings twins, tangles and triangles without area.
        Mesh mesh = quad_mesh({0, 0, 0}, {3, 0, 0}, {0, 3, 0});
        for (int i = between(0, 40); i > 0; --i) {
            const auto first = static_cast<unsigned>(mesh.vertices.size());
            for (int k = 0; k < 3; ++k)
                mesh.vertices.push_back({glm::vec3{between(0, 3), between(0, 3), between(0, 3)}, {0, 0, 1}});
            mesh.triangles.emplace_back(first, first + 1, first + 2);
        }
        Scene scene;
        add_part(scene, mesh);
        const int triangles = between(30, 100), bytes = between(1024, 3000);
        const Object asset = compile(scene, {.n64 = {triangles, bytes}}).object;
        RC_ASSERT(asset.triangle_count() > 0U && std::cmp_less_equal(asset.triangle_count(), triangles));
        RC_ASSERT(std::ssize(asset.pages) * 1024 <= bytes);
    };
    EXPECT_TRUE(rc::check(property));
}

TEST(Pages, EntriesKnowWhereTheyAreUnlessTheLookIsClassic) {
    Scene scene;
    add_part(scene, sphere_mesh({-3, 0, 0}, 1, 12));
    add_part(scene, sphere_mesh({3, 0, 0}, 1, 12), {{.finish = {.highlight = 0.9F}}});
    Project project{.n64 = {.texture_bytes = 8 << 10}};
    for (const Page& page : compile(scene, project).object.pages) {
        for (const Entry& entry : page.texture.entries) {
            EXPECT_LT(glm::distance(entry.position,
                                    glm::vec3(page.finish == 0 ? -0.75F : 0.75F, 0, 0) + 0.25F * entry.normal),
                      0.05F);
        }
    }
    project.light.look = Look::classic;
    for (const Page& page : compile(scene, project).object.pages) {
        for (const Entry& entry : page.texture.entries)
            EXPECT_LT(glm::distance(entry.position, 0.77F * entry.normal), 0.05F);
    }
}

TEST(Pages, TheRomIsTheSameOnOneThread) {
    const auto build = [] { return rom_of(compile(still_life(), {.n64 = {400, 8 << 10}})); };
    EXPECT_EQ(tbb::task_arena(1).execute(build), tbb::task_arena(4).execute(build));
}

}  // namespace
}  // namespace lambent::n64::test
