#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace lambent {

// Of ASCII letters.
std::string lower_case(std::string text);

// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

// Whether two names differ only as exporters change them: in case, or in spaces and underscores.
bool is_same_name(std::string_view first, std::string_view second);

// Help for a name that is not among `known`: the nearest if one is near, or else the first few.
std::string suggest_name(std::string_view wrong, std::span<const std::string> known);

}  // namespace lambent
