#include "cli/input_commands.h"

#include "base/error.h"
#include "cli/write_files.h"
#include "driver/check_settings.h"
#include "driver/compile.h"
#include "driver/load_input.h"
#include "driver/normal_maps.h"
#include "project/project_file.h"

namespace lambent {
namespace {

Outcome init_project(const Request& request, Files& files) {
    if (request.output_extension() != ".toml") throw UsageError(request.output.string() + ": this must end in .toml");
    if (exists(request.output)) {
        throw Error(request.output.string() + ": already exists", "remove it, or choose another name with -o");
    }
    Outcome outcome;
    const Project project = request.project(files, Target::sheet);
    if (project.inputs != request.inputs) throw UsageError("init takes a model or images, not a project file");
    const only::Cases kind = input_kind(project, files);
    check_flags_suit_input(project, kind);
    const auto from_file = [&](const std::filesystem::path& path) {
        return proximate(absolute(path), absolute(request.output).parent_path());
    };
    std::vector<std::filesystem::path> inputs;
    inputs.reserve(project.inputs.size());
    for (const auto& input : project.inputs) inputs.push_back(from_file(input));
    Settings settings = project.flags;
    for (auto& [name, value] : settings) {
        if (find_option(name)->value_name == "FILE" && value != "none") value = from_file(value).generic_string();
    }
    const std::vector<std::string> parts = load_part_names(project, {outcome.report, files, request.progress});
    outcome.report.say("parts", std::to_string(parts.size()));
    outcome.add(request.output, to_bytes(write_project_file(inputs, kind, settings, parts)));
    return outcome;
}

Outcome inspect_input(const Request& request, Files& files) {
    if (request.output_extension() != ".png") throw UsageError(request.output.string() + ": this must end in .png");
    check_writable(request.output);
    Compilation compilation = compile(request.project(files, Target::sheet), files, request.progress, request.cache);
    Outcome outcome{.report = compilation.report};
    outcome.add(request.output, std::move(compilation.artifacts.at(main_artifact)));
    return outcome;
}

// An artist paints over these, so none is ever replaced.
Outcome save_normals(const Request& request, Files& files) {
    Outcome outcome;
    Artifacts maps = make_normal_maps(request.project(files, Target::sheet), {outcome.report, files, request.progress});
    const bool is_one_file = request.output_extension() == ".png";
    if (is_one_file ? maps.size() != 1 : request.output.has_extension() && !is_directory(request.output)) {
        throw UsageError(request.output.string() + ": this must be a folder, or a .png if there is one image");
    }
    for (auto& [beside, bytes] : maps) {
        const std::filesystem::path path = is_one_file ? request.output : request.output / beside.filename();
        if (exists(path)) throw Error(path.string() + ": already exists", "remove it, or choose another name with -o");
        outcome.add(path, std::move(bytes));
        outcome.report.say("found as", beside.string());
    }
    return outcome;
}

}  // namespace

std::vector<Command> input_commands() {
    return {{.name = "init",
             .help = "Write a commented project file that lists the input's parts",
             .inputs_help = "A model, images, or a folder of images",
             .output_help = "The project file (default: lambent.toml)",
             .default_output = "lambent.toml",
             .examples = "Example:\n  lambent init model.glb --size 96x96\n  lambent build lambent.toml -o model.gbc",
             .targets = only::targets,
             .run = init_project},
            {.name = "inspect",
             .help = "Show what was understood: normals, albedo, materials, occlusion and exact lighting",
             .inputs_help = "A model, images, a folder of images, or a lambent.toml",
             .output_help = "The sheet, a .png",
             .examples = "Example:\n  lambent inspect model.glb -o sheet.png",
             .flags = {watch_flag},
             .targets = only::sheet,
             .run = inspect_input},
            {.name = "normals",
             .help = "Save the normal map that is made for art which has none, to paint over",
             .inputs_help = "Colour images, a folder of them, Tiled maps, or a lambent.toml",
             .output_help = "The normal map, a .png; or a folder for several",
             .examples = "Example:\n  lambent normals sprite.png -o sprite_n.png",
             .flags = {{"depth", "AMOUNT", "The strength of the relief (default: 1)"},
                       {"frame", "WxH", "Treat a sheet frame by frame"},
                       {"layer", "NAME", "With map, treat the image tile by tile"}},
             .run = save_normals}};
}

}  // namespace lambent
