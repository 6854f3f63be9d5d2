#include <set>

#include "base/error.h"
#include "cli/input_commands.h"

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

void add_depfile(const Request& request, Outcome& outcome) {
    const auto path = request.flag("depfile");
    if (!path) return;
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
