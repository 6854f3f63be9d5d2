#include "cli/export_command.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/source_text.h"
#include "cli/export_folder.h"
#include "cli/side_files.h"
#include "cli/write_files.h"
#include "driver/compile.h"
#include "driver/plugin_target.h"

namespace lambent {
namespace {

std::string symbol_of(const Request& request, const Project& project) {
    const std::filesystem::path input = absolute(project.inputs[0]).lexically_normal();
    const auto stem = (input.has_filename() ? input : input.parent_path()).stem();
    return to_symbol(request.flag("name").value_or(project.whole_game ? "assets" : stem.string()));
}

// A game has one plugin, whichever backgrounds it lights.
Outcome export_plugin(const Request& request, Files& files) {
    if (request.flag("name")) throw UsageError("--name is not for GB Studio", "leave it out");
    Project project = request.project(files, Target::gbdk);
    project.name = plugin_export_name;
    const std::filesystem::path game = game_of_plugin(request.output);
    Request of_game = request;
    Project whole = project;
    whole.inputs = of_game.inputs = {game};
    const ExportFolder folder(of_game, whole);
    Compilation compilation = compile_plugin(project, game, files, request.progress);
    check_writable(folder.manifest_path());
    check_side_files(request);

    Outcome outcome{.report = compilation.report};
    folder.lock(outcome);
    add_report(request, project, compilation, outcome);
    add_depfile(request, folder.manifest_path(), project, files, outcome);
    folder.add(std::move(compilation), outcome);
    return outcome;
}

Outcome export_source(const Request& request, Files& files) {
    const std::string target = request.flag("for").value_or("");
    if (target == "gbstudio") return export_plugin(request, files);
    if (target != "gbdk" && target != "rgbds" && target != "libdragon") {
        throw UsageError(target.empty() ? "--for is missing" : fmt::format("--for {} names no tool chain", target),
                         "choose --for gbdk, --for rgbds, --for gbstudio or --for libdragon");
    }
    Project project = request.project(files, target == "gbdk"    ? Target::gbdk
                                             : target == "rgbds" ? Target::rgbds
                                                                 : Target::libdragon);
    project.name = symbol_of(request, project);

    const ExportFolder folder(request, project);
    check_writable(folder.manifest_path());
    check_side_files(request);

    const bool takes_what_is_free = is_among(project.target, only::gbc_exports) && !project.game.overlay;
    if (takes_what_is_free) project.game.taken = folder.taken();
    Compilation compilation = compile(project, files, request.progress, request.cache);
    Outcome outcome;
    folder.lock(outcome);
    // Another run may have taken the same meanwhile, as under make -j.
    if (takes_what_is_free && folder.taken() != project.game.taken) {
        project.game.taken = folder.taken();
        compilation = compile(project, files, request.progress, request.cache);
    }
    outcome.report = compilation.report;
    add_report(request, project, compilation, outcome);
    add_depfile(request, folder.manifest_path(), project, files, outcome);
    folder.add(std::move(compilation), outcome);
    return outcome;
}

}  // namespace

std::vector<Command> export_commands() {
    return {{.name = "export",
             .help = "Compile a model, normal maps or a project file into source for your own game",
             .inputs_help = "A model, images, a folder of images, or a lambent.toml",
             .output_help = "The folder to write into, which several exports may share",
             .examples = "Examples:\n  lambent export statue.glb --for gbdk -o lit --size 48x48 --palettes 4-7\n"
                         "  lambent export statue.glb --for rgbds -o lit --engine compiled\n"
                         "  lambent export examples/gbstudio/assets/backgrounds/crypt.png --for gbstudio \\\n"
                         "      -o examples/gbstudio/plugins/lambent\n"
                         "  lambent export statue.glb --for libdragon -o n64/lit",
             .flags = {{"for", "gbdk|rgbds|gbstudio|libdragon", "The tool chain of your game"},
                       {"name", "NAME", "What its files and symbols start with (default: the input's name)"},
                       replace_flag,
                       watch_flag,
                       {report_flag.name, "FILE", "Write the summary as a .html page, or else as JSON"},
                       {"depfile", "FILE", "Write the dependencies of NAME.lambent for make"}},
             .targets = only::exports,
             .run = export_source}};
}

}  // namespace lambent
