#include "verify/report/n64_proof.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/trigonometric.hpp>

#include "n64/prediction.h"

namespace lambent {
namespace {

// Each picture takes a few tenths of a second to trace.
constexpr int n64_views = 4;
constexpr int degrees_between_lights = 100;

std::vector<console::Pose> choose_poses(const n64::Compiled& compiled, Proof& proof) {
    proof.views.name = "View";
    // A scene's shadows are baked, so its sun stays where it is.
    proof.lights = {"Light", {"left"}};
    if (!compiled.scenery) proof.lights.stops.emplace_back("right");
    std::vector<console::Pose> poses;
    for (int view = 0; view < n64_views; ++view) {
        proof.views.stops.push_back(fmt::format("turned {}°", 360 * view / n64_views));
        for (std::size_t light = 0; light < proof.lights.stops.size(); ++light) {
            console::Pose& pose = poses.emplace_back(n64::pose_turned(compiled, static_cast<float>(view) / n64_views));
            pose.light_azimuth += glm::radians(static_cast<float>(light * degrees_between_lights));
        }
    }
    return poses;
}

}  // namespace

Proof prove_n64(const n64::Compiled& compiled, const Report& report, const ShootN64& shoot) {
    Proof proof{.console = "Nintendo 64.",
                .shown_by = "The exact pictures are ray-traced from the full model. ",
                .is_psnr_estimated = true};
    add_memory_bar(proof, "ROM", report, "rom_bytes", 64 << 20);
    add_memory_bar(proof, "RAM", report, "ram_bytes", 4 << 20);
    const std::vector<console::Pose> poses = choose_poses(compiled, proof);
    if (shoot) {
        ConsoleShots taken = shoot(compiled, poses);
        proof.shots = std::move(taken.shots);
        proof.bars.insert(proof.bars.end(), taken.bars.begin(), taken.bars.end());
        proof.shown_by += "The console's are from MAME.";
        proof.palettes_are = "Each palette as the console has lit it for this picture, from dark to bright.";
    } else {
        const n64::Predictor predictor(compiled);
        for (const console::Pose& pose : poses) proof.shots.push_back({.shown = predictor.picture(pose)});
        proof.shown_by += "The others are drawn from the compiled triangles and textures, without an emulator.";
        proof.shown_as = "Predicted";
    }

    const RayScene rays(compiled.model.materials, compiled.model.meshes);
    for (std::size_t i = 0; i < poses.size(); ++i) {
        n64::Reference exact = n64::trace_reference(compiled, rays, poses[i]);
        n64::PictureError error;
        error.add(exact, proof.shots[i].shown);
        proof.shots[i].psnr = error.psnr();
        proof.shots[i].exact = std::move(exact.picture);
    }
    return proof;
}

}  // namespace lambent
