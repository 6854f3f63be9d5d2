#include "import/image/sheet_layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "import/image/made_normals.h"
#include "import/text.h"

namespace lambent {
namespace {

// Aseprite's "hash" form keeps its frames in order only in the text.
using SheetJson = nlohmann::ordered_json;

int sheet_number(const SheetJson& object, const char* key) {
    constexpr double largest = 1e6;
    return static_cast<int>(std::clamp(object.at(key).get<double>(), -largest, largest));
}

glm::ivec2 sheet_pair(const SheetJson& object, const char* first, const char* second) {
    return {sheet_number(object, first), sheet_number(object, second)};
}

ViewAnimation read_tag(const SheetJson& tag, const SheetLayout& layout, const std::string& name) {
    ViewAnimation animation{tag.at("name")};
    const int from = sheet_number(tag, "from"), to = sheet_number(tag, "to");
    if (from < 0 || to < from || to >= std::ssize(layout.cells)) {
        throw Error(fmt::format("{}: the tag '{}' runs from frame {} to {}, but there are {} frames", name,
                                animation.name, from, to, layout.cells.size()),
                    "export the sheet again with all its frames, empty ones included");
    }
    const std::string direction = tag.value("direction", "forward");
    const bool is_reversed = direction.ends_with("reverse");
    for (int step = 0; step <= to - from; ++step) animation.views.push_back(is_reversed ? to - step : from + step);
    for (int step = to - from - 1; direction.starts_with("pingpong") && step > 0; --step) {
        animation.views.push_back(animation.views[step]);
    }
    constexpr int untimed_milliseconds = 100;  // Aseprite's default
    for (const int view : animation.views) {
        animation.milliseconds.push_back(layout.milliseconds.empty() ? untimed_milliseconds
                                                                     : layout.milliseconds[view]);
    }
    return animation;
}

SheetFile read_sheet(const SheetJson& json, const std::string& name) {
    SheetFile file;
    SheetLayout& layout = file.layout;
    for (const SheetJson& frame : json.at("frames")) {
        if (frame.value("rotated", false))
            throw Error(name + ": some frames are rotated", "pack the sheet without rotation");
        SheetLayout::Cell cell{{sheet_pair(frame.at("frame"), "x", "y"), sheet_pair(frame.at("frame"), "w", "h")}};
        if (frame.contains("spriteSourceSize")) cell.offset = sheet_pair(frame["spriteSourceSize"], "x", "y");
        const glm::ivec2 whole =
            frame.contains("sourceSize") ? sheet_pair(frame["sourceSize"], "w", "h") : cell.area.size;
        layout.view_size = glm::max(layout.view_size, whole);
        layout.cells.push_back(cell);
        if (frame.contains("duration")) layout.milliseconds.push_back(std::max(sheet_number(frame, "duration"), 1));
    }
    if (std::min(layout.view_size.x, layout.view_size.y) < 1)
        throw Error(name + ": it lists no frames", "export it again");
    if (layout.milliseconds.size() != layout.cells.size()) layout.milliseconds.clear();
    const SheetJson& meta = json.at("meta");
    file.image = meta.value("image", "");
    if (meta.contains("size")) file.image_size = sheet_pair(meta["size"], "w", "h");
    for (const SheetJson& tag : meta.value("frameTags", SheetJson::array()))
        layout.tags.push_back(read_tag(tag, layout, name));
    return file;
}

}  // namespace

SheetLayout grid_layout(const std::string& name, glm::ivec2 sheet, glm::ivec2 cell) {
    if (sheet % cell != glm::ivec2(0)) {
        throw Error(
            fmt::format("{}: {}x{} does not divide into frames of {}x{}", name, sheet.x, sheet.y, cell.x, cell.y),
            "check --frame; save the sheet without margins or spacing, or with Aseprite's JSON data");
    }
    check_view_count(name, static_cast<std::size_t>(sheet.x / cell.x) * (sheet.y / cell.y));
    SheetLayout layout{cell};
    for (const Rect& area : grid_pieces(sheet, cell)) layout.cells.push_back({area});
    return layout;
}

void check_view_count(const std::string& name, std::size_t count) {
    if (count <= limits::views) return;
    throw Error(fmt::format("{}: its {} frames pass the limit of {} views in all", name, count, limits::views),
                "check --frame, or split the sheet");
}

std::optional<SheetFile> read_sheet_file(Files& files, const std::filesystem::path& path) {
    const Bytes bytes = files.read(path);
    const std::string_view text = as_text(bytes);
    // An empty file may be a sheet's that is being saved.
    if (!text.empty() && (text.find("\"frames\"") == std::string_view::npos)) return std::nullopt;
    try {
        const SheetJson json = SheetJson::parse(text);
        if (!json.contains("frames") || !json.contains("meta")) return std::nullopt;
        return read_sheet(json, path.string());
    } catch (const SheetJson::exception& fault) {
        throw Error(fmt::format("{}: the sheet's data is truncated or damaged ({})", path.string(), fault.what()),
                    "export it again, or pass --frame WxH to do without it");
    }
}

}  // namespace lambent
