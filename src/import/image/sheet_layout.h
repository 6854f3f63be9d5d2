#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/image.h"
#include "base/surface.h"

namespace lambent {

// Where an image's views are, and how they play.
struct SheetLayout {
    struct Cell {
        Rect area;             // in the sheet
        glm::ivec2 offset{0};  // of that area in its view, if empty margins were trimmed off
    };
    glm::ivec2 view_size{0};
    std::vector<Cell> cells;
    std::vector<int> milliseconds;  // for each cell; none if the sheet is not timed
    std::vector<ViewAnimation> tags;
};

// Equal cells, row by row. Throws an Error, starting with `name`, unless they fill the sheet.
SheetLayout grid_layout(const std::string& name, glm::ivec2 sheet, glm::ivec2 cell);

// Throws an Error, starting with `name`, if it has more frames than there may be views.
void check_view_count(const std::string& name, std::size_t count);

// The JSON file that Aseprite or TexturePacker saves with a sheet.
struct SheetFile {
    std::string image;  // as the file names it; may be empty
    std::optional<glm::ivec2> image_size;
    SheetLayout layout;
};

// Nothing if the file is JSON of another kind. Throws an Error that names it if it is damaged.
std::optional<SheetFile> read_sheet_file(Files& files, const std::filesystem::path& path);

}  // namespace lambent
