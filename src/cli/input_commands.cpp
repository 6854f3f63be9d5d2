#include "cli/input_commands.h"

#include <fmt/core.h>

#include "bake/inspection_sheet.h"
#include "base/error.h"
#include "cli/load_input.h"
#include "encode/png.h"
#include "project/project_file.h"

namespace lambent {
namespace {

Outcome init_project(const Request& request) {
    if (request.output_extension() != ".toml") throw UsageError(request.output.string() + ": this must end in .toml");
    if (exists(request.output)) {
        throw Error(request.output.string() + ": already exists", "remove it, or choose another name with -o");
    }
    Outcome outcome;
    const Project project = load_project(request, outcome);
    if (project.inputs != request.inputs) throw UsageError("init takes a model or images, not a project file");
    const auto from_file = [&](const std::filesystem::path& path) {
        return proximate(absolute(path), absolute(request.output).parent_path());
    };
    std::vector<std::filesystem::path> inputs;
    inputs.reserve(project.inputs.size());
    for (const auto& input : project.inputs) inputs.push_back(from_file(input));
    std::vector<Setting> settings;
    for (const OptionGroup& group : project_options()) {
        for (const Option& option : group.options) {
            const auto value = request.flag(option.name);
            if (!value) continue;
            const bool is_path = option.value_name == "FILE" && *value != "none";
            settings.push_back({std::string(option.name), is_path ? from_file(*value).generic_string() : *value});
        }
    }
    const std::vector<std::string> parts = load_part_names(project, request, outcome);
    outcome.report.say("parts", std::to_string(parts.size()));
    outcome.add(request.output, to_bytes(write_project_file(inputs, settings, parts)));
    return outcome;
}

Outcome inspect_input(const Request& request) {
    if (request.output_extension() != ".png") throw UsageError(request.output.string() + ": this must end in .png");
    Outcome outcome;
    const Project project = load_project(request, outcome);
    const Subject subject = load_subject(project, request, outcome);
    const Surface& first = subject.views[0];
    outcome.report.say("views", fmt::format("{} of {}x{}", subject.views.size(), first.width, first.height));
    const Lighting from_upper_left{.lights = {{direction_at(2.2F, 0.8F)}}};
    outcome.add(request.output, encode_png(inspection_sheet(subject, from_upper_left)));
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
             .takes_project_options = true,
             .run = init_project},
            {.name = "inspect",
             .help = "Show what was understood: normals, albedo, materials, occlusion and exact lighting",
             .inputs_help = "A model, images, a folder of images, or a lambent.toml",
             .output_help = "The sheet, a .png",
             .examples = "Example:\n  lambent inspect model.glb -o sheet.png",
             .flags = {watch_flag},
             .takes_project_options = true,
             .run = inspect_input}};
}

}  // namespace lambent
