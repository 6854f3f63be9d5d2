#include <tuple>

#include "base/error.h"
#include "project/overruled.h"

namespace lambent {
namespace {

std::string_view by_given_palettes(const Project& project, only::Cases /*use*/) {
    return project.game.has_palettes ? "with --palettes" : "";
}

}  // namespace

std::vector<Option> game_options() {
    using namespace only;
    using Text = std::string_view;
    return {
        {"first-tile",
         "0..255",
         "Its first tile (default: as high as it fits)",
         {gbc_exports | view_engines | sprite},
         [](Project& project, Text value) { project.game.first_tile = parse_integer(value, 0, 255); }},
        {"vram-bank",
         "0..1",
         "The bank of its tiles (default: 1, and 0 too if it needs both)",
         {gbc_exports | view_engines | sprite},
         [](Project& project, Text value) { project.game.vram_bank = parse_integer(value, 0, 1); }},
        {"tile-data",
         "ADDRESS",
         "The game's background tile addressing: 8800 (default, as in GBDK) or 8000",
         {gbc_exports, overruled::by_sprites},
         [](Project& project, Text value) {
             project.game.low_tiles = parse_name(value, {"8800", "8000"});
         }},
        {"palettes",
         "A-B",
         "The palettes that it may use (default: those of 1-7 that are free)",
         {gbc_exports},
         [](Project& project, Text value) {
             std::tie(project.game.first_palette, project.game.last_palette) = parse_range(value, 7);
             project.game.has_palettes = true;
         }},
        {"palette-count",
         "1..8",
         "How many free palettes it may take (default: its share of them)",
         {gbc_exports, by_given_palettes},
         [](Project& project, Text value) { project.game.palette_count = parse_integer(value, 1, 8); }},
        {"map",
         "ADDRESS",
         "The tile map that it goes in: 9800 (default) or 9c00",
         {gbc_exports, overruled::by_sprites},
         [](Project& project, Text value) {
             project.game.map = parse_choice<int>(value, {{"9800", 0x9800}, {"9c00", 0x9C00}, {"9C00", 0x9C00}});
         }},
        {"at",
         "COLUMN,ROW",
         "Where its top left corner is in that map (default: the middle of the screen)",
         {gbc_exports | view_engines},
         [](Project& project, Text value) {
             const auto items = split_list(value);
             if (items.size() != 2) throw Error("this is not a column and a row", "give both, such as 4,2");
             project.game.at = {parse_integer(items[0], 0, 31), parse_integer(items[1], 0, 31)};
         }},
        {"high-ram",
         "0..96",
         "Bytes of high RAM that it may use, which all exports share (default 64)",
         {gbc_exports},
         [](Project& project, Text value) { project.game.high_ram = parse_integer(value, 0, 96); }},
        {"interrupt-stack",
         "64..304",
         "Most bytes of stack that the game's interrupts use (default 112)",
         {gbc_exports},
         [](Project& project, Text value) { project.game.interrupt_stack = parse_integer(value, 64, 304); }},
        {"interrupt-cycles",
         "0..20000",
         "Most cycles that one of the game's other interrupts takes (default 4000)",
         {gbc_exports | hicolor},
         [](Project& project, Text value) { project.game.interrupt_cycles = parse_integer(value, 0, 20000); }},
        {"first-bank",
         "1..254",
         "For GBDK without -autobank: the first of its ROM banks",
         {gbdk},
         [](Project& project, Text value) { project.game.first_bank = parse_integer(value, 1, 254); }},
        {"single-speed",
         "",
         "Make sure that it works at single speed too, if need be with more tiles and cycles",
         {gbc_exports | view_engines | sprite},
         [](Project& project, Text value) { project.game.single_speed = parse_switch(value); }},
        {"small-bank0",
         "",
         "Take under 100 bytes of bank 0, and run the library from work RAM instead",
         {gbc_exports},
         [](Project& project, Text value) { project.game.small_bank0 = parse_switch(value); }},
        {"overlay",
         "",
         "Let it share tiles, palettes, cells and RAM with other exports in the folder",
         {gbc_exports},
         [](Project& project, Text value) { project.game.overlay = parse_switch(value); }},
    };
}

}  // namespace lambent
