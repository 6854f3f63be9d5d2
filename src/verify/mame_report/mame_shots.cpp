#include "verify/mame_report/mame_shots.h"

#include <fmt/format.h>

#include "verify/n64/frame_time.h"

namespace lambent {
namespace {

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

Proof::Bar time_bar(const char* processor, double milliseconds, double frame) {
    return {processor, milliseconds / frame, fmt::format("{:.1f} of {:.1f} ms, modelled", milliseconds, frame)};
}

}  // namespace

ConsoleShots shoot_in_mame(const n64::Compiled& compiled, std::span<const console::Pose> poses) {
    const Bytes rom = n64::rom_of(compiled);
    ConsoleShots taken;
    n64::FrameTime worst;
    for (const n64::Shot& shot : n64::shoot(rom, poses)) {
        taken.shots.push_back({.shown = shot.picture, .palettes = lit_palettes(shot, n64::header_of(rom))});
        worst.keep_worst(n64::model_frame(shot));
    }
    const double frame = 1000 / 60.0 * compiled.presentation.fields_a_frame;
    taken.bars = {time_bar("CPU", worst.cpu, frame), time_bar("RSP", worst.rsp, frame),
                  time_bar("RDP", worst.rdp, frame)};
    return taken;
}

}  // namespace lambent
