#include "gbc/export/map_declarations.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/source_text.h"
#include "gbc/export/export.h"

namespace lambent::gbc {
namespace {

constexpr std::string_view stamps_help = "The cells of each tile of the Tiled tilesets, by its ID there, row by row.";
// Of a room's constants. A room called cave_x must not take the name of the X of one called cave.
constexpr std::array room_suffixes{"", "_columns", "_rows", "_x", "_y"};

}  // namespace

std::vector<OfferedConstant> map_constants(const MapOffer& map) {
    std::vector<OfferedConstant> constants{{"LAMPS", map.lamps, "that can move"},
                                           {"RADIUS", map.radius, "the largest that they can have"},
                                           {"ROOMS", static_cast<int>(map.rooms.size()), ""}};
    std::set<std::string> names;
    for (int i = 0; i < std::ssize(map.rooms); ++i) {
        const auto& [own_name, cells, start] = map.rooms[i];
        std::string name = "ROOM_" + to_symbol("x" + own_name).substr(1);
        const auto is_in_use = [&](const char* suffix) { return names.contains(name + suffix); };
        while (std::ranges::any_of(room_suffixes, is_in_use)) name += fmt::format("_{}", i);
        for (const char* suffix : room_suffixes) names.insert(name + suffix);
        constants.insert(constants.end(), {{name, i, ""},
                                           {name + "_COLUMNS", cells.width, ""},
                                           {name + "_ROWS", cells.height, ""},
                                           {name + "_X", start.x, "the open place nearest to its middle"},
                                           {name + "_Y", start.y, ""}});
    }
    return constants;
}

std::string map_declarations_in_c(const ExportProgram& exported) {
    const MapOffer& map = *exported.engine.code.whole_map;
    static_assert(map_setting::follows == 4 && map_setting::lamps == 6 && map_setting::lamp_size == 5);
    std::string text = fmt::format(R"(
#ifndef LAMBENT_WALL
// Flags of a cell.
#define LAMBENT_WALL 0x{wall:X}U
#define LAMBENT_CELL_FLIP_X 0x{flip_x:X}U
#define LAMBENT_CELL_FLIP_Y 0x{flip_y:X}U
#define LAMBENT_PLACE(column, row) ((uint16_t)(uint8_t)(row) << 8 | (uint8_t)(column))
#define LAMBENT_SIZE(columns, rows) LAMBENT_PLACE((columns) - 1, (rows) - 1)

typedef struct {{
    int16_t x, y;    // in the room's pixels
    uint8_t radius;  // 0 puts it out
}} lambent_lamp_t;
#endif

// Yours to change at any time.
extern struct {name}_settings {{
    int16_t camera_x, camera_y;  // the screen's top left corner; {name}_update keeps it in the room
    uint8_t follows;             // unless this is 0, the camera keeps lamp 0 in the middle
    uint8_t period;              // a lamp is drawn once in so many updates, at most; 2 at first
    lambent_lamp_t lamps[{lamps}];
}} {name}_map;
)",
                                   fmt::arg("wall", map_cell::wall), fmt::arg("flip_x", map_cell::flip_x),
                                   fmt::arg("flip_y", map_cell::flip_y), fmt::arg("name", exported.symbol),
                                   fmt::arg("lamps", map.lamps));
    if (!map.stamps.empty()) text += fmt::format("\n// {}\n", stamps_help);
    for (std::size_t id = 0; id < map.stamps.size(); ++id) {
        text += fmt::format("#define {} 0x{:04X}\n", constant_name(exported, fmt::format("TILE_{}", id)),
                            fmt::join(map.stamps[id].cells, ", 0x"));
    }
    return text;
}

std::string map_declarations_in_rgbds(const ExportProgram& exported) {
    const MapOffer& map = *exported.engine.code.whole_map;
    using namespace map_setting;
    std::string text = fmt::format(R"(
; {}_map
;   Settings that are yours to change at any time, at these offsets. Places are signed words, in the room's pixels.
IF !DEF(LAMBENT_WALL)
DEF LAMBENT_CAMERA_X EQU {}
DEF LAMBENT_CAMERA_Y EQU {}
DEF LAMBENT_FOLLOWS EQU {} ; unless this is 0, the camera keeps lamp 0 in the middle
DEF LAMBENT_PERIOD EQU {} ; a lamp is drawn once in so many updates, at most
DEF LAMBENT_LAMPS EQU {}
DEF LAMBENT_LAMP_X EQU {}
DEF LAMBENT_LAMP_Y EQU {}
DEF LAMBENT_LAMP_RADIUS EQU {} ; 0 puts it out
DEF LAMBENT_LAMP_SIZE EQU {}
; Flags of a cell.
DEF LAMBENT_WALL EQU ${:X}
DEF LAMBENT_CELL_FLIP_X EQU ${:X}
DEF LAMBENT_CELL_FLIP_Y EQU ${:X}
ENDC
)",
                                   exported.symbol, camera_x, camera_y, follows, period, lamps, lamp_x, lamp_y,
                                   lamp_radius, lamp_size, map_cell::wall, map_cell::flip_x, map_cell::flip_y);
    if (!map.stamps.empty()) text += fmt::format("\n; {}\n", stamps_help);
    for (std::size_t id = 0; id < map.stamps.size(); ++id) {
        text += fmt::format("DEF {} EQUS \"${:04X}\"\n", constant_name(exported, fmt::format("TILE_{}", id)),
                            fmt::join(map.stamps[id].cells, ", $"));
    }
    return text;
}

}  // namespace lambent::gbc
