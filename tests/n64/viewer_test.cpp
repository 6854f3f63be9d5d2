// Runs the viewer in MAME.
#include <gtest/gtest.h>

#include "expect_close.h"
#include "n64/palette.h"
#include "n64_support/kernels.h"
#include "n64_support/random_play.h"
#include "n64_support/scenes.h"
#include "support/loading.h"
#include "support/workspace.h"
#include "verify/n64/commands.h"
#include "verify/n64/film.h"

namespace lambent::n64::test {
namespace {

Bytes ball_rom() {
    Scene scene;
    add_part(scene, sphere_mesh({0, 0, 0}, 1, 12));
    Compiled compiled = compile(scene, {.n64 = {.texture_bytes = 2048}});
    compiled.presentation.pose.distance = 6;
    return rom_of(compiled);
}

void expect_host_palettes(const Object& asset, const Shot& shot) {
    std::vector<lambent_block> blocks;
    for (const Page& page : asset.pages) {
        const std::vector<lambent_block> own = to_blocks(page.texture.entries, asset.page_entries / 16);
        blocks.insert(blocks.end(), own.begin(), own.end());
    }
    Colors expected;
    for (const lambent_job& job : shot.jobs) {
        const Colors colors =
            shade_on_host(job.lighting, std::span(blocks).subspan(expected.size() / 16, job.block_count));
        expected.insert(expected.end(), colors.begin(), colors.end());
    }
    ASSERT_EQ(expected.size(), 16 * blocks.size());
    EXPECT_EQ(Colors(shot.palettes.begin(), shot.palettes.begin() + std::ssize(expected)), expected);
}

void expect_faithful_still_life(const N64Options& options, double least_psnr) {
    const Compiled compiled = compile(still_life(), {.n64 = options});
    std::vector<console::Pose> poses(3, compiled.presentation.pose);
    poses[1].turn = 2.7F;
    poses[1].light_azimuth = poses[1].lamp_angle = 0.9F;
    poses[2].distance = 0.9F;  // near enough to clip
    const std::vector<Shot> shots = shoot(rom_of(compiled), poses);
    for (std::size_t i = 0; i < shots.size(); ++i) {
        expect_close(trace_reference(compiled, poses[i]), shots[i].picture, least_psnr);
        EXPECT_EQ(survey_commands(shots[i].commands).faults, std::vector<std::string>{});
        expect_host_palettes(compiled.object, shots[i]);
    }
}

TEST(Viewer, ShowsFourBitPagesAsTheRayTracerDoes) { expect_faithful_still_life({1500, 64 << 10, 4}, 26); }

TEST(Viewer, ShowsEightBitPagesUnderLampsAsTheRayTracerDoes) { expect_faithful_still_life({1500, 96 << 10, 8, 2}, 29); }

TEST(Viewer, LightsMappedBumpsLikeRealOnes) {
    const auto path = lambent::test::shared_data("models/normal_tangent_test/NormalTangentTest.glb");
    if (!path) GTEST_SKIP() << "needs ../shared/data";
    const Compiled compiled =
        compile(lambent::test::disk_scene({.inputs = {*path}}), {.light = {.color = glm::vec3(0.9F)}});
    console::Pose pose = compiled.presentation.pose;
    pose.camera_elevation = 0;
    pose.light_azimuth = -1;
    const Picture picture = shoot(rom_of(compiled), {&pose, 1})[0].picture;

    // Each bump is a run of covered pixels each way. The vector from its dark side to its bright side finds the light.
    const Reference reference = trace_reference(compiled, pose);
    const auto middles = [](int length, const std::function<bool(int)>& covered) {
        std::vector<int> found;
        for (int i = 0, start = 0; i < length; ++i) {
            if (covered(i)) continue;
            if (i - start > 20) found.push_back((start + i) / 2);
            start = i + 1;
        }
        return found;
    };
    int bumps = 0;
    for (const int y : middles(picture.height, [&](int i) { return reference.covered(145, i) != 0; })) {
        for (const int x : middles(picture.width, [&](int i) { return reference.covered(i, y) != 0; })) {
            glm::vec2 towards{0};
            for (int dy = -7; dy <= 7; ++dy) {
                for (int dx = -7; dx <= 7; ++dx)
                    towards += glm::vec2(dx, -dy) * static_cast<float>(picture(x + dx, y + dy).g);
            }
            const console::Vector light = console::direction_from(pose.light_azimuth, pose.light_elevation);
            EXPECT_GT(glm::dot(glm::normalize(towards), glm::normalize(glm::vec2(light.x, light.y))), 0.98F)
                << x << "," << y;
            ++bumps;
        }
    }
    EXPECT_EQ(bumps, 30);
}

TEST(Viewer, CoversATrianglesAreaAndFillsTheScreenFromCloseUp) {
    Scene scene;
    add_part(scene, quad_mesh({-1, -1, 0}, {2, 0, 0}, {0, 2, 0}));
    const console::Pose poses[] = {{.distance = 4}, {.distance = 0.05F, .camera_azimuth = 0.8F}};
    const std::vector<Shot> shots = shoot(rom_of(compile(scene, {.n64 = {.texture_bytes = 2048}})), poses);
    EXPECT_NEAR(survey_commands(shots[0].commands).pixels, 2 * 100 * 100, 150);
    EXPECT_NEAR(survey_commands(shots[1].commands).pixels, 320 * 240, 5);
    EXPECT_EQ(std::ranges::count(shots[1].picture.cells, shots[0].picture(0, 0)), 0);
}

TEST(Viewer, AnObjectShadowsItself) {
    Scene scene;
    add_part(scene, quad_mesh({-1, -1, 0}, {2, 0, 0}, {0, 2, 0}));
    add_part(scene, sphere_mesh({0, 0, 0.4F}, 0.4F, 12));
    const Compiled with = compile(scene, {.n64 = {.texture_bytes = 16 << 10, .index_bits = 8}});
    const Compiled without =
        compile(scene, {.n64 = {.texture_bytes = 16 << 10, .index_bits = 8, .has_shadows = false}});
    console::Pose pose = with.presentation.pose;
    pose.light_azimuth = 1;
    const auto psnr = [&](const Compiled& compiled) {
        PictureError error;
        error.add(trace_reference(with, pose), shoot(rom_of(compiled), {&pose, 1})[0].picture);
        return error.psnr();
    };
    EXPECT_GT(psnr(with), psnr(without) + 2);
}

TEST(Viewer, ShowsAPictureInEveryFieldOrEveryOtherWithAntialiasing) {
    Scene scene;
    add_part(scene, sphere_mesh({0, 0, 0}, 1, 6));
    for (const int rate : {30, 60}) {
        const Bytes rom = rom_of(compile(scene, {.n64 = {.texture_bytes = 2048, .rate = rate}}));
        Script script;
        script.wait_for_count(frame_count_address, 4)
            .read(frame_count_address, 4)
            .wait(12)
            .read(frame_count_address, 4);
        const Recording recording = run_in_mame(rom, script.take_picture().read(header_of(rom).commands, 256));
        const auto count = [&](int i) { return from_console<std::uint32_t>(recording.reads.at(i))[0]; };
        EXPECT_EQ(count(1) - count(0), 12 * rate / 60);
        EXPECT_GT(recording.pictures.at(0)(130, 90).r, 150);
        const auto antialiases = [](std::uint64_t word) { return word >> 56 == 0x2F && (word & 0x2008) == 0x2008; };
        EXPECT_TRUE(std::ranges::any_of(from_console<std::uint64_t>(recording.reads.at(2), 8), antialiases));
    }
}

TEST(Viewer, AnswersEachControl) {
    namespace button = console::button;
    using console::Pose;
    struct Case {
        console::Pad pad;
        float Pose::*moved;
        float sign;
    };
    const Case cases[] = {{{}, nullptr, 0},
                          {{button::right}, &Pose::turn, 1},
                          {{button::left}, &Pose::turn, -1},
                          {{button::up}, &Pose::light_azimuth, 1},
                          {{button::down}, &Pose::light_azimuth, -1},
                          {{button::a | button::up}, &Pose::light_elevation, 1},
                          {{button::a | button::down}, &Pose::light_elevation, -1},
                          {{0, 80, 0}, &Pose::camera_azimuth, 1},
                          {{0, 0, 80}, &Pose::distance, -1},
                          {{button::a, 0, 80}, &Pose::camera_elevation, 1}};
    Script script;
    const auto read_pose = [&] { script.wait(4).read(console::data_address, sizeof(Pose)); };
    suit_viewer_to_mame(script.wait_for_count(frame_count_address, 1));
    read_pose();
    for (const Case& c : cases) {
        script.wait(10, c.pad);
        read_pose();
    }
    for (int press = 0; press < 4; ++press) {
        if (press % 2 == 0) script.wait(3, {button::start});
        read_pose();
    }
    const std::vector<Bytes> reads = run_in_mame(ball_rom(), script).reads;
    const auto pose = [&](std::size_t i) { return from_console<Pose>(reads.at(i))[0]; };

    std::size_t i = 0;
    for (const Case& c : cases) {
        for (const auto member : {&Pose::turn, &Pose::light_azimuth, &Pose::light_elevation, &Pose::camera_azimuth,
                                  &Pose::camera_elevation, &Pose::distance}) {
            EXPECT_NEAR(pose(i + 1).*member - pose(i).*member, member == c.moved ? c.sign * console::pi / 12 : 0, 0.04)
                << i;
        }
        ++i;
    }
    EXPECT_GT(pose(i + 2).turn, pose(i + 1).turn + 0.03F);
    EXPECT_EQ(pose(i + 4).turn, pose(i + 3).turn);
}

TEST(Viewer, ShowsItsPalettesOnZ) {
    const Bytes rom = ball_rom();
    const console::Pose pose = header_of(rom).pose;
    const Shot shot = shoot(rom, {&pose, 1}, console::button::z)[0];
    EXPECT_EQ(survey_commands(shot.commands).faults, std::vector<std::string>{});
    for (int entry = 0; entry < 32; ++entry) {
        EXPECT_EQ(shot.picture(32 + 2 * entry, 225).g >> 3, shot.palettes[entry] >> 6 & 31) << entry;
    }
}

TEST(Viewer, SetsTheLinesOfEachTelevision) {
    const Bytes rom = ball_rom();
    for (const auto& [television, burst, lines] : {std::tuple(Television::pal, 0x0404233AU, 625U),
                                                   {Television::ntsc, 0x03E52239U, 525U},
                                                   {Television::mpal, 0x04651E39U, 525U}}) {
        const Recording recording = run_in_mame(
            rom,
            Script().wait_for_count(frame_count_address, 6).read(0xA4400014, 8).read(0xA4400028, 16).take_picture(),
            television);
        EXPECT_EQ(from_console<std::uint32_t>(recording.reads.at(0)), (std::vector{burst, lines}));
        // The lines that are shown, times the scale, cover all the rows.
        const std::vector<std::uint32_t> video = from_console<std::uint32_t>(recording.reads.at(1));
        const std::uint32_t shown = ((video[0] & 0x3FF) - (video[0] >> 16)) / 2;
        EXPECT_EQ(shown, lines == 625 ? 288 : 240);
        EXPECT_NEAR(shown * video[3] / 1024.0, 240, 0.2);
        EXPECT_NE(recording.pictures.at(0)(150, 110), recording.pictures[0](10, 110));
    }
}

TEST(Viewer, KeepsDrawingUnderRandomInput) {
    const std::vector<Bytes> reads = run_in_mame(ball_rom(), random_play(1, 1)).reads;
    EXPECT_EQ(reads.at(0), Bytes(4));
    EXPECT_GT(from_console<console::Header>(reads.at(1))[0].status.frames, 27);
}

}  // namespace
}  // namespace lambent::n64::test
