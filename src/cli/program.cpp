#include "cli/program.h"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "base/error.h"
#include "cli/command_line.h"
#include "cli/export_command.h"
#include "cli/input_commands.h"
#include "cli/n64_commands.h"
#include "cli/palette_command.h"
#include "cli/rom_commands.h"
#include "cli/write_files.h"

namespace lambent {
namespace {

std::vector<Command> all_commands() {
    std::vector<Command> commands;
    for (const auto& group :
         {rom_commands(), export_commands(), input_commands(), n64_commands(), palette_commands()}) {
        commands.insert(commands.end(), group.begin(), group.end());
    }
    return commands;
}

void print_summary(const Report& report, std::ostream& out) {
    std::size_t width = 0;
    for (const auto& [label, text] : report.lines) width = std::max(width, label.size());
    for (const auto& [label, text] : report.lines) out << fmt::format("{:>{}}  {}\n", label, width, text);
}

void print_error(const Error& error, std::ostream& err) {
    err << "error: " << error.what() << '\n';
    if (!error.help().empty()) err << "  help: " << error.help() << '\n';
}

}  // namespace

int run_program(const std::vector<std::string>& arguments, std::ostream& out, std::ostream& err,
                const Progress& progress) {
    try {
        const std::vector<Command> commands = all_commands();
        auto parsed = parse_command_line(commands, arguments, out);
        if (!parsed) return 0;
        auto& [command, request] = *parsed;
        request.progress = progress;
        Outcome outcome = command->run(request);
        write_outcome(outcome);
        outcome.report.say("wrote", request.output.string());
        print_summary(outcome.report, out);
        return 0;
    } catch (const UsageError& error) {
        print_error(error, err);
        return exit_usage;
    } catch (const Error& error) {
        print_error(error, err);
    } catch (const std::bad_alloc&) {
        print_error(Error("out of memory", "use fewer or smaller views, textures or triangles"), err);
    } catch (const std::exception& error) {
        print_error(Error(error.what()), err);
    }
    return exit_failed;
}

}  // namespace lambent
