// What --report and --depfile ask for, beside a command's own output.
#pragma once

#include "cli/command.h"

namespace lambent {

constexpr Flag report_flag{"report", "FILE",
                           "Write a .html page that compares it with exact lighting, or else the summary as JSON"};

// Whether it is worth filling Outcome::proof.
bool wants_report_page(const Request& request);
void add_report(const Request& request, const std::string& title, Outcome& outcome);
// The rule's target is the request's output.
void add_depfile(const Request& request, Outcome& outcome);

}  // namespace lambent
