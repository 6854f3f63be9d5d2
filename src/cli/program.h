#pragma once

#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/terminal.h"

namespace lambent {

constexpr int exit_failed = 1;
constexpr int exit_usage = 2;

// What a std::bad_alloc tells the user.
Error out_of_memory();

std::vector<Command> all_commands();

// Runs one command line, given without the program's name, and returns its exit code.
int run_program(const std::vector<std::string>& arguments, const Terminal& terminal);

}  // namespace lambent
