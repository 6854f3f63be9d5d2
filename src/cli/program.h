#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "base/progress.h"

namespace lambent {

constexpr int exit_failed = 1;
constexpr int exit_usage = 2;

// Runs one command line, given without the program's name, and returns its exit code.
int run_program(const std::vector<std::string>& arguments, std::ostream& out, std::ostream& err,
                const Progress& progress = ignore_progress);

}  // namespace lambent
