#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/files.h"
#include "base/image.h"

namespace lambent {

class UnknownImageFormat : public Error {
public:
    using Error::Error;
};

// These read PNG, JPEG, GIF, WebP, TIFF, OpenEXR, Radiance HDR, TGA or BMP, known by content. They throw an Error that
// names the file and the cause.

// The first frame as a viewer shows it: upright, and with the file's gamma, which only Image::color applies.
Image load_image(Files& files, const std::filesystem::path& path);
// The first frame as stored, which is how models use their textures. `name` is for messages.
Image decode_image(std::span<const std::uint8_t> bytes, const std::string& name);

struct ShownImages {
    std::vector<Image> frames;
    std::vector<int> milliseconds;  // for each, if there are several
};
// Every frame, as a viewer shows it.
ShownImages decode_animation(std::span<const std::uint8_t> bytes, const std::string& name);

// The pixels that the image's header declares; 0 for what is no image.
std::int64_t declared_pixels(Files& files, const std::filesystem::path& path);
std::int64_t declared_pixels(std::span<const std::uint8_t> bytes, const std::string& name);

// Whether the file begins with the signature of an image format, whatever its name.
bool starts_like_image(Files& files, const std::filesystem::path& path);

// Throws an Error if an image of this size is empty or past the limits.
void check_image_size(std::int64_t width, std::int64_t height, const std::string& name);

}  // namespace lambent
