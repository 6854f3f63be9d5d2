#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/artifacts.h"

namespace lambent {

inline std::string_view as_text(std::span<const std::uint8_t> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// Older exporters write names in Latin-1, and project files must be UTF-8.
std::string as_utf8(const std::string& name);

// Passes over white space, and all else that is no digit.
Bytes from_base64(std::string_view digits);

}  // namespace lambent
