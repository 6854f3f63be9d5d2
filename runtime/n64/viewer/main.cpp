// The viewer's frame loop. The RSP shades palettes while the CPU writes commands and the RDP draws the frame before.
#include <algorithm>

#include "system/hardware.h"
#include "system/memory_map.h"
#include "viewer/controls.h"
#include "viewer/object.h"
#include "viewer/scenery.h"

namespace console {
namespace {

void clear_depth(CommandList& list) {
    constexpr std::uint32_t farthest = 0xFFFCFFFC;
    list.set_mode(Mode::fill);
    list.draw_into(depth_buffer_address);
    list.fill(farthest);
    list.use_depth_buffer(depth_buffer_address);
}

// The palettes' memory is itself a texture: the first 8192 entries, 128 to a row, along the bottom of the screen.
void show_palettes(CommandList& list, Address palettes, std::uint32_t block_count) {
    constexpr std::uint32_t left = 32, bottom = 228, most_rows = 64, rows_a_load = 16;
    const std::uint32_t rows = std::min((block_count + 7) / 8, most_rows);
    const std::uint32_t row_height = rows <= 12 ? 4 : rows <= 32 ? 2 : 1;
    list.set_mode(Mode::swatches);
    list.set_tile({TexelFormat::color16, 7, 4});
    for (std::uint32_t row = 0; row < rows; row += rows_a_load) {
        const std::uint32_t count = std::min(rows - row, rows_a_load);
        const std::uint32_t top = bottom - (rows - row) * row_height;
        list.load_texture(palettes + 256 * row, count);
        list.show_tile({left, top, left + 256, top + count * row_height}, 2, row_height);
    }
}

// Starts the RSP on the frame's palettes, and returns its commands.
std::span<const std::uint64_t> prepare_frame(const Header& header, const Controls& controls, const Workspace& memory,
                                             Address frame_buffer, Status& status) {
    const std::uint32_t start = ticks();
    const Camera camera(header.pose, header.focal_length);
    CommandList list(at<std::uint64_t>(memory.commands), header.command_capacity);
    clear_depth(list);
    list.draw_into(frame_buffer);
    const auto shade = [&](const auto& write_jobs) {
        const std::uint32_t before = ticks();
        write_jobs(at<lambent_job>(memory.jobs));
        start_shading(at<lambent_job>(memory.jobs));
        status.palette_ticks = ticks() - before;
    };
    if (header.scenery) {
        SceneryFrame scenery(header, camera, controls.classic, memory.palettes);
        shade([&](lambent_job* jobs) { scenery.write_jobs(jobs); });
        status.bytes_read = scenery.draw(list);
    } else {
        shade([&](lambent_job* jobs) { write_object_jobs(header, camera, memory.palettes, jobs); });
        list.fill(header.background * 0x10001);
        status.bytes_read = draw_object(header, camera, memory.palettes, list);
    }
    if (controls.shows_palettes) show_palettes(list, memory.palettes, header.palette_blocks);
    const auto commands = list.finish();

    status.cpu_ticks = ticks() - start;
    status.commands = memory.commands;
    status.command_count = commands.size();
    status.jobs = memory.jobs;
    status.palettes = memory.palettes;
    return commands;
}

}  // namespace

extern "C" [[noreturn]] void console_main() {
    start_hardware();
    Header& header = *at<Header>(data_address);
    for (const Workspace& memory : header.workspaces) {
        std::fill_n(at<std::uint32_t>(memory.palettes), (header.palette_blocks + 7) / 8 * 64, 0);
    }
    if (header.scenery) start_scenery(*at<Scenery>(header.scenery));
    Controls controls{.flies = header.scenery != 0,
                      .classic = header.scenery && at<Scenery>(header.scenery)->starts_classic};
    std::uint32_t then = ticks();
    for (std::uint32_t frame = 1;; ++frame) {
        // Motion follows the clock, so that its speed is the same on every television and at every frame rate.
        const std::uint32_t now = ticks();
        const float seconds = static_cast<float>(static_cast<std::int32_t>(now - then)) / ticks_per_second;
        controls.steer(header.pose, poll_pad(), header.seconds_a_frame > 0 ? header.seconds_a_frame : seconds);
        then = now;

        const std::uint32_t side = frame & 1;
        Status status{.frames = frame};
        const auto commands = prepare_frame(header, controls, header.workspaces[side],
                                            frame_buffer_address + side * screen_bytes, status);
        wait_for_drawing();
        show(frame_buffer_address + (side ^ 1) * screen_bytes);
        start_drawing(commands);
        header.status = status;
    }
}

}  // namespace console
