// The viewer's geometry and command list, built for the host.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cfenv>

#include "formats/memory_map.h"
#include "verify/n64/commands.h"
#include "viewer/rasterizer.h"

namespace lambent::n64::test {
namespace {

// The edges that the RSP would make of it, and zeros for the rest.
void append_triangle(const console::TriangleOrder& order, std::vector<std::uint64_t>& words) {
    const auto& [top, middle, bottom] = order.corners;
    const auto edge = [](const console::ScreenCorner& from, const console::ScreenCorner& to, int rise) {
        const double slope = to.y == from.y ? 0 : 2048.0 * (to.x - from.x) / (to.y - from.y);
        return console::halves(std::lround(2048.0 * from.x - rise * slope), std::lround(32 * slope));
    };
    const auto row = [](const console::ScreenCorner& corner) { return corner.y / 8 & 0x3FFF; };
    words.insert(words.end(), {console::halves(order.command << 16 | row(bottom), row(middle) << 16 | row(top)),
                               edge(middle, bottom, 0), edge(top, bottom, top.y & 31), edge(top, middle, top.y & 31)});
    words.resize(words.size() + order.bytes / 8 - 4);
}

class HostList {
public:
    explicit HostList(std::uint32_t capacity) : orders_(capacity), list(orders_.data(), capacity) {
        list.draw_into(console::frame_buffer_address);
        list.set_mode(console::Mode::pages);
        list.set_tile({console::TexelFormat::index4, 6, 5});
    }

    std::vector<std::uint64_t> finish() {
        const std::span<const console::Order> orders = list.finish();
        EXPECT_LE(orders.size(), orders_.size());
        std::vector<std::uint64_t> words;
        for (const console::Order& order : orders) {
            if (order.plain.command != 0) {
                append_triangle(order.triangle, words);
            } else {
                words.insert(words.end(), order.plain.words, order.plain.words + order.plain.bytes / 8);
            }
        }
        return words;
    }

    // Draws from both sides.
    void draw(const std::array<console::Vertex, 3>& vertices, const console::Pose& pose) {
        const console::Camera camera(pose, 400);
        const console::Triangle triangles[] = {{0, 1, 2, 0, 0, 0, -1}, {0, 2, 1, 0, 0, 0, -1}};
        console::Rasterizer rasterizer(camera, list, true);
        rasterizer.load({.radius = 1, .triangle_count = 2}, vertices.data(), triangles);
        rasterizer.draw();
    }

private:
    std::vector<console::Order> orders_;

public:
    console::CommandList list;
};

constexpr std::array<console::Vertex, 3> facing_triangle{
    {{-8192, 0, 0, 0, 0}, {8192, 0, 0, 64, 0}, {0, 8192, 0, 0, 64}}};

std::vector<std::uint64_t> busy_list(std::uint32_t capacity) {
    HostList host(capacity);
    for (int i = 0; i < 3; ++i) {
        host.list.set_tile({console::TexelFormat::index8, 6, 5});
        host.list.load_texture(0x1000, 32);
        host.list.load_palette(0x2000, 256);
        host.draw(facing_triangle, {.distance = 4});
    }
    return host.finish();
}

TEST(Drawing, CoversATrianglesArea) {
    HostList host(100);
    host.draw(facing_triangle, {.distance = 4});
    const CommandSurvey survey = survey_commands(host.finish());
    EXPECT_EQ(survey.triangles, 1);
    EXPECT_NEAR(survey.pixels, 0.5 * 100 * 50, 25);
}

TEST(Drawing, FillsTheScreenFromCloseUp) {
    HostList host(200);
    host.draw(facing_triangle, {.focus = {0, 0.15F, 0}, .distance = 0.05F, .camera_azimuth = 0.8F});
    EXPECT_NEAR(survey_commands(host.finish()).pixels, 320 * 240, 1);
}

TEST(Drawing, TheSurveyMissesNoSync) {
    const std::vector<std::uint64_t> commands = busy_list(200);
    EXPECT_EQ(survey_commands(commands).faults, std::vector<std::string>{});
    for (const std::uint64_t sync : {0x26, 0x27, 0x28, 0x29}) {
        std::vector<std::uint64_t> without = commands;
        std::erase(without, sync << 56);
        EXPECT_FALSE(survey_commands(without).faults.empty()) << sync;
    }
}

TEST(Drawing, AFullListIsStillSound) {
    for (std::uint32_t capacity = 1; capacity < 20; ++capacity) {
        const std::vector<std::uint64_t> commands = busy_list(capacity);
        EXPECT_EQ(survey_commands(commands).faults, std::vector<std::string>{}) << capacity;
    }
}

// The console raises an exception wherever the host only sets these flags.
RC_GTEST_PROP(Drawing, NoTriangleRaisesAnException, ()) {
    const auto between = [](int lowest, int highest) {
        return *rc::gen::resize(100, rc::gen::inRange(lowest, highest + 1));
    };
    const auto fraction = [&] { return static_cast<float>(between(-1000, 1000)) / 1000; };
    std::array<console::Vertex, 3> vertices{};
    for (console::Vertex& v : vertices) {
        for (std::int16_t* value : {&v.x, &v.y, &v.z}) *value = static_cast<std::int16_t>(between(-9400, 9400));
        for (std::int16_t* value : {&v.s, &v.t}) *value = static_cast<std::int16_t>(between(-32000, 32000));
    }
    if (between(0, 1) == 0)
        vertices[2] = {static_cast<std::int16_t>(vertices[0].x + between(0, 3)), vertices[0].y, vertices[0].z};
    console::Pose pose{{0, 0, 0}, std::pow(fraction(), 4.F) * 3, 3 * fraction(), 1.5F * fraction()};

    HostList host(1000);
    std::feclearexcept(FE_ALL_EXCEPT);
    for (int step = 0; step < 100; ++step, pose.turn += 0.0628F) host.draw(vertices, pose);
    RC_ASSERT(std::fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW) == 0);
    RC_ASSERT(survey_commands(host.finish()).faults.empty());
}

}  // namespace
}  // namespace lambent::n64::test
