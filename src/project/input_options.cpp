#include <algorithm>

#include "base/limits.h"
#include "project/overruled.h"

namespace lambent {
namespace {

// "64x48", or "64" for a square.
Size parse_size(std::string_view text, int largest) {
    const std::size_t cross = text.find_first_of("xX");
    const int width = parse_integer(text.substr(0, cross), 1, largest);
    return {width, cross == std::string_view::npos ? width : parse_integer(text.substr(cross + 1), 1, largest)};
}

// A square that is no wider than the screen is no taller either.
Size parse_view_size(std::string_view text) {
    Size size = parse_size(text, limits::map_side);
    if (text.find_first_of("xX") == std::string_view::npos && size.width <= limits::view_width) {
        size.height = std::min(size.height, limits::view_height);
    }
    return size;
}

std::string_view size_overruled(const Project& project, only::Cases use) {
    const Size size = project.input.size.value_or(Size{});
    const bool fits = size.width <= limits::view_width && size.height <= limits::view_height;
    return fits || (project.input.scrolls && (use & only::images))
               ? ""
               : "beyond the screen's 160x144, except on an image with --layer map";
}

std::string_view height_overruled(const Project& project, only::Cases) {
    return project.input.normals == NormalSpace::automatic
               ? ""
               : "with --normals, which says that the images are something else";
}

NormalSpace parse_normal_space(std::string_view text) {
    return parse_choice<NormalSpace>(text, {{"auto", NormalSpace::automatic},
                                            {"camera", NormalSpace::camera},
                                            {"camera-dx", NormalSpace::camera_dx},
                                            {"camera-z-away", NormalSpace::camera_z_away},
                                            {"world", NormalSpace::world},
                                            {"world-z-up", NormalSpace::world_z_up},
                                            {"make", NormalSpace::made}});
}

std::string_view play_overruled(const Project& project, only::Cases use) {
    if (use & only::gbc_exports && !(use & only::sprite)) return "in an export, unless it has --engine sprite";
    return overruled::by_map(project, use);
}

}  // namespace

std::vector<Option> input_options() {
    using namespace only;
    using Text = std::string_view;
    return {
        {"size",
         "WxH",
         "The most room that a view may take; larger images are scaled down (default for models: 160x144)",
         {models | images | gbc | sheet | view_engines | sprite | strictly, size_overruled},
         [](Project& p, Text v) { p.input.size = parse_view_size(v); }},
        {"rows",
         "N",
         "Runs of views, for a second axis: tilts of a model, or headings of an animation (default: 1)",
         {models | images | gbc | sheet | view_engines | sprite, overruled::by_sheet_of_images},
         [](Project& p, Text v) { p.input.rows = parse_integer(v, 1, limits::views); }},
        {"hide",
         "NAMES",
         "Leave out these materials or objects, separated by commas",
         {models | images | view_engines | sprite},
         [](Project& p, Text v) {
             const auto names = split_list(v);
             p.input.hide.assign(names.begin(), names.end());
             std::erase(p.input.hide, "");
         }},
        {"normals",
         "SPACE",
         "Axes of normal maps: auto (default), camera, camera-dx, camera-z-away, world, world-z-up; or make, from "
         "colours",
         {images | tiled_maps | gbc | sheet | strictly},
         [](Project& p, Text v) { p.input.normals = parse_normal_space(v); }},
        {"albedo",
         "FILE",
         "The colour image, or folder of them, for the normal maps; or none (default: found by name)",
         {images | gbc | sheet | strictly},
         [](Project& p, Text v) {
             p.input.find_albedo = v != "none";
             p.input.albedo = p.input.find_albedo ? v : "";
         }},
        {"frame",
         "WxH",
         "Cut a sprite sheet into views of this size",
         {images | gbc | sheet | view_engines | sprite | strictly},
         [](Project& p, Text v) { p.input.frame = parse_size(v, limits::image_side); }},
        {"play",
         "RATE",
         "Play images as an animation, at this many views a second",
         {images | gbc | view_engines | sprite | strictly, play_overruled},
         [](Project& p, Text v) { p.input.play = parse_number(v, 0.25F, 60); }},
        {"height",
         "",
         "The images are height maps, in which white is high",
         {images | gbc | sheet | strictly, height_overruled},
         [](Project& p, Text v) { p.input.height = parse_switch(v); }},
        {"depth",
         "AMOUNT",
         "The strength of made normals (default: 1), or a height map's pixels from black to white (default: by its "
         "slopes)",
         {images | tiled_maps | gbc | sheet | strictly},
         [](Project& p, Text v) { p.input.depth = parse_number(v, -1e4F, 1e4F); }},
        {"view-layer",
         "NAME",
         "The view layer of an OpenEXR render whose passes are used (default: the main one)",
         {images | gbc | sheet | strictly},
         [](Project& p, Text v) { p.input.view_layer = v; }},
        {"walls",
         "FILE",
         "What casts shadows: a mask image, a Tiled layer's name, or none (default: found by name)",
         {images | tiled_maps | gbc | lamp},
         [](Project& p, Text v) { p.input.walls = v; }},
    };
}

}  // namespace lambent
