#pragma once

#include <span>
#include <string>
#include <string_view>

namespace lambent {

// Of ASCII letters.
std::string lower_case(std::string text);

// Whether two names differ only as exporters change them: in case, or in spaces and underscores.
bool is_same_name(std::string_view first, std::string_view second);

// Help for a name that is not among `known`: the nearest if one is near, or else the first few.
std::string suggest_name(std::string_view wrong, std::span<const std::string> known);

}  // namespace lambent
