#include <fmt/format.h>

#include "base/error.h"
#include "base/limits.h"
#include "project/project.h"

namespace lambent {
namespace {

std::vector<float> parse_tilts(std::string_view text) {
    std::vector<float> tilts;
    for (const std::string_view item : split_list(text)) tilts.push_back(parse_number(item, -360, 360));
    if (tilts.size() > 2) throw Error(fmt::format("'{}' is more than two angles", text), "give the first and last");
    return tilts;
}

}  // namespace

std::vector<Option> model_options() {
    using namespace only;
    using Text = std::string_view;
    return {
        {"views",
         "N",
         "Views of a model in one turn or one animation (default: 32)",
         {models | gbc | sheet | view_engines | sprite | strictly},
         [](Project& p, Text v) { p.input.views = parse_integer(v, 1, limits::views); }},
        {"tilt",
         "DEGREES",
         "How far the camera looks down on a model; with --rows, FIRST,LAST (default: by its shape)",
         {models | gbc | n64_rom | sheet | view_engines | sprite | strictly},
         [](Project& p, Text v) { p.input.tilt = parse_tilts(v); }},
        {"turn",
         "DEGREES",
         "How far a model has turned in the first view (default: by its shape)",
         {models | gbc | n64_rom | sheet | view_engines | sprite | strictly},
         [](Project& p, Text v) { p.input.turn = parse_number(v, -360, 360); }},
        {"span",
         "UNITS",
         "Aim at the model's origin and see this far across (default: fit the model)",
         {models | gbc | sheet | view_engines | sprite | strictly},
         [](Project& p, Text v) { p.input.span = parse_number(v, 1e-6F, 1e9F); }},
        {"up",
         "AXIS",
         "The model's upward axis: x, y, z, -x, -y or -z (default: what its file says)",
         {models | strictly},
         [](Project& p, Text v) {
             p.input.up = parse_choice<UpAxis>(v, {{"x", UpAxis::x},
                                                   {"y", UpAxis::y},
                                                   {"z", UpAxis::z},
                                                   {"-x", UpAxis::minus_x},
                                                   {"-y", UpAxis::minus_y},
                                                   {"-z", UpAxis::minus_z}});
         }},
        {"animation",
         "NAME",
         "Play this animation of the model, or this tag of a sheet",
         {models | images | gbc | n64 | sheet | view_engines | sprite | strictly},
         [](Project& p, Text v) { p.input.animation = v; }},
        {"green",
         "WAY",
         "Which way green points in a model's normal maps: up (OpenGL) or down (DirectX) (default: by their names)",
         {models | strictly},
         [](Project& p, Text v) {
             p.input.green_down = parse_choice<bool>(v, {{"up", false}, {"down", true}});
         }},
        {"keep-all",
         "",
         "Keep a model's ground plane and stray triangles, even if they make the rest small",
         {models | strictly,
          [](const Project& p, Cases) -> Text { return p.input.span ? "with --span, which keeps everything" : ""; }},
         [](Project& p, Text v) { p.input.keep_all = parse_switch(v); }},
        {"skip-missing",
         "",
         "Use plain colours where a model's textures or materials are missing or unreadable",
         {models},
         [](Project& p, Text v) { p.input.skip_missing = parse_switch(v); }},
    };
}

}  // namespace lambent
