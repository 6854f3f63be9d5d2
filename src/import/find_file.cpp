#include "import/find_file.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <span>
#include <vector>

#include "base/names.h"
#include "import/text.h"

namespace lambent {
namespace {

namespace fs = std::filesystem;

std::string percent_decoded(std::string text) {
    for (std::size_t at = text.find('%'); at != std::string::npos && at + 2 < text.size();
         at = text.find('%', at + 1)) {
        unsigned char code = 0;
        const char* digits = text.data() + at + 1;
        if (std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2) text.replace(at, 3, 1, code);
    }
    return text;
}

std::optional<fs::path> follow_in_any_case(Files& files, fs::path place, std::span<const fs::path> steps) {
    for (const fs::path& step : steps) {
        if (files.exists(place / step)) {
            place /= step;
            continue;
        }
        std::vector<fs::path> matches;
        for (const fs::path& name : files.list(place)) {
            if (lower_case(name.string()) == lower_case(step.string())) matches.push_back(name);
        }
        if (matches.empty()) return std::nullopt;
        place /= std::ranges::min(matches);
    }
    return files.is_file(place) ? std::optional(place) : std::nullopt;
}

}  // namespace

std::optional<fs::path> find_named_file(Files& files, const fs::path& folder, std::string name) {
    std::ranges::replace(name, '\\', '/');
    const std::array<fs::path, 3> spellings{name, percent_decoded(name), as_utf8(name)};
    for (const fs::path& spelling : spellings) {
        const std::vector<fs::path> steps(spelling.begin(), spelling.end());
        for (std::size_t skipped = 0; skipped < steps.size(); ++skipped) {
            if (auto found = follow_in_any_case(files, folder, std::span(steps).subspan(skipped))) return found;
        }
    }
    // Downloads often have source/ beside textures/.
    for (const fs::path& home : {folder, folder / ".."}) {
        for (const fs::path& spelling : spellings) {
            const std::array<fs::path, 2> usual_place{"textures", spelling.filename()};
            if (auto found = follow_in_any_case(files, home, usual_place)) return found;
        }
    }
    return std::nullopt;
}

}  // namespace lambent
