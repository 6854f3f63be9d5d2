#pragma once

#include <cstdint>
#include <string>

// The most that Lambent reads. docs/inputs.md lists these for users.
namespace lambent::limits {

constexpr std::uintmax_t file_bytes = std::uintmax_t{1} << 30;
constexpr int image_side = 16384;
constexpr std::int64_t image_pixels = 8192 * 8192;
constexpr std::int64_t texture_pixels = 16 * image_pixels;  // of all of a model's textures
constexpr std::int64_t triangles = 10'000'000;
constexpr int views = 256;
constexpr int view_width = 160;
constexpr int view_height = 144;
constexpr int map_side = 1024;
constexpr int materials = 65535;

}  // namespace lambent::limits

namespace lambent {

// Throws an Error, starting with `name`, if a Texel cannot number this many materials.
void check_material_count(std::size_t count, const std::string& name);

}  // namespace lambent
