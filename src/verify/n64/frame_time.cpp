#include "verify/n64/frame_time.h"

#include "n64/palette.h"
#include "system/set_up_constants.h"
#include "verify/n64/commands.h"

namespace lambent::n64 {
namespace {

constexpr double cpu_cycles_a_millisecond = 93750, rcp_cycles_a_millisecond = 62500;
// Much of the viewer's work is floating point, in which the CPU stalls: 3 cycles to add, 5 to multiply, 29 to divide.
// These are the ratios of such cycles to MAME's in a traced frame of each kind, plus a tenth.
constexpr double object_slowness = 1.8, scene_slowness = 1.7;
// For each line of 16 bytes. A line that is written is first read, unless it is an order, and later written back.
constexpr double read_miss = 44, write_back = 22;

// Five of the job itself, and about as many of its group and lighting.
constexpr double lines_a_job = 10;

double rsp_cycles(const lambent_job& job) {
    constexpr double starting = 2 * 60 + 3 * 40;  // a job's own instructions, and the latency of three transfers
    return starting + job.block_count * rsp_cycles_a_block(job.lighting.highlight != 0, job.lighting.lamp_count);
}

}  // namespace

FrameTime model_frame(const Shot& shot) {
    const CommandSurvey survey = survey_commands(shot.commands);
    FrameTime time{.cpu_instructions = 2.0 * shot.status.cpu_ticks};
    const double cycles_an_instruction = survey.two_cycle_pixels > 0 ? scene_slowness : object_slowness;
    const double misses =
        read_miss * shot.status.bytes_read / 16 + write_back * shot.status.order_count * ORDER_BYTES / 16;
    time.cpu = (cycles_an_instruction * time.cpu_instructions + misses) / cpu_cycles_a_millisecond;

    for (const lambent_job& job : shot.jobs) time.rsp += rsp_cycles(job) / rcp_cycles_a_millisecond;
    const double preparing = cycles_an_instruction * 2 * shot.status.palette_ticks +
                             (read_miss + write_back) * lines_a_job * static_cast<double>(shot.jobs.size());
    time.palettes = time.rsp + preparing / cpu_cycles_a_millisecond;
    constexpr int plain_order_instructions = 16;
    const double orders = shot.status.order_count;
    const double instructions =
        SET_UP_INSTRUCTIONS * survey.triangles + plain_order_instructions * (orders - survey.triangles);
    const double transfers = ORDER_BYTES * orders + 8 * static_cast<double>(shot.commands.size());
    time.rsp += (2 * instructions + transfers / 4) / rcp_cycles_a_millisecond;

    // A pixel takes one clock or two at best; reading and writing colour and depth is taken to add two.
    const double drawing = 3 * survey.pixels + survey.two_cycle_pixels + 20 * survey.rows + 100 * survey.triangles;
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
