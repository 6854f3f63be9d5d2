#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

#include "base/error.h"
#include "base/files.h"
#include "base/image.h"

namespace lambent {

class UnknownImageFormat : public Error {
public:
    using Error::Error;
};

// Reads PNG, JPEG, OpenEXR, Radiance HDR, TGA or BMP, known by content. No gamma or profile is applied.
// Throws an Error that names the file and the cause.
Image load_image(Files& files, const std::filesystem::path& path);
// The same from memory; `name` is for messages.
Image decode_image(std::span<const std::uint8_t> bytes, const std::string& name);

// The pixels that the image's header declares; 0 for OpenEXR and for what is no image.
std::int64_t declared_pixels(Files& files, const std::filesystem::path& path);
std::int64_t declared_pixels(std::span<const std::uint8_t> bytes);

// Whether the file begins as a PNG, a JPEG or an OpenEXR file does, whatever its name.
bool starts_like_image(Files& files, const std::filesystem::path& path);

// Throws an Error if an image of this size is empty or past the limits.
void check_image_size(std::int64_t width, std::int64_t height, const std::string& name);

}  // namespace lambent
