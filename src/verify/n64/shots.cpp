#include "verify/n64/shots.h"

#include "n64/rom/rom.h"
#include "n64/rom/viewer_data.h"
#include "verify/n64/commands.h"
#include "verify/n64/film.h"

namespace lambent::n64 {
namespace {

std::vector<lambent_job> jobs_in(const Bytes& bytes) {
    std::vector<lambent_job> jobs = from_console<lambent_job>(bytes);
    const std::vector<lambent_job> as_halfwords = from_console<lambent_job>(bytes, 2);
    for (std::size_t i = 0; i < jobs.size(); ++i) jobs[i].lighting = as_halfwords[i].lighting;
    jobs.erase(std::ranges::find(jobs, 0, &lambent_job::block_count), jobs.end());
    return jobs;
}

}  // namespace

Bytes rom_of(const Compiled& compiled) {
    Report report;
    return rom_with_stub(viewer_program(make_asset(compiled), report), "test");
}

console::Header header_of(const Bytes& rom) {
    const auto first = rom.begin() + 0x1000 + (console::data_address - console::program_address);
    return from_console<console::Header>({first, first + sizeof(console::Header)})[0];
}

std::vector<Shot> shoot(const Bytes& rom, std::span<const console::Pose> poses, std::uint16_t buttons) {
    const console::Header header = header_of(rom);
    const console::Workspace& memory = header.workspaces[0];
    Script script;
    script.wait_for_count(frame_count_address, 1);
    suit_viewer_to_mame(script);
    script.write(console::data_address + offsetof(console::Header, plays), Bytes(4));
    if (buttons) script.wait(0, {buttons}).wait_for_count(frame_count_address, 3).wait(0);
    for (const console::Pose& pose : poses) {
        MemoryImage image;
        image.add(std::vector{pose});
        const Bytes bytes(image.bytes().begin(), image.bytes().begin() + sizeof(pose));
        // Twice, in case the viewer was changing the pose just then. By the end, all workspaces hold the same.
        for (const int frames : {1, 6})
            script.write(console::data_address, bytes).wait_for_count(frame_count_address, frames);
        script.take_picture().read(console::data_address, sizeof(header));
        script.read(header.commands, header.command_bytes).read(memory.jobs, memory.palettes - memory.jobs);
        script.read(memory.palettes, memory.scratch - memory.palettes);
    }
    const Recording recording = run_in_mame(rom, script);

    std::vector<Shot> shots;
    for (std::size_t i = 0; i < poses.size(); ++i) {
        const Bytes* reads = &recording.reads.at(4 * i);
        Shot& shot =
            shots.emplace_back(Shot{recording.pictures.at(i), from_console<console::Header>(reads[0])[0].status,
                                    from_console<std::uint64_t>(reads[1], 8), jobs_in(reads[2]),
                                    from_console<std::uint16_t>(reads[3], 2), header.skeleton != 0});
        shot.commands.resize(list_length(shot.commands));
    }
    return shots;
}

}  // namespace lambent::n64
