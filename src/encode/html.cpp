#include "encode/html.h"

#include <b64/encode.h>
#include <fmt/format.h>

#include <sstream>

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
    std::istringstream plain(std::string(bytes.begin(), bytes.end()));
    std::ostringstream digits;
    base64::encoder().encode(plain, digits);
    std::string url = fmt::format("data:{};base64,{}", media_type, digits.str());
    std::erase(url, '\n');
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
