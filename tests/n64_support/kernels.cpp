#include "n64_support/kernels.h"

#include <memory>

#include "n64/rom/rom.h"
#include "n64_support/console/trial_format.h"
#include "verify/n64/mame.h"
#include "verify/n64/shots.h"

namespace lambent::embedded {
std::span<const std::uint8_t> n64_kernel_trial();
}

namespace lambent::n64::test {

Colors shade_on_host(const lambent_lighting& lighting, std::span<const lambent_block> blocks) {
    const auto tables = std::make_unique<lambent_tables>();
    lambent_init_tables(tables.get());
    Colors colors(16 * blocks.size());
    lambent_shade(tables.get(), &lighting, blocks.data(), blocks.size(), colors.data());
    return colors;
}

KernelTrial shade_in_mame(std::span<const lambent_lighting> lightings, const std::vector<lambent_block>& blocks) {
    const std::uint32_t count = blocks.size(), palette_bytes = 32 * count * lightings.size();
    MemoryImage image;
    image.reserve(sizeof(console::Trial));
    const std::uint32_t blocks_address = image.add(blocks), rsp_palettes = image.reserve(palette_bytes);
    const console::Trial trial{.jobs = image.reserve((lightings.size() + 1) * sizeof(lambent_job)),
                               .tables = image.reserve(sizeof(lambent_tables)),
                               .cpu_palettes = image.reserve(palette_bytes)};
    image.put(console::data_address, &trial, sizeof(trial));
    for (std::uint32_t i = 0; i < lightings.size(); ++i) {
        const lambent_job job{blocks_address, rsp_palettes + 32 * count * i, count, 0, lightings[i]};
        const std::uint32_t address = trial.jobs + i * sizeof(job);
        image.put(address, &job, sizeof(job));
        image.put(address + offsetof(lambent_job, lighting), &job.lighting, sizeof(job.lighting), 2);
    }

    Script script;
    script.wait_for_count(console::data_address, 1, 600).read(console::data_address, sizeof(trial));
    script.read(rsp_palettes, palette_bytes).read(trial.cpu_palettes, palette_bytes);
    const auto reads =
        run_in_mame(rom_with_stub(link_program(embedded::n64_kernel_trial(), image.bytes()), ""), script).reads;
    const console::Trial after = from_console<console::Trial>(reads.at(0))[0];
    // A tick is two of the CPU's cycles, and 4/3 of the RSP's.
    const double entries = 16.0 * count, jobs = static_cast<double>(lightings.size());
    return {from_console<std::uint16_t>(reads.at(1), 2), from_console<std::uint16_t>(reads.at(2), 2),
            after.rsp_ticks * 4.0 / 3 / (entries * jobs), after.cpu_ticks * 2.0 / (entries * (jobs - 1)),
            static_cast<int>(after.multiplying_ticks + 50) / 100};
}

}  // namespace lambent::n64::test
