#include "formats/memory_map.h"
#include "system/hardware.h"
#include "trial_format.h"

namespace console {

extern "C" void console_main() {
    start_hardware();
    Trial& trial = *at<Trial>(data_address);
    const lambent_job* jobs = at<lambent_job>(trial.jobs);
    lambent_init_tables(at<lambent_tables>(trial.tables));

    start_work(jobs);
    std::uint32_t start = ticks();
    wait_for_shading();
    trial.rsp_ticks = ticks() - start;

    auto* palette = at<std::uint16_t>(trial.cpu_palettes);
    for (const lambent_job* job = jobs; job->block_count; palette += 16 * job++->block_count) {
        start = ticks();
        lambent_shade(at<lambent_tables>(trial.tables), &job->lighting, at<lambent_block>(job->blocks),
                      job->block_count, palette);
        // The first job may have new colours to tabulate. A game's frames are like the later ones.
        if (job != jobs) trial.cpu_ticks += ticks() - start;
    }

    start = ticks();
    asm volatile(".rept 200; mult $0, $0; .endr" ::: "hi", "lo");
    trial.multiplying_ticks = ticks() - start;
    trial.finished = 1;
}

}  // namespace console
