#pragma once

#include "base/report.h"
#include "project/project.h"

namespace lambent {

// Throws a UsageError, which says why, if one of the project's flags can have no effect. A project file's keys may be
// for another target; any other that has no effect is named in the report.
// `use` is the kind of input, and the engine if that is known yet. Calling this again with more known repeats nothing.
void check_settings(const Project& project, only::Cases use, Report& report);

// The same for a project file that is being written, and so may be for any target.
void check_flags_suit_input(const Project& project, only::Cases input);

}  // namespace lambent
