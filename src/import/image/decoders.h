#pragma once

#include <glm/gtc/type_precision.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/artifacts.h"
#include "base/error.h"
#include "base/image.h"

// One decoder for each library. Only image_file.cpp calls them.
namespace lambent {

using FileBytes = std::span<const std::uint8_t>;

// A file's pixels as stored, and what it says about showing them.
struct DecodedFile {
    std::vector<Image> frames;      // one, unless the file is animated
    std::vector<int> milliseconds;  // for each frame, where the format has them
    int orientation = 1;            // in EXIF's numbering
    float gamma = 0;                // as Image::gamma
    Bytes profile;                  // ICC
};

// Those that may be animated stop after `most_frames`.
DecodedFile decode_png(FileBytes bytes, const std::string& name);
DecodedFile decode_jpeg(FileBytes bytes, const std::string& name);
DecodedFile decode_gif(FileBytes bytes, const std::string& name, std::size_t most_frames);
DecodedFile decode_webp(FileBytes bytes, const std::string& name, std::size_t most_frames);
DecodedFile decode_tiff(FileBytes bytes, const std::string& name);
DecodedFile decode_with_stb(FileBytes bytes, const std::string& name);

// From its header; 0 if that is damaged.
glm::i64vec2 tiff_size(FileBytes bytes);

// With no pixels yet. Throws an Error if it would be too large.
Image blank_image(std::int64_t width, std::int64_t height, const std::string& name);

template <class Cells>
Cells& allocate_pixels(Image& image) {
    return image.pixels.emplace<Cells>(static_cast<std::size_t>(image.width) * image.height);
}

Error damaged_image(const std::string& name, std::string_view format, std::string_view cause);
// Throws an Error if an animation cannot have this many frames like `frame`.
void check_animation_size(std::size_t frames, const Image& frame, const std::string& name);
// From a JPEG file, or from the bare EXIF block of another format.
int exif_orientation(FileBytes bytes);

}  // namespace lambent
