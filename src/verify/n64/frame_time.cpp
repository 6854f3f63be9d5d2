#include "verify/n64/frame_time.h"

#include "n64/rsp_time.h"
#include "verify/n64/commands.h"

namespace lambent::n64 {
namespace {

constexpr double cpu_cycles_a_millisecond = 93750, rcp_cycles_a_millisecond = rsp_cycles_a_second / 1000;
// ares's cycles for each of MAME's, which knows of no stalls and few long instructions; and for each 16 bytes of
// tables, which miss the cache. docs/n64-figures.md says what they were fitted to.
constexpr double slowness = 2, line_cycles = 23;
// Skinning is mostly multiplications, which MAME counts nearly right.
constexpr double skinning_slowness = 1.75;

}  // namespace

FrameTime model_frame(const Shot& shot) {
    const CommandSurvey survey = survey_commands(shot.commands);
    const console::Status& status = shot.status;
    FrameTime time{.cpu_instructions = 2.0 * status.cpu_ticks};
    time.cpu = ((shot.is_animated ? skinning_slowness : slowness) * time.cpu_instructions +
                line_cycles * status.bytes_touched / 16) /
               cpu_cycles_a_millisecond;

    for (const lambent_job& job : shot.jobs) {
        const lambent_lighting& light = job.lighting;
        const double block =
            rsp_cycles_a_block(light.highlight != 0, light.sources[0].target.scale != 0, light.lamp_count);
        time.rsp += (rsp_cycles_a_job + job.block_count * block) / rcp_cycles_a_millisecond;
    }
    time.palettes = time.rsp + time.cpu * status.palette_ticks / status.cpu_ticks;
    const GeometryCounts counts{1.0 * status.orders,    1.0 * status.batches,   1.0 * status.vertices,
                                1.0 * status.triangles, 1.0 * survey.triangles, survey.two_cycle_pixels > 0};
    time.rsp += rsp_geometry_cycles(counts) / rcp_cycles_a_millisecond;

    // A pixel takes one clock or two at best; reading and writing colour and depth is taken to add two and a half, with
    // antialiasing.
    const double drawing = 3.5 * survey.pixels + survey.two_cycle_pixels + 20 * survey.rows + 100 * survey.triangles;
    const double loading = 200 * survey.texture_loads + survey.loaded_bytes / 4;
    time.rdp = (drawing + loading + survey.filled_pixels / 2) / rcp_cycles_a_millisecond;
    return time;
}

void FrameTime::keep_worst(const FrameTime& other) {
    for (const auto member :
         {&FrameTime::cpu, &FrameTime::rsp, &FrameTime::rdp, &FrameTime::palettes, &FrameTime::cpu_instructions}) {
        this->*member = std::max(this->*member, other.*member);
    }
}

}  // namespace lambent::n64
