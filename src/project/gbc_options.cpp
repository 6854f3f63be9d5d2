#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "project/overruled.h"

namespace lambent {
namespace {

std::array<Rgb8, 4> parse_four_colors(std::string_view text) {
    const auto items = split_list(text);
    std::array<Rgb8, 4> colors;
    if (items.size() != colors.size()) {
        throw Error(fmt::format("there are {} colours here, and there must be 4", items.size()),
                    "list them from the background to the brightest, such as 081820,346856,88c070,e0f8d0");
    }
    std::ranges::transform(items, colors.begin(), parse_color);
    return colors;
}

std::string_view without_second_light(const Project& project, only::Cases /*use*/) {
    return project.gbc.second_light ? "" : "without --second-light";
}

std::string_view sprites_overruled(const Project& project, only::Cases use) {
    if (project.gbc.layer != Layer::sprites) return "";
    return use & only::lamp                                       ? "as sprites, with the lamp engine"
           : use & only::sheet && project.flags.contains("layer") ? "on a sheet"
                                                                  : "";
}

std::string_view backdrop_overruled(const Project& project, only::Cases /*use*/) {
    if (project.gbc.layer != Layer::picture) return "with --layer, since maps and sprites need none";
    return project.gbc.outline ? "with --outline" : "";
}

std::string_view matcap_overruled(const Project& project, only::Cases use) {
    return project.light.sky.empty() ? overruled::by_classic_look(project, use)
                                     : "with --sky, which gives all the light";
}

}  // namespace

std::vector<Option> gbc_options() {
    using namespace only;
    using Text = std::string_view;
    return {
        {"engine",
         "NAME",
         "auto (default), hicolor, palette, compiled, direct, lamp or sprite",
         {gbc},
         [](Project& project, Text value) {
             project.gbc.engine = parse_choice<Engine>(value, {{"auto", Engine::automatic},
                                                               {"hicolor", Engine::hicolor},
                                                               {"palette", Engine::palette},
                                                               {"sprite", Engine::sprite},
                                                               {"compiled", Engine::compiled},
                                                               {"direct", Engine::direct},
                                                               {"lamp", Engine::lamp}});
         }},
        {"layer",
         "NAME",
         "picture (default); map, which scrolls and shares equal tiles; or sprites",
         {gbc | sheet | palette | lamp | strictly | exclusively, sprites_overruled, "picture"},
         [](Project& project, Text value) {
             project.gbc.layer = parse_choice<Layer>(
                 value, {{"picture", Layer::picture}, {"map", Layer::map}, {"sprites", Layer::sprites}});
             project.input.scrolls = project.gbc.layer == Layer::map;
         }},
        {"cycles",
         "N",
         "Most cycles for a compiled picture, everything included (a frame has 140448)",
         {gbc | compiled | strictly},
         [](Project& project, Text value) { project.gbc.cycles = parse_integer(value, 1, 10'000'000); }},
        {"colors",
         "A,B,C,D",
         "The four shades as RRGGBB, from the background to the brightest",
         {gbc | compiled | direct | strictly},
         [](Project& project, Text value) { project.gbc.colors = parse_four_colors(value); }},
        {"backdrop",
         "FILE",
         "Art to show around it, right up to its outline: the screen, or in a game the map that it stands on",
         {gbc | hicolor | palette | strictly | exclusively, backdrop_overruled},
         [](Project& project, Text value) { project.gbc.backdrop = value; }},
        {"lock",
         "RRGGBB,...",
         "Colours of the art that stay as they are in any light, such as a flame's",
         {gbc | hicolor | palette | sprite},
         [](Project& project, Text value) { project.gbc.locked = parse_colors(value); }},
        {"dither",
         "NAME",
         "none, noise or ordered",
         {gbc | view_engines},
         [](Project& project, Text value) {
             project.gbc.dither = parse_choice<Dither>(
                 value, {{"none", Dither::none}, {"noise", Dither::noise}, {"ordered", Dither::ordered}});
         }},
        {"lcd",
         "NAME",
         "corrected (default): choose colours for the console's LCD; raw: keep their values",
         {gbc},
         [](Project& project, Text value) {
             project.gbc.lcd = parse_choice<Lcd>(value, {{"corrected", Lcd::corrected}, {"raw", Lcd::raw}});
         }},
        {"outline",
         "",
         "Draw the object's border in the brightest shade",
         {gbc | view_engines},
         [](Project& project, Text value) { project.gbc.outline = parse_switch(value); }},
        {"toon",
         "2..8",
         "Light in this many flat bands",
         {gbc | view_engines, overruled::by_look_or_environment},
         [](Project& project, Text value) { project.gbc.toon_bands = parse_integer(value, 2, 8); }},
        {"rim",
         "RRGGBB",
         "Colour of a light on the object's edges",
         {gbc | view_engines, overruled::by_classic_look},
         [](Project& project, Text value) { project.gbc.rim = to_linear(parse_color(value)); }},
        {"second-light",
         "RRGGBB",
         "Colour of a second light, which orbits with the first",
         {gbc | hicolor | palette | strictly | exclusively, overruled::by_environment},
         [](Project& project, Text value) { project.gbc.second_light = to_linear(parse_color(value)); }},
        {"second-azimuth",
         "DEGREES",
         "How far it is ahead of the first (default 150)",
         {gbc | hicolor | palette, without_second_light},
         [](Project& project, Text value) { project.gbc.second_azimuth = parse_number(value, -360, 360); }},
        {"second-elevation",
         "DEGREES",
         "How far it is towards the viewer (default 10)",
         {gbc | hicolor | palette, without_second_light},
         [](Project& project, Text value) { project.gbc.second_elevation = parse_number(value, -90, 90); }},
        {"matcap",
         "FILE",
         "Light by a picture of a lit ball, which the player turns",
         {gbc | hicolor | palette | compiled | strictly | exclusively, matcap_overruled},
         [](Project& project, Text value) { project.gbc.matcap = value; }},
        {"radius",
         "16..72",
         "How far a lamp's light reaches, in pixels; a game can make it smaller (default 48)",
         {gbc | lamp},
         [](Project& project, Text value) { project.gbc.radius = parse_integer(value, 16, 72); }},
        {"lamp-height",
         "8..64",
         "How far a lamp is above the floor, in pixels; lower shows more relief (default 16)",
         {gbc | lamp},
         [](Project& project, Text value) { project.gbc.lamp_height = parse_integer(value, 8, 64); }},
        {"moving-lamps",
         "1..4",
         "How many lamps can move; each takes RAM for its shadows (default 4)",
         {gbc | lamp},
         [](Project& project, Text value) { project.gbc.moving_lamps = parse_integer(value, 1, 4); }},
        {"tiles",
         "NAME",
         "used: only the tiles that the rooms show (default for ROMs); or all, for a game to build with",
         {tiled_maps | gbc | lamp},
         [](Project& project, Text value) {
             project.gbc.keeps_spare_tiles = parse_name(value, {"used", "all"});
         }},
    };
}

}  // namespace lambent
