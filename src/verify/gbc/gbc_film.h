#pragma once

#include "base/artifacts.h"
#include "base/color.h"

namespace lambent {

// What a Game Boy Color shows of a ROM: one picture or, if `moving`, the viewer's automatic show.
// Colours are those of the screen that the ROM was made for.
Film film_game_boy(const Bytes& rom, bool moving);

}  // namespace lambent
