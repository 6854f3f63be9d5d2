#include "cli/side_files.h"

#include <fmt/format.h>

#include <set>

#include "base/error.h"
#include "base/names.h"
#include "cli/write_files.h"
#include "encode/report_json.h"
#include "project/whole_game.h"
#include "verify/mame_report/mame_shots.h"
#include "verify/report/gbc_proof.h"
#include "verify/report/n64_proof.h"
#include "verify/report/report_page.h"
#include "verify/report/scenes_page.h"

namespace lambent {
namespace {

// Make reads a rule's targets as patterns, so only there does a percent sign need a backslash.
std::string escaped_for_make(const std::filesystem::path& path, bool is_target) {
    const std::string name = path.string();
    if (name.find_first_of("\n\r\t;=\\") != std::string::npos || name.ends_with(')')) {
        throw Error(name + ": make cannot name this file", "rename it without ; = \\ or a closing bracket");
    }
    std::string text = name.starts_with('~') ? "./" : "";
    for (const char letter : name) {
        if (letter == '$') text += '$';
        if (std::string_view(is_target ? " #:*?[]%" : " #:*?[]|").find(letter) != std::string_view::npos) text += '\\';
        text += letter;
    }
    return text;
}

Proof prove(const Project& project, const Compilation& compilation, Report& report) {
    if (compilation.gbc) return prove_gbc(*compilation.gbc, report);
    try {
        // An export is drawn by a game, and may be more than the viewer can hold.
        if (project.target == Target::n64_rom) return prove_n64(*compilation.n64, report, shoot_in_mame);
    } catch (const Error& no_emulator) {
        report.say("report", fmt::format("its pictures are predicted, and its times are missing: {} ({})",
                                         no_emulator.what(), no_emulator.help()));
    }
    return prove_n64(*compilation.n64, report);
}

}  // namespace

void check_side_files(const Request& request) {
    Outcome names;
    names.add(request.output, {});
    for (const char* flag : {"report", "depfile", "symbols"}) {
        const auto path = request.flag(flag);
        if (!path) continue;
        names.add(*path, {});
        check_writable(*path);
    }
}

void add_report(const Request& request, const Project& project, const Compilation& compilation, Outcome& outcome) {
    const auto path = request.flag(report_flag.name);
    if (!path) return;
    if (const std::string extension = extension_of(*path); extension != ".html" && extension != ".htm") {
        return outcome.add(*path, encode_report_json(outcome.report));
    }
    // A GB Studio plugin may have no picture yet.
    if (project.whole_game || (!compilation.gbc && !compilation.n64))
        return outcome.add(*path, make_scenes_page(project.name, outcome.report, compilation.scenes));
    const Proof proof = prove(project, compilation, outcome.report);
    outcome.add(*path, make_report_page(project.name.empty() ? project.title : project.name, outcome.report, proof));
}

void add_depfile(const Request& request, const std::filesystem::path& target, const Project& project, Files& source,
                 Outcome& outcome) {
    const auto path = request.flag("depfile");
    if (!path) return;
    outcome.make_target = target;
    std::set<std::filesystem::path> files = source.were_read();
    // A folder changes when a frame is added to it.
    std::vector<std::filesystem::path> inputs = project.inputs;
    for (const auto& asset : project.whole_game ? project.whole_game->assets : std::vector<WholeGame::Asset>{})
        inputs.insert(inputs.end(), asset.project.inputs.begin(), asset.project.inputs.end());
    for (const auto& input : inputs) {
        if (source.is_folder(input)) files.insert(input);
    }
    // A folder that we write into would be newer than the ROM for ever.
    for (const auto& output : {target, std::filesystem::path(*path)}) {
        std::error_code absent;
        std::erase_if(files,
                      [&](const auto& file) { return equivalent(file, absolute(output).parent_path(), absent); });
    }
    std::string text = escaped_for_make(target, true) + ":";
    for (const auto& file : files) text += " \\\n  " + escaped_for_make(file, false);
    text += '\n';
    // An empty rule for each lets make carry on when one has been removed.
    for (const auto& file : files) text += '\n' + escaped_for_make(file, true) + ":\n";
    outcome.add(*path, to_bytes(text));
}

}  // namespace lambent
