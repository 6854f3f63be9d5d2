#pragma once

#include <span>
#include <string>

#include "cli/command.h"

namespace lambent {

std::string man_page(std::span<const Command> commands, const std::string& version);

std::string bash_completion(std::span<const Command> commands);
std::string zsh_completion(std::span<const Command> commands);
std::string fish_completion(std::span<const Command> commands);

}  // namespace lambent
