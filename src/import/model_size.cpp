#include "import/model_size.h"

#include <fmt/core.h>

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
    throw Error(fmt::format("{}: it has at least {} triangles, more than the limit of {}", path.string(), triangles,
                            limits::triangles),
                "decimate the model");
}

}  // namespace lambent
