#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/color.h"
#include "project/scope.h"

namespace lambent {

// One setting, described once for both of its spellings: the flag `--name` and the project file's key `name`.
struct Option {
    std::string_view name;
    // What the value looks like in --help. Empty for a switch, whose value is "true" or "false". "FILE" marks a
    // path, which a project file gives relative to itself.
    std::string_view value_name;
    std::string_view help;
    Scope scope;
    // Throws an Error that says what is wrong with the value; the caller adds where the value came from.
    std::function<void(Project&, std::string_view value)> set;

    // The words that `set` takes, if it takes one of a few.
    std::vector<std::string> choices() const;
};

// Parsers for Option::set.
bool parse_switch(std::string_view text);
int parse_integer(std::string_view text, int lowest, int highest);
float parse_number(std::string_view text, float lowest, float highest);
// RRGGBB or RGB in hexadecimal, with or without a leading '#'.
Rgb8 parse_color(std::string_view text);
// The items between commas, without the spaces around them.
std::vector<std::string_view> split_list(std::string_view text);
std::vector<Rgb8> parse_colors(std::string_view text);
// A-B, or one number, from 0 up.
std::pair<int, int> parse_range(std::string_view text, int highest);
std::size_t parse_name(std::string_view text, const std::vector<std::string_view>& names);

template <class Value>
Value parse_choice(std::string_view text, std::initializer_list<std::pair<std::string_view, Value>> choices) {
    std::vector<std::string_view> names;
    for (const auto& choice : choices) names.push_back(choice.first);
    return choices.begin()[parse_name(text, names)].second;
}

}  // namespace lambent
