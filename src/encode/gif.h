#pragma once

#include <span>

#include "base/artifacts.h"
#include "base/color.h"

namespace lambent {

// A looping GIF of pictures of equal size. A picture with more than 256 colours keeps the 256 that serve it best.
Bytes encode_gif(std::span<const Picture> pictures, int centiseconds_each);

}  // namespace lambent
