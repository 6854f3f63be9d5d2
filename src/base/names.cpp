#include "base/names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

namespace lambent {
namespace {

std::string plain_name(std::string_view name) {
    std::string plain = lower_case(std::string(name));
    std::ranges::replace(plain, '_', ' ');
    return plain;
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t at = 1; at < row.size(); ++at) {
            const std::size_t replaced = diagonal + (letter != to[at - 1]);
            diagonal = std::exchange(row[at], std::min({row[at] + 1, row[at - 1] + 1, replaced}));
        }
    }
    return row.back();
}

}  // namespace

std::string lower_case(std::string text) {
    std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return text;
}

std::string extension_of(const std::filesystem::path& path) { return lower_case(path.extension().string()); }

bool is_same_name(std::string_view first, std::string_view second) { return plain_name(first) == plain_name(second); }

std::string suggest_name(std::string_view wrong, std::span<const std::string> known) {
    constexpr std::size_t longest_compared = 100;
    constexpr std::size_t most_listed = 12;
    const auto distance = [&](std::string_view name) {
        return edit_distance(plain_name(wrong.substr(0, longest_compared)), plain_name(name));
    };
    const auto nearest = std::ranges::min_element(known, {}, distance);
    if (nearest == known.end()) return "there is none to choose from";
    if (distance(*nearest) <= 1 + wrong.size() / 3) return fmt::format("did you mean '{}'?", *nearest);
    const auto listed = known.first(std::min(known.size(), most_listed));
    return fmt::format("the nearest is '{}'; choose from: {}{}", *nearest, fmt::join(listed, ", "),
                       listed.size() < known.size() ? ", ..." : "");
}

}  // namespace lambent
