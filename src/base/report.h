#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace lambent {

// What a command has to say about its work.
struct Report {
    using Value = std::variant<std::int64_t, double, std::string>;

    // The summary for people: a label and its text on each line.
    std::vector<std::pair<std::string, std::string>> lines;
    // The same for programs: the members of the --report JSON object.
    std::vector<std::pair<std::string, Value>> figures;

    void say(std::string label, std::string text) { lines.emplace_back(std::move(label), std::move(text)); }
    void append(const Report& more) {
        lines.insert(lines.end(), more.lines.begin(), more.lines.end());
        figures.insert(figures.end(), more.figures.begin(), more.figures.end());
    }
    void record(std::string key, Value value);
    // A number that was recorded.
    double number(const std::string& key) const;
};

}  // namespace lambent
