// Says in words how near a result is to exact lighting, and which setting would bring it nearer.
#pragma once

#include "driver/compile.h"

namespace lambent {

// Adds the summary's lines "result" and "to improve", and for programs the figures "grade", "verdict" and "advice".
// A sheet has no verdict.
void add_verdict(const Project& project, Compilation& compilation);

// Each target and engine records figures of its own.
bool has_figure(const Report& report, std::string_view key);

}  // namespace lambent
