#include "n64_export/support/cycles.h"

#include "n64_support/kernels.h"
#include "verify/n64/commands.h"

namespace lambent::n64::test {
namespace {

// A tick is two of the CPU's cycles, and 4/3 of the RSP's.
Cycles cycles_of(const trial_result& time) { return {2.0 * time.cpu_ticks, 4.0 / 3 * time.elapsed_ticks}; }

// The kernels take as long for any entries, so the viewer's jobs are timed on blank ones.
double shading_instructions(std::span<const lambent_job> jobs) {
    double sum = 0;
    while (!jobs.empty()) {
        std::vector<lambent_lighting> lightings;
        const std::uint32_t blocks = jobs[0].block_count;
        for (; !jobs.empty() && jobs[0].block_count == blocks; jobs = jobs.subspan(1))
            lightings.push_back(jobs[0].lighting);
        sum += 16.0 * blocks * lightings.size() *
               shade_in_mame(lightings, std::vector<lambent_block>(blocks)).rsp_instructions;
    }
    return sum;
}

// Counted from geometry.S.
double geometry_instructions(const Shot& shot) {
    return 25.0 * shot.status.vertices + 33.0 * shot.status.triangles +
           215.0 * survey_commands(shot.commands).triangles;
}

}  // namespace

Comparison compare_cycles(const Compiled& compiled) {
    const std::span pose(&compiled.presentation.pose, 1);
    Comparison c{shoot(rom_of(compiled), pose)[0], try_with_libdragon(compiled, pose)[0]};
    c.viewer = {2.0 * c.shot.status.cpu_ticks, shading_instructions(c.shot.jobs) + geometry_instructions(c.shot)};
    c.game = cycles_of(c.trial.result);
    if (compiled.scenery) c.baked = cycles_of(try_with_libdragon(compiled, pose, "LAMBENT_BAKED_VERTICES")[0].result);
    return c;
}

}  // namespace lambent::n64::test
