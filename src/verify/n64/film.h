#pragma once

#include "base/artifacts.h"
#include "base/color.h"
#include "verify/n64/mame.h"

namespace lambent::n64 {

// Turns off the viewer's antialiasing, since MAME lacks the television filter that completes it, and lets it show a
// picture in every field, which is quicker to emulate.
void suit_viewer_to_mame(Script& script);

// One picture of a ROM that has just started, or one whole round of the viewer's automatic show.
Film film_rom(const Bytes& rom, bool moving);

}  // namespace lambent::n64
