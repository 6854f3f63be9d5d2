#include "cli/build_command.h"

#include <fmt/format.h>

#include "base/error.h"
#include "cli/boot_code.h"
#include "cli/side_files.h"
#include "cli/write_files.h"
#include "driver/compile.h"

namespace lambent {
namespace {

Outcome build(const Request& request, Files& files) {
    const std::string extension = request.output_extension();
    if (extension != ".gbc" && extension != ".z64") {
        throw UsageError(fmt::format("{}: the output's extension names no console", request.output.string()),
                         "end it in .gbc for the Game Boy Color or .z64 for the Nintendo 64");
    }
    const bool is_n64 = extension == ".z64";
    const auto symbols = request.flag("symbols");
    if (symbols && is_n64) throw UsageError("--symbols is only for Game Boy ROMs", "leave it out");
    Project project = request.project(files, is_n64 ? Target::n64_rom : Target::gbc_rom);
    if (project.title.empty()) project.title = request.output.stem().string();
    check_writable(request.output);
    check_side_files(request);
    offer_installed_boot_code(project);

    Compilation compilation = compile(project, files, request.progress, request.cache);
    Outcome outcome{.report = compilation.report};
    remember_boot_code(project, files, outcome.report);
    outcome.add(request.output, std::move(compilation.artifacts.at(main_artifact)));
    if (symbols) outcome.add(*symbols, std::move(compilation.artifacts.at(symbols_artifact)));
    add_report(request, project, compilation, outcome);
    add_depfile(request, request.output, project, files, outcome);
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
             .targets = only::roms,
             .run = build}};
}

}  // namespace lambent
