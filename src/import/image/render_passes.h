#pragma once

#include <span>

#include "import/image/frame.h"

namespace lambent {

// An OpenEXR file's normal, albedo and Cryptomatte passes, found by name. A plain file's picture is its normals.
Frame read_render(std::span<const std::uint8_t> bytes, const std::string& name);

}  // namespace lambent
