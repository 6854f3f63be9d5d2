#include "cli/command_line.h"

#include <CLI/CLI.hpp>

#include "base/error.h"
#include "project/project.h"

namespace lambent {
namespace {

void add_flag(CLI::App& app, const Flag& flag, const std::string& group, Request& request) {
    const std::string name(flag.name);
    const std::string help(flag.help);
    if (flag.value_name.empty()) {
        const auto store = [&request, name](std::int64_t count) { request.flags[name] = count > 0 ? "true" : "false"; };
        app.add_flag_function("--" + name, store, help)->group(group);
    } else {
        const auto store = [&request, name](const std::string& value) { request.flags[name] = value; };
        app.add_option_function<std::string>("--" + name, store, help)
            ->type_name(std::string(flag.value_name))
            ->group(group);
    }
}

void add_command(CLI::App& program, const Command& command, Request& request) {
    CLI::App& app = *program.add_subcommand(std::string(command.name), std::string(command.help));
    app.footer(std::string(command.examples));
    if (!command.inputs_help.empty()) {
        const auto store = [&request](const std::vector<std::string>& paths) {
            request.inputs.assign(paths.begin(), paths.end());
        };
        app.add_option_function<std::vector<std::string>>("INPUT", store, std::string(command.inputs_help))
            ->type_name("")
            ->required();
    }
    const auto store_output = [&request](const std::string& path) { request.output = path; };
    app.add_option_function<std::string>("-o,--output", store_output, std::string(command.output_help))
        ->type_name("PATH")
        ->required(command.default_output.empty());
    for (const Flag& flag : command.flags) add_flag(app, flag, "Options", request);
    if (!command.targets) return;
    for (const OptionGroup& group : project_options()) {
        for (const Option& option : group.options) {
            // One for another command is hidden, but known, so that its refusal can say why.
            const bool is_shown = option.scope.takes(only::targets, command.targets);
            const std::string help = help_with_scope(group, option, command.targets);
            add_flag(app, {option.name, option.value_name, help}, std::string(is_shown ? group.heading : ""), request);
        }
    }
}

}  // namespace

std::optional<std::pair<const Command*, Request>> parse_command_line(std::span<const Command> commands,
                                                                     const std::vector<std::string>& arguments,
                                                                     std::ostream& out) {
    CLI::App program(std::string(program_help), "lambent");
    program.set_version_flag("--version", "lambent " LAMBENT_VERSION);
    program.require_subcommand(0, 1);
    Request request;
    for (const Command& command : commands) add_command(program, command, request);
    program.footer(std::string(program_examples) + "\n\n" + std::string(exit_codes_help));
    try {
        program.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::Success& answered) {
        program.exit(answered, out);
        return std::nullopt;
    } catch (const CLI::ParseError& wrong) {
        const auto chosen = program.get_subcommands();
        throw UsageError(wrong.what(), "see lambent " + (chosen.empty() ? "" : chosen[0]->get_name() + " ") + "--help");
    }
    for (const Command& command : commands) {
        if (!program.got_subcommand(std::string(command.name))) continue;
        if (request.output.empty()) request.output = command.default_output;
        return std::pair(&command, request);
    }
    throw UsageError("no command given", "try lambent build INPUT -o OUT.gbc, or see lambent --help");
}

}  // namespace lambent
