#include <gmock/gmock.h>

#include "expect_close.h"
#include "n64_support/posed.h"
#include "n64_support/scenes.h"
#include "verify/n64/shots.h"

namespace lambent::n64::test {
namespace {

Project playing(const std::string& name) {
    Project project{.n64 = {.texture_bytes = 16 << 10, .index_bits = 8}};
    project.input.animation = name;
    return project;
}

TEST(N64Animation, ShapeAndLightFollowBonesAndNodes) {
    Scene scene = bending_body();
    // As some exporters leave it, the skin rests in other units than it moves in.
    scene.nodes[0].transform = glm::mat4(glm::mat3(100));
    scene.animations[0].tracks.push_back({0, {{0, glm::vec3(0)}}, {{0, glm::quat(1, 0, 0, 0)}}, {{0, glm::vec3(1)}}});
    const Compiled compiled = compile(scene, playing("Bend"));
    std::vector<console::Pose> poses(2, compiled.presentation.pose);
    poses[0].moment = 0.05F;
    poses[1].moment = 0.95F;
    const std::vector<Shot> shots = shoot(rom_of(compiled), poses);
    for (std::size_t i = 0; i < poses.size(); ++i) {
        expect_close(without_outline(trace_reference(posed_at(compiled, scene, poses[i].moment), poses[i])),
                     shots[i].picture, 26);
    }
    EXPECT_NE(shots[0].palettes, shots[1].palettes);
}

TEST(N64Animation, PlaysByTheClockAndRepeats) {
    Script script;
    script.wait_for_count(frame_count_address, 4).read(console::data_address, sizeof(console::Pose));
    script.wait(75).read(console::data_address, sizeof(console::Pose));
    const std::vector<Bytes> reads = run_in_mame(rom_of(compile(bending_body(), playing("Bend"))), script).reads;
    const auto moment = [&](int i) { return from_console<console::Pose>(reads.at(i))[0].moment; };
    EXPECT_NEAR(moment(1) - moment(0), 0.25, 0.06);
}

TEST(N64Animation, SeveralPlayOneAfterAnother) {
    Scene scene = bending_body();
    scene.animations.push_back(
        {"Rig|Hop",
         2,
         2.5F,
         {{0, {{2, glm::vec3(0)}, {2.5F, {0, 3, 0}}}, {{2, glm::quat(1, 0, 0, 0)}}, {{2, glm::vec3(1)}}}}});
    const Model model = make_model(scene, "Bend, hop,Bend");
    ASSERT_EQ(model.motion.rig.clips.size(), 2);
    EXPECT_NEAR(model.motion.seconds, 1.5 + 1.0 / 30, 1e-4);
    const int root = model.meshes[0].influences.back().bones[0];
    EXPECT_NEAR(model.motion.keys[model.motion.rig.clips[1].first_key][root][3].y, 0, 1e-4);
    EXPECT_NEAR(model.motion.keys.back()[root][3].y * model.radius, 3, 1e-3);
}

TEST(N64Animation, WhatCannotPlayIsRefused) {
    using testing::HasSubstr, testing::ThrowsMessage;
    Scene scene = bending_body();
    EXPECT_THAT([&] { compile(scene, playing("Nope")); }, ThrowsMessage<std::exception>(HasSubstr("Nope")));
    Project as_scene = playing("Bend");
    as_scene.n64.stage = Stage::scene;
    EXPECT_THAT([&] { compile(scene, as_scene); }, ThrowsMessage<std::exception>(HasSubstr("only for an object")));
    scene.animations[0].weight_tracks = {{0, {{0, 1.F}}}};
    EXPECT_THAT([&] { compile(scene, playing("Bend")); }, ThrowsMessage<std::exception>(HasSubstr("shape keys")));
}

}  // namespace
}  // namespace lambent::n64::test
