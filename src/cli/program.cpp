#include "cli/program.h"

#include <optional>

#include "cli/build_command.h"
#include "cli/command_line.h"
#include "cli/export_command.h"
#include "cli/input_commands.h"
#include "cli/model_guard.h"
#include "cli/palette_command.h"
#include "cli/preview_command.h"
#include "cli/terminal_progress.h"
#include "cli/watch.h"
#include "cli/write_files.h"
#include "driver/input_cache.h"
#include "process/disk_files.h"

namespace lambent {
namespace {

// Runs a command and writes its files. Any failure comes out as an Error.
Outcome carry_out(const Command& command, Request request, const std::vector<std::string>& arguments, Files& files,
                  const Terminal& terminal) {
    try {
        std::optional<TerminalProgress> line;
        if (terminal.shows_progress) line.emplace(terminal.err, std::chrono::milliseconds(700));
        ModelGuard guard(request, arguments, terminal);
        request.progress = [&](std::string_view stage, double done) {
            guard.hear(stage, done);
            if (line) line->update(stage, done);
        };
        Outcome outcome = command.run(request, files);
        const std::set<std::filesystem::path> inputs = files.were_read();
        write_outcome(outcome, std::vector(inputs.begin(), inputs.end()));
        outcome.lock.reset();
        outcome.report.say("wrote", request.output.string());
        return outcome;
    } catch (const Error&) {
        throw;
    } catch (const std::bad_alloc&) {
        throw out_of_memory();
    } catch (const std::exception& error) {
        throw Error(error.what());
    }
}

}  // namespace

Error out_of_memory() { return Error("out of memory", "use fewer or smaller views, textures or triangles"); }

std::vector<Command> all_commands() {
    std::vector<Command> commands;
    for (const auto& group :
         {build_commands(), preview_commands(), export_commands(), input_commands(), palette_commands()}) {
        commands.insert(commands.end(), group.begin(), group.end());
    }
    return commands;
}

int run_program(const std::vector<std::string>& arguments, const Terminal& terminal) {
    try {
        const std::vector<Command> commands = all_commands();
        auto parsed = parse_command_line(commands, arguments, terminal.out);
        if (!parsed) return 0;
        const auto run = [&](Files& files) {
            return carry_out(*parsed->first, parsed->second, arguments, files, terminal);
        };
        if (parsed->second.flag(watch_flag.name) == "true") {
            InputCache cache;
            parsed->second.cache = &cache;
            watch(parsed->second, run, terminal);
        }
        DiskFiles files;
        terminal.print_summary(run(files).report);
        return 0;
    } catch (const UsageError& error) {
        terminal.print_error(error);
        return exit_usage;
    } catch (const Error& error) {
        terminal.print_error(error);
        return exit_failed;
    }
}

}  // namespace lambent
