#include "cli/preview_command.h"

#include <fmt/format.h>

#include <cstdlib>

#include "base/error.h"
#include "base/names.h"
#include "cli/write_files.h"
#include "encode/gif.h"
#include "encode/png.h"
#include "gbc/cartridge.h"
#include "n64/rom/rom.h"
#include "play/play_page.h"
#include "process/system.h"
#include "verify/gbc/gbc_film.h"
#include "verify/n64/film.h"

namespace lambent {
namespace {

constexpr std::uintmax_t largest_rom = 64 << 20;

void check_game_boy_rom(const Bytes& rom, const std::string& name) {
    if (!gbc::has_valid_header(rom)) {
        throw Error(name + ": is not a Game Boy or Nintendo 64 ROM", "make one with lambent build");
    }
    if (const std::size_t size = gbc::cartridge_size(rom); rom.size() < size) {
        throw Error(fmt::format("{}: has {} bytes, and its header says {}", name, rom.size(), size),
                    "it was cut short; copy or build it again");
    }
}

// The folder is beside the program in a build tree, and one level up in an installation.
std::filesystem::path find_emulator() {
    if (const char* chosen = std::getenv("LAMBENT_EMULATORJS"); chosen && *chosen) return chosen;
    const std::filesystem::path home = own_program().parent_path(), place = "share/lambent/emulatorjs";
    return exists(home / place) ? home / place : home.parent_path() / place;
}

Artifacts read_emulator(Files& files) {
    const std::filesystem::path folder = find_emulator();
    if (!files.exists(folder / "emulator.js")) {
        throw Error(fmt::format("{}: a play page needs EmulatorJS, and it is not there", folder.string()),
                    "install the package lambent-emulatorjs, or run `make emulator` in Lambent's source");
    }
    Artifacts emulator;
    for (const auto& name : files.list(folder)) {
        if (files.is_file(folder / name)) emulator[name] = files.read(folder / name, largest_rom);
    }
    return emulator;
}

// A header holds a few capitals, and _ for what it cannot spell. The file's name says that better, unless the ROM was
// given another title.
std::string title_of(const Bytes& rom, const std::filesystem::path& file) {
    const std::string name = file.stem().string(), title = gbc::cartridge_title(rom);
    return lower_case(name).starts_with(lower_case(title)) || title.find('_') != std::string::npos ? name : title;
}

void add_play_page(const Bytes& rom, const Request& request, Files& files, Outcome& outcome) {
    const std::filesystem::path& file = request.inputs[0];
    const std::string title = request.flag("title").value_or(title_of(rom, file));
    PlayPage page = make_play_page(rom, file.filename().string(), title, read_emulator(files));
    outcome.add(request.output, std::move(page.html));
    const std::filesystem::path home = request.output.parent_path();
    outcome.report.say("emulator",
                       (home / page.beside.begin()->first.parent_path()).string() + ": keep it beside the page");
    for (auto& [name, bytes] : page.beside) outcome.add(home / name, std::move(bytes));
}

Outcome preview(const Request& request, Files& files) {
    const std::string extension = request.output_extension();
    const bool is_page = extension == ".html", moving = extension == ".gif";
    if (!is_page && !moving && extension != ".png") {
        throw UsageError(fmt::format("{}: the output's extension names no kind of preview", request.output.string()),
                         "end it in .png for a still, .gif for a film or .html for a page that plays it");
    }
    if (request.inputs.size() != 1) throw UsageError("preview takes one ROM");
    if (!is_page && request.flag("title")) throw UsageError("--title is only for a page", "leave it out");
    const std::string name = request.inputs[0].string();
    const Bytes rom = files.read(request.inputs[0], largest_rom);
    const bool is_n64 = n64::is_rom(rom);
    if (!is_n64) check_game_boy_rom(rom, name);

    check_writable(request.output);
    Outcome outcome;
    if (is_page) {
        if (is_n64) throw Error(name + ": a page plays only Game Boy ROMs", "ask for a .gif of this one");
        add_play_page(rom, request, files, outcome);
        return outcome;
    }
    if constexpr (is_webassembly) {
        throw Error("pictures of a ROM need an emulator, which the npm package cannot run",
                    is_n64 ? "open the ROM in ares, or see its pictures with lambent build --report report.html"
                           : "end the output in .html, for a page that plays the ROM");
    } else {
        if (is_n64) request.progress("running MAME", 0);
        const Film film = is_n64 ? n64::film_rom(rom, moving) : film_game_boy(rom, moving);
        outcome.add(request.output,
                    moving ? encode_gif(film.pictures, film.centiseconds_each) : encode_png(film.pictures.back()));
    }
    return outcome;
}

}  // namespace

std::vector<Command> preview_commands() {
    return {{.name = "preview",
             .help = "Save what a ROM shows in an emulator, or write a web page that plays it",
             .inputs_help = "A .gbc or .z64 ROM",
             .output_help = "A .png for a still, a .gif for a film, or a .html that plays a Game Boy ROM",
             .examples = "Examples:\n  lambent preview model.gbc -o model.gif\n"
                         "  lambent preview model.gbc -o site/index.html --title \"My model\"",
             .flags = {watch_flag, {"title", "TEXT", "The page's heading (default: the ROM's title)"}},
             .run = preview}};
}

}  // namespace lambent
