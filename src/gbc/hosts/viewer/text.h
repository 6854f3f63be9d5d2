#pragma once

#include <string_view>

#include "base/artifacts.h"

namespace lambent::gbc {

// Tiles of a line of text, two characters to each, in colour 3 on colour 1. Besides upper-case letters there are
// '+', and the arrows '<', '>', '^' and 'v'.
Bytes text_tiles(std::string_view text);

}  // namespace lambent::gbc
