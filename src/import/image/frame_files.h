#pragma once

#include <filesystem>
#include <vector>

#include "import/image/map_name.h"
#include "import/import_log.h"
#include "project/input_options.h"

namespace lambent {

struct FrameFiles {
    std::filesystem::path shape;               // a normal map, a height map, a render, or art that has none of these
    std::filesystem::path albedo;              // empty if there is none, or if `shape` is the art
    MapRole role = MapRole::plain;             // of `shape`, as far as names tell
    bool is_paired = false;                    // so `shape` is not the art, even if its colour image is declined
    std::filesystem::path sheet;               // a JSON file that may describe its frames
    std::vector<std::filesystem::path> masks;  // one for each of the parts that has a mask
};

// The inputs' frames in order, each with the colour image that was given for it or is named like it.
std::vector<FrameFiles> find_frames(const std::vector<std::filesystem::path>& inputs, const InputOptions& options,
                                    const ImportLog& log);

// For each of these colour images, the normal map or height map that is named like it, if there is one.
std::vector<FrameFiles> find_relief_maps(const std::vector<std::filesystem::path>& colors, const InputOptions& options,
                                         Files& files);

}  // namespace lambent
