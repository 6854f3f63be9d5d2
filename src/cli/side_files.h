// What --report and --depfile ask for, beside a command's own output.
#pragma once

#include "cli/command.h"
#include "driver/compile.h"

namespace lambent {

constexpr Flag report_flag{"report", "FILE",
                           "Write a .html page that compares it with exact lighting, or else the summary as JSON"};

// Throws an Error if one could not be written.
void check_side_files(const Request& request);
void add_report(const Request& request, const Project& project, const Compilation& compilation, Outcome& outcome);
// Its rule makes `target` from all that was read of `files`.
void add_depfile(const Request& request, const std::filesystem::path& target, const Project& project, Files& files,
                 Outcome& outcome);

}  // namespace lambent
