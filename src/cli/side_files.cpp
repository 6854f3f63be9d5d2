#include "cli/side_files.h"

#include <set>

#include "base/error.h"
#include "base/names.h"
#include "encode/report_json.h"
#include "report/report_page.h"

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

}  // namespace

bool wants_report_page(const Request& request) {
    const std::string extension = extension_of(request.flag(report_flag.name).value_or(""));
    return extension == ".html" || extension == ".htm";
}

void add_report(const Request& request, const std::string& title, Outcome& outcome) {
    const auto path = request.flag(report_flag.name);
    if (!path) return;
    const Proof& proof = outcome.proof;
    if (!proof.shots.empty() && !proof.has_console_pictures()) outcome.report.say("report", proof.shown_by);
    outcome.add(*path, wants_report_page(request) ? make_report_page(title, outcome.report, proof)
                                                  : encode_report_json(outcome.report));
}

void add_depfile(const Request& request, Outcome& outcome) {
    const auto path = request.flag("depfile");
    if (!path) return;
    outcome.make_target = request.output;
    std::set<std::filesystem::path> files(outcome.files_read.begin(), outcome.files_read.end());
    // A folder that we write into would be newer than the ROM for ever.
    for (const auto& output : {request.output, std::filesystem::path(*path)}) {
        std::error_code absent;
        std::erase_if(files,
                      [&](const auto& file) { return equivalent(file, absolute(output).parent_path(), absent); });
    }
    std::string text = escaped_for_make(request.output, true) + ":";
    for (const auto& file : files) text += " \\\n  " + escaped_for_make(file, false);
    text += '\n';
    // An empty rule for each lets make carry on when one has been removed.
    for (const auto& file : files) text += '\n' + escaped_for_make(file, true) + ":\n";
    outcome.add(*path, to_bytes(text));
}

}  // namespace lambent
