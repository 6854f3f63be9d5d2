#include "cli/rom_commands.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/read_file.h"
#include "cli/gbc_commands.h"
#include "cli/input_commands.h"
#include "cli/n64_commands.h"
#include "encode/gif.h"
#include "encode/png.h"
#include "encode/report_json.h"

namespace lambent {
namespace {

constexpr std::uintmax_t largest_rom = 64 << 20;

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
    if (const auto path = request.flag("report")) outcome.add(*path, encode_report_json(outcome.report));
    add_depfile(request, outcome);
    return outcome;
}

Outcome preview(const Request& request) {
    const std::string extension = request.output_extension();
    if (extension != ".png" && extension != ".gif") {
        throw UsageError(fmt::format("{}: the output's extension names no kind of picture", request.output.string()),
                         "end it in .png for a still or .gif for a film");
    }
    if (request.inputs.size() != 1) throw UsageError("preview takes one ROM");
    const Bytes rom = read_file(request.inputs[0], largest_rom);
    const bool moving = extension == ".gif";
    const Film film = (is_n64_rom(rom) ? film_n64 : film_gbc)(rom, moving, request);
    Outcome outcome{.files_read = request.inputs};
    outcome.add(request.output,
                moving ? encode_gif(film.pictures, film.centiseconds_each) : encode_png(film.pictures.back()));
    return outcome;
}

}  // namespace

std::vector<Command> rom_commands() {
    return {{.name = "build",
             .help = "Compile a model, normal maps or a project file into a ROM",
             .inputs_help = "A model, images, a folder of images, or a lambent.toml",
             .output_help = "The ROM: .gbc for the Game Boy Color, .z64 for the Nintendo 64",
             .examples = "Examples:\n  lambent build model.glb -o model.gbc\n  lambent build model.glb -o model.z64\n"
                         "  lambent build frames/ -o spin.gbc --look classic --outline",
             .flags = {watch_flag,
                       {"report", "FILE", "Write the summary as JSON"},
                       {"symbols", "FILE", "Write a .sym file for Game Boy debuggers"},
                       {"depfile", "FILE", "Write the ROM's dependencies for make"}},
             .takes_project_options = true,
             .run = build},
            {.name = "preview",
             .help = "Run a ROM in an emulator and save what it shows",
             .inputs_help = "A .gbc or .z64 ROM",
             .output_help = "A .png for a still, or a .gif with the light and the object moving",
             .examples = "Example:\n  lambent preview model.gbc -o model.gif",
             .run = preview}};
}

}  // namespace lambent
