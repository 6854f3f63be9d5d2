#include "base/source_text.h"

#include <fmt/format.h>

#include <cctype>

#include "base/names.h"

namespace lambent {

std::string to_symbol(std::string_view text) {
    constexpr std::size_t longest = 44;
    std::string symbol;
    for (const unsigned char letter : lower_case(std::string(text))) {
        if (letter > 127) {
            symbol += fmt::format("{:02x}", letter);
        } else if (std::isalnum(letter)) {
            symbol += static_cast<char>(letter);
        } else if (!symbol.empty() && symbol.back() != '_') {
            symbol += '_';
        }
    }
    symbol = symbol.substr(0, longest);
    if (symbol.ends_with('_')) symbol.pop_back();
    if (symbol.empty()) return "lit";
    return std::isdigit(symbol[0]) || symbol.starts_with("lambent") ? "lit_" + symbol : symbol;
}

std::string to_comment(std::string_view text) {
    // Stars and slashes end comments, a backslash or a trigraph joins lines, and RGBDS expands braces.
    constexpr std::string_view unsafe = "*\\?{}";
    std::string comment;
    for (const unsigned char letter : text) {
        const bool plain = letter >= ' ' && letter <= '~' && unsafe.find(static_cast<char>(letter)) == unsafe.npos;
        comment += plain ? std::string(1, static_cast<char>(letter)) : fmt::format("%{:02X}", letter);
    }
    return comment;
}

}  // namespace lambent
