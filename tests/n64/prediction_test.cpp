#include "n64/prediction.h"

#include <algorithm>

#include "expect_close.h"
#include "n64_support/scenes.h"

namespace lambent::n64::test {
namespace {

void expect_predicted_from_behind(const Compiled& compiled, double least_psnr) {
    const console::Pose pose = pose_turned(compiled, 0.4F);
    Reference expected = without_outline(trace_reference(compiled, pose));
    EXPECT_GT(std::ranges::count(expected.covered.cells, 1), std::ssize(expected.covered.cells) / 20);
    expected.picture = Predictor(compiled).picture(pose);
    expected.has_sky = true;  // so that only the covered pixels count
    expect_close(expected, shoot(rom_of(compiled), {&pose, 1})[0].picture, least_psnr);
}

TEST(Prediction, OfAnObjectIsNearWhatMameDraws) {
    expect_predicted_from_behind(compile(still_life(), {.n64 = {.texture_bytes = 32 << 10}}), 28);
}

TEST(Prediction, OfASceneKeepsItInSightAndIsNearWhatMameDraws) {
    const Project project{.n64 = {.triangles = 400, .stage = Stage::scene}};
    expect_predicted_from_behind(compile(tiled_cylinder(), project), 26);
}

}  // namespace
}  // namespace lambent::n64::test
