#include "import/model_size.h"

#include <fmt/core.h>

#include <fstream>

#include "base/error.h"
#include "base/limits.h"

namespace lambent {

void check_model_file_size(const std::filesystem::path& path) {
    std::error_code failure;
    const auto size = std::filesystem::file_size(path, failure);
    if (failure) throw Error(fmt::format("{}: {}", path.string(), failure.message()), "check the path");
    if (size > limits::file_bytes) {
        throw Error(fmt::format("{}: {} bytes is more than the limit of {}", path.string(), size, limits::file_bytes),
                    "export it with fewer triangles or smaller textures");
    }
}

void check_triangle_count(std::int64_t triangles, const std::filesystem::path& path) {
    if (triangles <= limits::triangles) return;
    throw Error(
        fmt::format("{}: {} triangles is more than the limit of {}", path.string(), triangles, limits::triangles),
        "decimate the model");
}

void check_obj_faces(const std::filesystem::path& path) {
    constexpr int shortest_face = sizeof "f 1 2 3";
    if (file_size(path) <= limits::triangles * shortest_face) return;
    std::ifstream file(path, std::ios::binary);
    std::int64_t faces = 0;
    for (std::string line; std::getline(file, line);) faces += line.starts_with("f ");
    check_triangle_count(faces, path);
}

void check_header_counts(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    const auto check_next = [&] {
        double count = 0;
        if (!(file >> count) || count <= file_size(path)) return;
        throw Error(fmt::format("{}: its header counts {:.0f} items, more than it has bytes", path.string(), count),
                    "export it again");
    };
    std::string word;
    file >> word;
    if (word.ends_with("OFF")) {
        check_next();
        check_next();
    }
    if (word != "ply") return;
    while (file >> word && word != "end_header") {
        if (word == "element" && file >> word) check_next();
    }
}

}  // namespace lambent
