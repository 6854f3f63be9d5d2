#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/grid.h"
#include "base/image.h"
#include "import/image/frame_files.h"
#include "import/image/sheet_layout.h"

namespace lambent {

// Which named thing each pixel shows.
struct NameMap {
    Grid<std::uint16_t> indices;
    std::vector<std::string> names;  // the first is empty, for pixels that show nothing
};

// The images of one frame or one sheet, decoded but not yet understood. An animated file is laid out as a sheet.
struct Frame {
    std::string name;
    Image shape;
    std::optional<Image> albedo;
    bool is_render = false;       // so `shape` is a pass of normals
    bool albedo_is_pass = false;  // and so multiplied by the normals' coverage
    std::vector<NameMap> parts;   // materials first, then objects and masks
    SheetLayout layout;           // in the pixels of the colour image, if there is one
    Report notes;                 // on choices that were made in reading it

    // The image that sets the size.
    const Image& drawn() const { return albedo ? *albedo : shape; }
};

Frame load_frame(Files& source, const FrameFiles& files, const InputOptions& options);

}  // namespace lambent
