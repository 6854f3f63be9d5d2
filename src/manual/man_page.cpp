#include <fmt/format.h>

#include "cli/command_line.h"
#include "manual/manual.h"
#include "project/project.h"

namespace lambent {
namespace {

std::string roff(std::string_view text) {
    std::string escaped = "\\&";
    for (const char letter : text) {
        escaped += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : letter == '\'' ? "\\(aq" : std::string(1, letter);
    }
    return escaped;
}

std::string man_entry(std::string_view term, std::string_view value_name, std::string_view text) {
    return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(term), roff(value_name), roff(text));
}

std::string man_flag(const Flag& flag) { return man_entry(fmt::format("--{}", flag.name), flag.value_name, flag.help); }

std::string man_command(const Command& command) {
    std::string text = fmt::format(".SS lambent {}\n{}.\n", command.name, roff(command.help));
    if (command.targets) text += "It also takes the PROJECT OPTIONS.\n";
    if (!command.inputs_help.empty()) text += man_entry("INPUT...", "", command.inputs_help);
    text += man_entry("-o, --output", "PATH", command.output_help);
    for (const Flag& flag : command.flags) text += man_flag(flag);
    return text + fmt::format(".PP\n.EX\n{}\n.EE\n", roff(command.examples));
}

}  // namespace

std::string man_page(std::span<const Command> commands, const std::string& version) {
    std::string page = fmt::format(R"(.TH LAMBENT 1 "" "Lambent {}"
.nh
.ad l
.SH NAME
lambent \- a lighting compiler for the Game Boy Color and the Nintendo 64
.SH SYNOPSIS
.B lambent
.IR COMMAND " [" INPUT ...]
.B \-o
.IR PATH " [" OPTION ...]
.SH DESCRIPTION
{}
A command that fails changes no file.
.SH COMMANDS
)",
                                   version, roff(program_help));
    for (const Command& command : commands) page += man_command(command);
    page += ".SH PROJECT OPTIONS\nEach is also a key of a project file, without its dashes.\n";
    for (const OptionGroup& group : project_options()) {
        page += fmt::format(".SS {}\n", group.heading);
        for (const Option& option : group.options)
            page += man_flag({option.name, option.value_name, help_with_scope(group, option)});
    }
    page += fmt::format(".SH EXIT STATUS\n{}\n.SH ENVIRONMENT\n", roff(exit_codes_help));
    page += man_entry("NO_COLOR", "", "If it is not empty, errors have no colour.");
    page += man_entry("N64_INST", "", "A libdragon installation, whose boot code lets a .z64 run on a console.");
    page += man_entry("XDG_DATA_HOME", "", "Where boot code is remembered, if not in ~/.local/share.");
    page += man_entry("LAMBENT_MAME", "", "The MAME program, if it is not on the PATH.");
    page += man_entry("LAMBENT_EMULATORJS", "", "The play page's emulator, if it is not in share/lambent/emulatorjs.");
    return page + ".SH SEE ALSO\nThe manual in share/doc/lambent, and the models in share/lambent/examples.\n";
}

}  // namespace lambent
