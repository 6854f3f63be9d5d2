#pragma once

#include <span>

#include "import/image/frame.h"

namespace lambent {

// An OpenEXR file's normal, albedo and Cryptomatte passes, found by name in one view layer: the one named, or else the
// likeliest. A plain file's picture is the frame's shape. `files` is for manifests that are kept beside it.
Frame read_render(Files& files, std::span<const std::uint8_t> bytes, const std::filesystem::path& path,
                  const std::string& view_layer);

}  // namespace lambent
