#include "import/model/declared_triangles.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "base/limits.h"
#include "base/names.h"
#include "import/model/model_text.h"
#include "import/model/source_model.h"

namespace lambent {
namespace {

// Sums what `count` makes of the text that follows each marker.
template <class Count>
std::int64_t sum_after(std::string_view text, std::string_view marker, const Count& count) {
    std::int64_t sum = 0;
    for (std::size_t at = text.find(marker); at != std::string_view::npos; at = text.find(marker, at + 1))
        sum += count(text.substr(at + marker.size()));
    return sum;
}

std::int64_t first_number(std::string_view text) {
    std::uint32_t number = ~0U;  // stays, if the number is larger still
    text.remove_prefix(std::min(text.find_first_of("0123456789"), text.size()));
    std::from_chars(text.data(), text.data() + text.size(), number);
    return text.empty() ? 0 : number;
}

std::int64_t first_word32(std::string_view bytes) {
    std::uint32_t word = 0;
    if (bytes.size() >= sizeof word) std::memcpy(&word, bytes.data(), sizeof word);
    return word;
}

}  // namespace

std::int64_t declared_triangles(std::string_view contents, std::uintmax_t file_size,
                                const std::filesystem::path& path) {
    const auto size = static_cast<std::int64_t>(file_size);
    const std::string extension = extension_of(path);
    const auto one = [](std::string_view) { return 1; };
    // Assimp sets memory aside for whatever a header counts.
    const auto header_count = [&](std::string_view text) {
        const std::int64_t count = first_number(text);
        if (count <= size) return count;
        throw damaged_model(path, fmt::format("its header counts {} items, more than it has bytes", count));
    };
    if (extension == ".obj") {
        return sum_after(contents, "\nf ", [](std::string_view rest) {
            int corners = 0;
            char before = ' ';
            for (std::size_t at = 0; at < rest.size() && rest[at] != '\n' && rest[at] != '#'; before = rest[at++])
                corners += rest[at] > ' ' && rest[at] != '\\' && before <= ' ';
            return std::max(corners - 2, 0);
        });
    }
    if (extension == ".stl") {
        constexpr std::int64_t header = 80, facet = 50;
        const std::int64_t facets = first_word32(contents.substr(std::min<std::size_t>(header, contents.size())));
        return header + 4 + facet * facets == size ? facets : sum_after(contents, "endfacet", one);
    }
    if (extension == ".ply") {
        const std::string_view header = contents.substr(0, contents.find("end_header"));
        sum_after(header, "\nelement ", header_count);
        return sum_after(header, "\nelement face", header_count);
    }
    if (std::string_view rest = contents;
        extension == ".off" && take_word(rest).ends_with("OFF") && !rest.starts_with('#')) {
        header_count(take_word(rest));
        return header_count(take_word(rest));
    }
    if (extension == ".fbx") {
        // A triangle has at most three corners to itself. In a binary file, the name has its length before it.
        const bool is_binary = contents.starts_with("Kaydara FBX Binary");
        return (is_binary ? sum_after(contents, "\x12PolygonVertexIndexi", first_word32)
                          : sum_after(contents, "PolygonVertexIndex: *", first_number)) /
               3;
    }
    if (extension == ".dae") {
        const auto counted = [](std::string_view rest) {
            constexpr std::size_t longest_tag = 1000;
            const std::string_view tag = rest.substr(0, longest_tag);
            return sum_after(tag.substr(0, tag.find('>')), "count=", first_number);
        };
        return sum_after(contents, "<triangles ", counted) + sum_after(contents, "<polylist ", counted);
    }
    return 0;
}

void check_triangle_count(std::int64_t triangles, const std::filesystem::path& path) {
    if (triangles <= limits::triangles) return;
    throw Error(fmt::format("{}: it has at least {} triangles, more than the limit of {}", path.string(), triangles,
                            limits::triangles),
                "decimate the model");
}

}  // namespace lambent
