#include <fmt/format.h>

#include "base/error.h"
#include "bench.h"
#include "n64_support/random_play.h"
#include "viewer/camera.h"

namespace lambent::n64::bench {
namespace {

void soak_rom(std::string_view name, const Bytes& rom, int seconds) {
    const Recording recording = run_in_mame(rom, test::random_play(seconds, 1));
    std::uint32_t frames = 0;
    int inside = 0;
    for (int second = 0; second < seconds; ++second) {
        const std::uint32_t fault = from_console<std::uint32_t>(recording.reads.at(2 * second))[0];
        const console::Header header = from_console<console::Header>(recording.reads.at(2 * second + 1))[0];
        if (fault != 0) throw Error(fmt::format("{}: an exception at {:#x} by second {}", name, fault, second));
        if (header.status.frames == frames) throw Error(fmt::format("{}: no new frame in second {}", name, second));
        frames = header.status.frames;
        inside += length(console::Camera(header.pose, header.focal_length).eye) < 0.5F ? 1 : 0;
    }
    fmt::print("{}: {} frames in {} emulated seconds, {} of them with the camera inside; no hang or exception\n", name,
               frames, seconds, inside);
}

}  // namespace

void soak_object(const Folders& folders, int seconds) {
    soak_rom("flight_helmet", rom_of(compile(load(folders.model("flight_helmet")), {.n64 = {.lamps = 1}})), seconds);
}

void soak_scene(const Folders& folders, int seconds) {
    soak_rom("castle", rom_of(compile(load_castle(folders), {})), seconds);
}

}  // namespace lambent::n64::bench
