#pragma once

#include <iosfwd>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "cli/command.h"

namespace lambent {

constexpr std::string_view program_help =
    "Lambent compiles models and normal maps into graphics that a retro console lights.";
constexpr std::string_view program_examples =
    "Examples:\n  lambent build model.glb -o model.gbc\n  lambent preview model.gbc -o play.html\n"
    "  lambent build model.glb -o model.z64\n  lambent build --help";
constexpr std::string_view exit_codes_help =
    "The exit code is 0 for success, 1 if the work failed, and 2 if the command line is wrong.";

// Finds the command and its request. Gives nothing after answering --help or --version; throws a UsageError.
std::optional<std::pair<const Command*, Request>> parse_command_line(std::span<const Command> commands,
                                                                     const std::vector<std::string>& arguments,
                                                                     std::ostream& out);

}  // namespace lambent
