#pragma once

#include <cstdint>
#include <filesystem>

#include "base/artifacts.h"

namespace lambent {

// Throws an Error that names the file if it is missing, unreadable or larger than `max_bytes`.
Bytes read_file(const std::filesystem::path& path, std::uintmax_t max_bytes);

}  // namespace lambent
