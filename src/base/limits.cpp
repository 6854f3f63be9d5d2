#include "base/limits.h"

#include <fmt/format.h>

#include "base/error.h"

namespace lambent {

void check_material_count(std::size_t count, const std::string& name) {
    if (count <= limits::materials) return;
    throw Error(fmt::format("{}: it has more than the limit of {} materials", name, limits::materials),
                "merge materials that look alike; save Cryptomatte with a lossless codec, such as ZIP");
}

}  // namespace lambent
