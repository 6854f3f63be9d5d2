#pragma once

#include <functional>

#include "cli/command.h"
#include "cli/terminal.h"

namespace lambent {

constexpr std::string_view still_watching = "earlier output is unchanged; watching until Ctrl-C\n\n";

// Calls `build` whenever a file that it read or looked for has changed, until the program is interrupted. `build`
// writes its files, or throws an Error. Only a UsageError from the first build ends the watch.
[[noreturn]] void watch(const Request& request, const std::function<Outcome(Files&)>& build, const Terminal& terminal);

}  // namespace lambent
