// The viewer's clipping and command list, built for the host.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cfenv>

#include "verify/n64/commands.h"
#include "viewer/clipping.h"
#include "viewer/command_list.h"

namespace lambent::n64::test {
namespace {

// Three textures, each with a batch of five triangles. Those become commands that cover nothing.
std::vector<std::uint64_t> busy_list(std::uint32_t capacity, std::uint32_t command_bytes = 10000) {
    std::vector<console::Order> orders(capacity);
    console::CommandList list(orders.data(), capacity, command_bytes, true);
    list.draw_into(console::frame_buffer_address);
    list.set_mode(console::Mode::pages);
    for (int i = 0; i < 3; ++i) {
        list.set_tile({console::TexelFormat::index8, 6, 5});
        list.load_texture(0x1000, 32);
        list.load_palette(0x2000, 256);
        list.draw({.triangle_bytes = 15});
    }
    std::vector<std::uint64_t> words;
    for (const console::Order& order : list.finish()) {
        if (order.plain.kind == PLAIN_ORDER) {
            words.insert(words.end(), order.plain.words, order.plain.words + order.plain.bytes / 8);
            continue;
        }
        for (int i = 0; i < 5; ++i) {
            words.push_back(std::uint64_t{order.batch.command_start} << 48);
            words.resize(words.size() + order.batch.command_bytes / 8 - 1);
        }
    }
    return words;
}

TEST(Drawing, TheSurveyMissesNoSync) {
    const std::vector<std::uint64_t> commands = busy_list(200);
    EXPECT_EQ(survey_commands(commands).faults, std::vector<std::string>{});
    EXPECT_EQ(survey_commands(commands).triangles, 15);
    for (const std::uint64_t sync : {0x26, 0x27, 0x28, 0x29}) {
        std::vector<std::uint64_t> without = commands;
        std::erase(without, sync << 56);
        EXPECT_FALSE(survey_commands(without).faults.empty()) << sync;
    }
}

TEST(Drawing, AFullListIsStillSound) {
    for (std::uint32_t capacity = 1; capacity < 20; ++capacity) {
        EXPECT_EQ(survey_commands(busy_list(capacity)).faults, std::vector<std::string>{}) << capacity;
        const std::vector<std::uint64_t> commands = busy_list(200, 128 * capacity);
        EXPECT_EQ(survey_commands(commands).faults, std::vector<std::string>{}) << capacity;
        EXPECT_LE(8 * commands.size(), 128 * capacity);
    }
}

// The console raises an exception wherever the host only sets these flags.
RC_GTEST_PROP(Drawing, ClippedCornersAreWithinTheRspsRangeAndRaiseNoException, ()) {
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

    std::feclearexcept(FE_ALL_EXCEPT);
    for (int step = 0; step < 100; ++step, pose.turn += 0.0628F) {
        const console::Camera camera(pose, 400);
        const console::ToCamera to_camera(camera);
        const console::ClipCorner a(vertices[0], 0, to_camera), b(vertices[1], 0, to_camera),
            c(vertices[2], 0, to_camera);
        const console::ClippedTriangle polygon(a, b, c, camera.nearest);
        for (int i = 0; i < polygon.size(); ++i) {
            const console::Vector seen = to_camera(polygon[i].rounded());
            RC_ASSERT(seen.z > 0.98F * camera.nearest);
            RC_ASSERT(std::max(std::abs(seen.x), std::abs(seen.y)) < 500 * seen.z);
        }
    }
    RC_ASSERT(std::fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW) == 0);
}

}  // namespace
}  // namespace lambent::n64::test
