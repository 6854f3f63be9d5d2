#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lambent {

bool has_image_extension(const std::filesystem::path& path);

// The files as given, with each folder replaced by its images in numeric order: 2.png before 10.png.
std::vector<std::filesystem::path> list_images(const std::vector<std::filesystem::path>& inputs);

}  // namespace lambent
