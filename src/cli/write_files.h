#pragma once

#include <filesystem>
#include <span>

#include "cli/command.h"

namespace lambent {

// Throws the Error that writing would, as far as that can be known before there is anything to write.
void check_writable(const std::filesystem::path& path);

// Writes every file in full before any replaces an earlier one, so that a failure leaves earlier output whole.
// Refuses to replace any of `inputs`.
void write_files(const Artifacts& artifacts, std::span<const std::filesystem::path> inputs);
// The same for all that a command asks for.
void write_outcome(const Outcome& outcome, std::span<const std::filesystem::path> inputs = {});

}  // namespace lambent
