#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string_view>
#include <vector>

namespace lambent {

using Bytes = std::vector<std::uint8_t>;

inline Bytes to_bytes(std::string_view text) { return {text.begin(), text.end()}; }

// The files that a command makes. Only cli/ writes them.
using Artifacts = std::map<std::filesystem::path, Bytes>;

}  // namespace lambent
