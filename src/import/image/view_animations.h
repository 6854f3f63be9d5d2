#pragma once

#include <string>
#include <vector>

#include "base/report.h"
#include "base/surface.h"
#include "project/input_options.h"

namespace lambent {

// Lists the subject's animations, keeps only the views of the one that the options name, and sets the rate of play.
// `milliseconds` has an entry for each view if all are timed. `name` is for messages.
void choose_animation(Subject& subject, std::vector<int> milliseconds, const std::string& name,
                      const InputOptions& options, Report& report);

}  // namespace lambent
