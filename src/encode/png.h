#pragma once

#include <cstdint>
#include <span>

#include "base/artifacts.h"
#include "base/color.h"

namespace lambent {

Bytes encode_png(const Picture& picture);
// An 8-bit indexed PNG that keeps the indices as they are, even where colours repeat.
Bytes encode_indexed_png(const Grid<std::uint8_t>& indices, std::span<const Rgb8> palette);

}  // namespace lambent
