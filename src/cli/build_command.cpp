#include "cli/build_command.h"

#include <fmt/core.h>

#include "base/error.h"
#include "cli/gbc_commands.h"
#include "cli/load_input.h"
#include "cli/n64_commands.h"
#include "cli/side_files.h"

namespace lambent {
namespace {

Outcome build(const Request& request) {
    const std::string extension = request.output_extension();
    if (extension != ".gbc" && extension != ".z64") {
        throw UsageError(fmt::format("{}: the output's extension names no console", request.output.string()),
                         "end it in .gbc for the Game Boy Color or .z64 for the Nintendo 64");
    }
    Outcome outcome;
    Project project = load_project(request, outcome);
    if (project.title.empty()) project.title = request.output.stem().string();
    (extension == ".gbc" ? build_gbc : build_n64)(project, request, outcome);
    add_report(request, project.title, outcome);
    add_depfile(request, outcome);
    return outcome;
}

}  // namespace

std::vector<Command> build_commands() {
    return {{.name = "build",
             .help = "Compile a model, normal maps or a project file into a ROM",
             .inputs_help = "A model, images, a folder of images, or a lambent.toml",
             .output_help = "The ROM: .gbc for the Game Boy Color, .z64 for the Nintendo 64",
             .examples = "Examples:\n  lambent build model.glb -o model.gbc\n  lambent build model.glb -o model.z64\n"
                         "  lambent build frames/ -o spin.gbc --look classic --outline\n"
                         "  lambent build model.glb -o model.gbc --watch --report report.html",
             .flags = {watch_flag,
                       report_flag,
                       {"symbols", "FILE", "Write a .sym file for Game Boy debuggers"},
                       {"depfile", "FILE", "Write the ROM's dependencies for make"}},
             .takes_project_options = true,
             .run = build}};
}

}  // namespace lambent
