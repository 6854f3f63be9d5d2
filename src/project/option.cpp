#include "project/option.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <string>

#include "base/error.h"
#include "project/project.h"

namespace lambent {
namespace {

struct UnknownChoice : Error {
    UnknownChoice(std::string_view text, const std::vector<std::string_view>& known)
        : Error(fmt::format("'{}' is not one of: {}", text, fmt::join(known, ", "))),
          names(known.begin(), known.end()) {}

    std::vector<std::string> names;
};

template <class Number, class... Base>
bool read_whole(std::string_view text, Number& number, Base... base) {
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
    return failure == std::errc{} && end == text.data() + text.size();
}

// Apple's library has no from_chars for floats.
bool read_whole(std::string_view text, float& number) {
    const std::string digits(text);
    char* end = nullptr;
    number = std::strtof(digits.c_str(), &end);
    return !digits.empty() && end == digits.data() + digits.size();
}

template <class Number>
Number parse_in_range(std::string_view text, Number lowest, Number highest, std::string_view kind) {
    Number number{};
    if (read_whole(text, number) && number >= lowest && number <= highest) return number;
    throw Error(fmt::format("'{}' is not {} from {} to {}", text, kind, lowest, highest));
}

}  // namespace

std::vector<std::string> Option::choices() const {
    try {
        Project unused;
        set(unused, "?");
    } catch (const UnknownChoice& refusal) {
        return refusal.names;
    } catch (const Error&) {
        return {};
    }
    return {};
}

bool parse_switch(std::string_view text) { return parse_choice<bool>(text, {{"true", true}, {"false", false}}); }

int parse_integer(std::string_view text, int lowest, int highest) {
    return parse_in_range(text, lowest, highest, "a whole number");
}

float parse_number(std::string_view text, float lowest, float highest) {
    return parse_in_range(text, lowest, highest, "a number");
}

Rgb8 parse_color(std::string_view text) {
    std::string digits(text.substr(text.starts_with('#') ? 1 : 0));
    if (digits.size() == 3) digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    unsigned value = 0;
    if (digits.size() != 6 || !read_whole(digits, value, 16)) {
        throw Error(fmt::format("'{}' is not a colour", text), "write it in hexadecimal, such as ffcc88");
    }
    return {static_cast<std::uint8_t>(value >> 16), static_cast<std::uint8_t>(value >> 8),
            static_cast<std::uint8_t>(value)};
}

std::vector<Rgb8> parse_colors(std::string_view text) {
    std::vector<Rgb8> colors;
    for (const std::string_view item : split_list(text)) colors.push_back(parse_color(item));
    return colors;
}

std::pair<int, int> parse_range(std::string_view text, int highest) {
    const std::size_t dash = text.find('-', 1);
    const int first = parse_integer(text.substr(0, dash), 0, highest);
    return {first, dash == std::string_view::npos ? first : parse_integer(text.substr(dash + 1), first, highest)};
}

std::vector<std::string_view> split_list(std::string_view text) {
    std::vector<std::string_view> items;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        std::string_view item = text.substr(start, end - start);
        while (item.starts_with(' ')) item.remove_prefix(1);
        while (item.ends_with(' ')) item.remove_suffix(1);
        items.push_back(item);
        start = end + 1;
    }
    return items;
}

std::size_t parse_name(std::string_view text, const std::vector<std::string_view>& names) {
    const auto found = std::ranges::find(names, text);
    if (found == names.end()) throw UnknownChoice(text, names);
    return found - names.begin();
}

}  // namespace lambent
