#include "verify/report/n64_proof.h"

#include <fmt/core.h>

#include <numbers>

#include "base/error.h"
#include "verify/n64/frame_time.h"
#include "verify/n64/reference.h"

namespace lambent {
namespace {

constexpr int n64_views = 2;

// A scene's shadows are baked, so its sun stays where it is.
int lights_for(const n64::Compiled& compiled) { return compiled.scenery ? 1 : 3; }

std::vector<console::Pose> poses_for(const n64::Compiled& compiled) {
    constexpr float third_of_a_turn = 2 * std::numbers::pi_v<float> / 3;
    std::vector<console::Pose> poses;
    for (int view = 0; view < n64_views; ++view) {
        for (int light = 0; light < lights_for(compiled); ++light) {
            console::Pose& pose = poses.emplace_back(compiled.presentation.pose);
            (compiled.scenery ? pose.camera_azimuth : pose.turn) += view * third_of_a_turn;
            pose.light_azimuth += light * third_of_a_turn / 2;
        }
    }
    return poses;
}

// The colours that the RSP lit, without those that are transparent or only fill a block.
std::vector<std::vector<Rgb8>> lit_palettes(const n64::Shot& shot, const console::Header& header) {
    std::vector<std::vector<Rgb8>> palettes;
    for (std::size_t first = 0; first < 16 * header.palette_blocks; first += header.page_entries) {
        std::vector<Rgb8> colors;
        for (const std::uint16_t entry : std::span(shot.palettes).subspan(first, header.page_entries)) {
            const auto level = [&](int shift) { return static_cast<std::uint8_t>((entry >> shift & 31) * 255 / 31); };
            if (entry & 1) colors.push_back({level(11), level(6), level(1)});
        }
        if (!colors.empty()) palettes.push_back(std::move(colors));
    }
    return palettes;
}

Proof::Bar time_bar(const char* processor, double milliseconds) {
    constexpr double frame = 1000 / 30.0;
    return {processor, milliseconds / frame, fmt::format("{:.1f} of {:.1f} ms, modelled", milliseconds, frame)};
}

}  // namespace

Proof prove_n64(const n64::Compiled& compiled, const Report& report) {
    Proof proof{.console = "Nintendo 64.",
                .shown_by = "The exact pictures are ray-traced from the full model, and the console's are from MAME.",
                .palettes_are = "Each palette as the console has lit it for this picture, from dark to bright.",
                .lights = lights_for(compiled),
                .bars = {memory_bar("ROM", report.number("rom_bytes"), 64 << 20),
                         memory_bar("RAM, video included", report.number("ram_bytes"), 4 << 20)}};
    const std::vector<console::Pose> poses = poses_for(compiled);
    for (const console::Pose& pose : poses) proof.shots.push_back({n64::trace_reference(compiled, pose).picture});

    const Bytes rom = n64::rom_of(compiled);
    std::vector<n64::Shot> shots;
    try {
        shots = n64::shoot(rom, poses);
    } catch (const Error& no_emulator) {
        proof.shown_by = fmt::format("The console's pictures and times are missing: {} ({}).", no_emulator.what(),
                                     no_emulator.help());
        return proof;
    }
    n64::FrameTime worst;
    for (std::size_t i = 0; i < shots.size(); ++i) {
        proof.shots[i].shown = shots[i].picture;
        proof.shots[i].palettes = lit_palettes(shots[i], n64::header_of(rom));
        worst.keep_worst(n64::model_frame(shots[i]));
    }
    proof.bars.insert(proof.bars.end(), {time_bar("CPU: geometry", worst.cpu), time_bar("RSP: lighting", worst.rsp),
                                         time_bar("RDP: drawing", worst.rdp)});
    return proof;
}

}  // namespace lambent
