#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/files.h"

namespace lambent {

bool has_image_extension(const std::filesystem::path& path);

// Throws an Error that names the path if nothing is there.
void check_exists(Files& files, const std::filesystem::path& path);

// The folder's images, in numeric order; none if it cannot be read.
std::vector<std::filesystem::path> images_in(Files& files, const std::filesystem::path& folder);

// The files as given, with each folder replaced by its images in numeric order: 2.png before 10.png.
std::vector<std::filesystem::path> list_images(Files& files, const std::vector<std::filesystem::path>& inputs);

// One image `count` times, or a folder's images if it has that many.
std::vector<std::filesystem::path> one_for_each(Files& files, const std::filesystem::path& given, std::size_t count);

}  // namespace lambent
