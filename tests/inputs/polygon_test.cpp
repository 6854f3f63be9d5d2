#include "import/model/polygon.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <glm/gtc/constants.hpp>
#include <random>

#include "inputs/model_test.h"

namespace lambent::test {
namespace {

// A triangle that overlaps another or lies outside makes the triangles' area more than the polygon's.
void expect_exact_cover(const std::vector<glm::vec2>& places, std::vector<unsigned> corners) {
    Mesh mesh;
    for (const glm::vec2 place : places) mesh.vertices.push_back({glm::vec3(place, 0)});
    const auto cross = [](glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; };
    double wanted = 0;
    for (std::size_t at = 0; at < corners.size(); ++at)
        wanted += cross(places[corners[at]], places[corners[(at + 1) % corners.size()]]) / 2;
    for (std::size_t start = 0; start < std::min<std::size_t>(corners.size(), 40); ++start) {
        mesh.triangles.clear();
        add_polygon(mesh, corners);
        double area = 0;
        for (const glm::uvec3 t : mesh.triangles) {
            const glm::dvec2 a = places[t.x], b = places[t.y], c = places[t.z];
            area += std::abs(cross(b - a, c - a)) / 2;
        }
        ASSERT_NEAR(area, std::abs(wanted), 1e-9) << "from corner " << start;
        ASSERT_EQ(mesh.triangles.size(), corners.size() - 2);
        std::rotate(corners.begin(), corners.begin() + 1, corners.end());
    }
}

TEST(Polygons, AStarOfManyCornersKeepsItsArea) {
    constexpr unsigned count = 300;
    std::vector<glm::vec2> places;
    std::vector<unsigned> corners;
    for (unsigned corner = 0; corner < count; ++corner) {
        const float angle = glm::two_pi<float>() * corner / count, radius = corner % 2 == 0 ? 1 : 0.5F;
        places.emplace_back(9 + radius * std::cos(angle), radius * std::sin(angle));
        corners.push_back(corner);
    }
    expect_exact_cover(places, corners);
}

TEST(Polygons, StraightAndRepeatedCornersChangeNothing) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 200; ++trial) {
        SCOPED_TRACE(trial);
        // A skyline: towers of random heights, side by side.
        const unsigned towers = 2 + random() % 7;
        std::vector<glm::vec2> places{{0, 0}, {towers, 0}};
        for (unsigned x = towers; x > 0; --x) {
            const unsigned height = 1 + random() % 3;
            places.insert(places.end(), {{x, height}, {x - 1, height}});
        }
        std::vector<unsigned> corners;
        for (unsigned at = 0; at < places.size(); ++at) corners.insert(corners.end(), 1 + (random() % 4 == 0), at);
        expect_exact_cover(places, corners);
    }
}

TEST(Polygons, HolesThatAreBridgedStayOpen) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 100; ++trial) {
        SCOPED_TRACE(trial);
        // A row of square holes, each bridged from the one before, and the first from the plate's corner.
        const unsigned holes = 1 + random() % 3;
        std::vector<glm::vec2> places{{0, 0}, {4 * holes + 2, 0}, {4 * holes + 2, 9}, {0, 9}};
        std::vector<unsigned> corners{1, 2, 3, 0}, back{0};
        for (unsigned hole = 0; hole < holes; ++hole) {
            const glm::vec2 low(4 * hole + 1 + random() % 2, 1 + random() % 5);
            const auto first = static_cast<unsigned>(places.size());
            places.insert(places.end(), {low, low + glm::vec2(0, 2), low + 2.F, low + glm::vec2(2, 0)});
            corners.insert(corners.end(), {first, first + 1, first + 2});
            back.insert(back.begin(), {first + 2, first + 3, first});
        }
        corners.insert(corners.end(), back.begin() + 1, back.end());
        expect_exact_cover(places, corners);
    }
}

using PolygonFiles = ModelTest;

TEST_F(PolygonFiles, AFrameKeepsItsHoleInEveryReader) {
    const std::array<glm::ivec2, 8> places{{{0, 0}, {4, 0}, {4, 4}, {0, 4}, {1, 1}, {1, 3}, {3, 3}, {3, 1}}};
    std::string obj, rows;
    for (const glm::ivec2 place : places) {
        obj += fmt::format("v {} {} 0\n", place.x, place.y);
        rows += fmt::format("{} {} 0\n", place.x, place.y);
    }
    const std::string ply =
        "ply\nformat ascii 1.0\nelement vertex 8\nproperty float x\nproperty float y\n"
        "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n";
    for (const std::string& file : {write_text("a.obj", obj + "f 1 2 3 4 1 5 6 7 8 5\n"),
                                    write_text("a.ply", ply + rows + "10 0 1 2 3 0 4 5 6 7 4\n")}) {
        const Subject subject = front(file);
        EXPECT_EQ(texels_of(subject).size(), 32U * 32 * 3 / 4) << file;
        EXPECT_FALSE(subject.views[0](16, 16).covered()) << file;
    }
}

}  // namespace
}  // namespace lambent::test
