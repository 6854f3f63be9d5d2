#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/grid.h"
#include "base/image.h"
#include "import/image/frame_files.h"

namespace lambent {

// Which named thing each pixel shows.
struct NameMap {
    Grid<std::uint16_t> indices;
    std::vector<std::string> names;  // the first is empty, for pixels that show nothing
};

// The images of one frame, decoded but not yet understood.
struct Frame {
    std::string name;
    Image shape;
    std::optional<Image> albedo;
    bool albedo_is_pass = false;  // and so multiplied by the normals' coverage
    std::vector<NameMap> parts;   // materials first, then objects and masks
};

Frame load_frame(Files& source, const FrameFiles& files, const InputOptions& options);

}  // namespace lambent
