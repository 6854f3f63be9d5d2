#include <fmt/core.h>

#include "base/error.h"
#include "base/limits.h"
#include "project/project.h"

namespace lambent {
namespace {

// "64x48", or "64" for a square that is no taller than the screen.
Size parse_view_size(std::string_view text, Size largest) {
    const std::size_t cross = text.find_first_of("xX");
    const int width = parse_integer(text.substr(0, cross), 1, largest.width);
    if (cross == std::string_view::npos) return {width, std::min(width, largest.height)};
    return {width, parse_integer(text.substr(cross + 1), 1, largest.height)};
}

NormalSpace parse_normal_space(std::string_view text) {
    return parse_choice<NormalSpace>(text, {{"auto", NormalSpace::automatic},
                                            {"camera", NormalSpace::camera},
                                            {"camera-dx", NormalSpace::camera_dx},
                                            {"camera-z-away", NormalSpace::camera_z_away},
                                            {"world", NormalSpace::world},
                                            {"world-z-up", NormalSpace::world_z_up}});
}

std::vector<float> parse_tilts(std::string_view text) {
    std::vector<float> tilts;
    for (const std::string_view item : split_list(text)) tilts.push_back(parse_number(item, -360, 360));
    if (tilts.size() > 2) throw Error(fmt::format("'{}' is more than two angles", text), "give the first and last");
    return tilts;
}

}  // namespace

std::vector<Option> input_options() {
    using Text = std::string_view;
    return {
        {"size", "WxH",
         "The most room that a view may take; larger images are scaled down (default for models: 160x144)",
         [](Project& p, Text v) {
             p.input.size = parse_view_size(v, {limits::view_width, limits::view_height});
         }},
        {"views", "N", "Views of a model in one turn or one animation (default: 32)",
         [](Project& p, Text v) { p.input.views = parse_integer(v, 1, limits::views); }},
        {"rows", "N", "Runs of views, for a second axis: tilts of a model, or headings of an animation (default: 1)",
         [](Project& p, Text v) { p.input.rows = parse_integer(v, 1, limits::views); }},
        {"tilt", "DEGREES", "How far the camera looks down on a model; with --rows, FIRST,LAST (default: by its shape)",
         [](Project& p, Text v) { p.input.tilt = parse_tilts(v); }},
        {"turn", "DEGREES", "How far a model has turned in the first view (default: by its shape)",
         [](Project& p, Text v) { p.input.turn = parse_number(v, -360, 360); }},
        {"span", "UNITS", "Aim at the model's origin and see this far across (default: fit the model)",
         [](Project& p, Text v) { p.input.span = parse_number(v, 1e-6F, 1e9F); }},
        {"up", "AXIS", "The model's upward axis: x, y or z (default: what its file says)",
         [](Project& p, Text v) {
             p.input.up = parse_choice<UpAxis>(v, {{"x", UpAxis::x}, {"y", UpAxis::y}, {"z", UpAxis::z}});
         }},
        {"animation", "NAME", "Make the views from this animation of the model",
         [](Project& p, Text v) { p.input.animation = v; }},
        {"hide", "NAMES", "Leave out these materials or objects, separated by commas",
         [](Project& p, Text v) {
             const auto names = split_list(v);
             p.input.hide.assign(names.begin(), names.end());
             std::erase(p.input.hide, "");
         }},
        {"skip-missing", "", "Use plain colours where a model's textures or materials are missing or unreadable",
         [](Project& p, Text v) { p.input.skip_missing = parse_switch(v); }},
        {"normals", "SPACE", "Axes of normal maps: auto (default), camera, camera-dx, camera-z-away, world, world-z-up",
         [](Project& p, Text v) { p.input.normals = parse_normal_space(v); }},
        {"albedo", "FILE", "The colour image, or folder of them, for the normal maps; or none (default: found by name)",
         [](Project& p, Text v) {
             p.input.find_albedo = v != "none";
             p.input.albedo = p.input.find_albedo ? v : "";
         }},
        {"frame", "WxH", "Cut a sprite sheet into views of this size",
         [](Project& p, Text v) {
             p.input.frame = parse_view_size(v, {limits::image_side, limits::image_side});
         }},
        {"play", "RATE", "Play images as an animation, at this many views a second",
         [](Project& p, Text v) { p.input.play = parse_number(v, 0.25F, 60); }},
        {"height", "", "The images are height maps, in which white is high",
         [](Project& p, Text v) { p.input.height = parse_switch(v); }},
        {"depth", "PIXELS", "How far a height map's white stands above its black (default: by its slopes)",
         [](Project& p, Text v) { p.input.depth = parse_number(v, -1e4F, 1e4F); }},
    };
}

}  // namespace lambent
