#include "import/model_size.h"

#include <fmt/core.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/limits.h"

namespace lambent {
namespace {

std::int64_t count_gltf_triangles(std::istream& file) {
    constexpr int glb_header_bytes = 20;
    if (file.peek() == 'g') file.ignore(glb_header_bytes);
    double corners = 0;
    try {
        nlohmann::json gltf;
        file >> gltf;
        for (const auto& mesh : gltf.at("meshes")) {
            for (const auto& part : mesh.at("primitives")) {
                const auto& accessor =
                    part.contains("indices") ? part["indices"] : part.at("attributes").at("POSITION");
                corners += gltf.at("accessors").at(accessor.get<std::size_t>()).at("count").get<double>();
            }
        }
    } catch (const nlohmann::json::exception&) {
        return 0;  // Assimp names the fault
    }
    return static_cast<std::int64_t>(std::clamp(corners / 3, 0., 1e18));
}

std::int64_t count_obj_faces(std::istream& file) {
    std::int64_t faces = 0;
    for (std::string line; std::getline(file, line);) faces += line.starts_with("f ");
    return faces;
}

}  // namespace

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

void check_declared_model_size(const std::filesystem::path& path, ModelFormat format) {
    check_model_file_size(path);
    std::ifstream file(path, std::ios::binary);
    if (format == ModelFormat::gltf) check_triangle_count(count_gltf_triangles(file), path);
    constexpr int shortest_face = sizeof "f 1 2 3";
    if (format == ModelFormat::obj && file_size(path) > limits::triangles * shortest_face) {
        check_triangle_count(count_obj_faces(file), path);
    }
}

}  // namespace lambent
