#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "base/artifacts.h"

namespace lambent {

inline std::string_view as_text(std::span<const std::uint8_t> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// A text file without its byte order mark. Throws an Error that names the cause if it is UTF-16, or half written.
std::string_view model_text(const Bytes& bytes, const std::filesystem::path& path);

std::string_view trimmed(std::string_view text);
// Takes the first word off the text.
std::string_view take_word(std::string_view& text);

// Older exporters write names in Latin-1, and project files must be UTF-8.
std::string as_utf8(const std::string& name);

}  // namespace lambent
