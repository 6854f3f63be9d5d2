// The viewer's frame loop. While the CPU writes a frame's orders, the RSP turns the frame before into commands for the
// RDP, and then shades the new frame's palettes. The frame before that waits for the television.
#include <algorithm>

#include "formats/memory_map.h"
#include "system/hardware.h"
#include "viewer/controls.h"
#include "viewer/object.h"
#include "viewer/scenery.h"

namespace console {
namespace {

void clear_depth(CommandList& list, Address depth_buffer) {
    constexpr std::uint32_t farthest = 0xFFFCFFFC;
    list.set_mode(Mode::fill);
    list.draw_into(depth_buffer);
    list.fill(farthest);
    list.use_depth_buffer(depth_buffer);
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

void play(Pose& pose, const Skeleton& skeleton, float seconds) {
    const float rounds = (greater(pose.moment, 0) + seconds) / skeleton.seconds;
    pose.moment = skeleton.seconds * (rounds - static_cast<float>(static_cast<int>(rounds)));
}

// Three frames are under way at once.
class Pipeline {
public:
    explicit Pipeline(Header& header) : header_(header) {}

    void run_frame(const Controls& controls) {
        status_ = {.frames = status_.frames + 1};
        start_ = ticks();
        const Workspace& memory = header_.workspaces[status_.frames % frame_buffers];
        const Camera camera(header_.pose, header_.focal_length);
        CommandList list(at<Order>(memory.orders), header_.order_capacity, header_.command_bytes, header_.antialiases);
        Scratch scratch({at<std::byte>(memory.scratch), header_.scratch_bytes});
        const Canvas canvas{list, scratch, status_};
        clear_depth(list, header_.depth_buffer);
        list.draw_into(frame_buffer(0));
        if (header_.background) list.fill(header_.background * 0x10001);
        if (header_.scenery) {
            SceneryFrame scenery(header_, camera, controls.classic, memory.palettes);
            hand_over(memory, [&](lambent_job* jobs) { scenery.write_jobs(jobs); });
            scenery.draw(canvas);
        } else {
            const ObjectFrame object(header_, camera, memory);
            hand_over(memory, [&](lambent_job* jobs) { object.write_jobs(jobs); });
            object.draw(canvas);
        }
        if (controls.shows_palettes) show_palettes(list, memory.palettes, header_.palette_blocks);
        orders_ = list.finish();

        status_.cpu_ticks = ticks() - start_;
        status_.orders = orders_.size();
        status_.bytes_touched += orders_.size_bytes() + scratch.used();
        header_.status = status_;
    }

private:
    Address frame_buffer(std::uint32_t frames_ago) const {
        return frame_buffer_address + (status_.frames + frame_buffers - frames_ago) % frame_buffers * screen_bytes;
    }

    // Puts the frame before last in line for the television, and starts drawing the last.
    void hand_over(const Workspace& memory, const auto& write_jobs) {
        auto* jobs = at<lambent_job>(memory.jobs);
        const std::uint32_t before = ticks();
        write_jobs(jobs);
        const std::uint32_t written = ticks();
        wait_for_shading();
        wait_for_drawing();
        show(frame_buffer(2), header_.fields_a_frame);
        const std::uint32_t waited = ticks() - written;
        start_work(jobs, std::as_bytes(orders_), header_.commands);
        status_.palette_ticks = ticks() - before - waited;
        start_ += waited;
    }

    Header& header_;
    Status status_{};
    std::uint32_t start_ = 0;        // of this frame, later by the time spent waiting
    std::span<const Order> orders_;  // of the last frame
};

}  // namespace

extern "C" [[noreturn]] void console_main() {
    start_hardware();
    Header& header = *at<Header>(data_address);
    for (const Workspace& memory : header.workspaces) {
        std::fill_n(at<std::uint32_t>(memory.palettes), (header.palette_blocks + 7) / 8 * 64, 0);
        if (header.skeleton)
            __builtin_memcpy(at<void>(memory.blocks), at<void>(header.blocks),
                             header.palette_blocks * sizeof(lambent_block));
    }
    if (header.scenery) start_scenery(*at<Scenery>(header.scenery));
    Controls controls{.flies = header.scenery != 0,
                      .classic = header.scenery && at<Scenery>(header.scenery)->starts_classic};
    std::uint32_t then = ticks();
    for (Pipeline pipeline(header);;) {
        // Motion follows the clock, so that its speed is the same on every television and at every frame rate.
        const std::uint32_t now = ticks();
        const float seconds = static_cast<float>(static_cast<std::int32_t>(now - then)) / ticks_per_second;
        const float step = header.seconds_a_frame > 0 ? header.seconds_a_frame : seconds;
        controls.steer(header.pose, poll_pad(), step);
        if (header.skeleton && header.plays && !controls.is_paused())
            play(header.pose, *at<Skeleton>(header.skeleton), step);
        then = now;
        pipeline.run_frame(controls);
    }
}

}  // namespace console
