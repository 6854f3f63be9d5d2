#pragma once

#include <filesystem>
#include <string_view>

#include "base/artifacts.h"

namespace lambent {

// A text file without its byte order mark. Throws an Error that names the cause if it is UTF-16, or half written.
std::string_view model_text(const Bytes& bytes, const std::filesystem::path& path);

std::string_view trimmed(std::string_view text);
// Takes the first word off the text.
std::string_view take_word(std::string_view& text);

}  // namespace lambent
