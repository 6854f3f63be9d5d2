#pragma once

#include <filesystem>
#include <vector>

#include "import/import_log.h"
#include "project/input_options.h"

namespace lambent {

struct FrameFiles {
    std::filesystem::path shape;               // a normal map, a height map or a render
    std::filesystem::path albedo;              // empty if there is none
    std::vector<std::filesystem::path> masks;  // one for each of the parts that has a mask
};

// The inputs' frames in order, each with the colour image that was given for it or is named like it.
std::vector<FrameFiles> find_frames(const std::vector<std::filesystem::path>& inputs, const InputOptions& options,
                                    const ImportLog& log);

}  // namespace lambent
