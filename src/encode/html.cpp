#include "encode/html.h"

#include <fmt/core.h>

#include "embedded/page_css.h"

namespace lambent {

std::string escape_html(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        const bool is_special = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
        escaped += is_special ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
    }
    return escaped;
}

std::string data_url(std::string_view media_type, const Bytes& bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string url = fmt::format("data:{};base64,", media_type);
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
        unsigned group = 0;
        for (std::size_t i = 0; i < count; ++i) group |= bytes[at + i] << (16 - 8 * i);
        for (std::size_t i = 0; i < 4; ++i) url += i <= count ? digits[group >> (18 - 6 * i) & 63] : '=';
    }
    return url;
}

Bytes fill_page(std::string_view page, std::map<std::string_view, std::string> markup) {
    markup["style"] = embedded::page_css;
    std::string filled;
    for (auto start = page.find("{{"); start != std::string_view::npos; start = page.find("{{")) {
        const auto end = page.find("}}", start);
        filled.append(page.substr(0, start)).append(markup.at(page.substr(start + 2, end - start - 2)));
        page.remove_prefix(end + 2);
    }
    return to_bytes(filled.append(page));
}

}  // namespace lambent
