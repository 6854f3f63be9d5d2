#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "project/project.h"

namespace lambent {

constexpr int project_format = 1;

// Reads the text of a lambent.toml. Paths in it are relative to `file`. Errors name the line.
Project parse_project_file(std::string_view text, const std::filesystem::path& file);

// A commented project file that holds `settings`, and offers each of the named parts and every other option that
// applies to this kind of input.
std::string write_project_file(const std::vector<std::filesystem::path>& inputs, only::Cases input_kind,
                               const Settings& settings, const std::vector<std::string>& parts);

}  // namespace lambent
