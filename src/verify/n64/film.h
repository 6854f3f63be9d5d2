#pragma once

#include "base/artifacts.h"
#include "base/color.h"

namespace lambent::n64 {

// One picture of a ROM that has just started, or one whole round of the viewer's automatic show.
Film film_rom(const Bytes& rom, bool moving);

}  // namespace lambent::n64
