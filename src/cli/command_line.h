#pragma once

#include <iosfwd>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "cli/command.h"

namespace lambent {

// Finds the command and its request. Gives nothing after answering --help or --version; throws a UsageError.
std::optional<std::pair<const Command*, Request>> parse_command_line(std::span<const Command> commands,
                                                                     const std::vector<std::string>& arguments,
                                                                     std::ostream& out);

}  // namespace lambent
