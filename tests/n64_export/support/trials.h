// Builds an export into programs for the console, and runs them in MAME.
#pragma once

#include <span>

#include "n64/compile.h"
#include "n64_export/game/trial.h"
#include "process/process.h"

namespace lambent::n64::test {

struct Trial {
    trial_result result{};
    std::vector<std::uint16_t> palettes;  // without libdragon
    std::vector<std::uint32_t> colors;    // likewise, for each vertex of each part; 0 for those out of sight
    Picture picture;                      // with libdragon
    std::string complaints;               // likewise, from its validator
};

// Throws an Error if it is not on PATH.
std::filesystem::path needed_program(const std::string& name);
// The sources that need no libdragon, of an export in `folder`.
std::vector<std::string> freestanding_sources(const std::filesystem::path& folder, const std::string& extension);
// Runs Debian's cross compiler in the folder, for the console's processor, with warnings as errors.
void cross_compile(const ScratchFolder& folder, std::vector<std::string> arguments);

// Each gives a trial for each pose, under the viewer's lights. There may be five. A pose's focus is the place at which
// an object would stand.
std::vector<Trial> try_without_libdragon(const Compiled& compiled, std::span<const console::Pose> poses);
std::vector<Trial> try_with_libdragon(const Compiled& compiled, std::span<const console::Pose> poses,
                                      const std::string& options = "0");

// Whether N64_INST holds libdragon, and it or T3D_INST holds tiny3d.
bool has_libdragon();
// Runs make on a game whose target is game.z64, and returns a ROM that MAME can run.
Bytes make_game(const ScratchFolder& folder, const std::string& makefile, std::vector<std::string> settings = {});
Picture picture_from_console(const Bytes& frame_buffer);

}  // namespace lambent::n64::test
