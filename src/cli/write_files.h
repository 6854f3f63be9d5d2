#pragma once

#include <filesystem>
#include <span>

#include "cli/command.h"

namespace lambent {

// Writes every file in full before any replaces an earlier one, so that a failure leaves earlier output whole.
// Refuses to replace any of `inputs`.
void write_files(const Artifacts& artifacts, std::span<const std::filesystem::path> inputs);
// The same for all that a command asks for.
void write_outcome(const Outcome& outcome, std::span<const std::filesystem::path> inputs = {});

}  // namespace lambent
