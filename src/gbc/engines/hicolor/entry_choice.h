#pragma once

#include "cluster/points.h"
#include "gbc/engines/shared/color/palette_fit.h"

namespace lambent::gbc {

// Gives each strip the entries that serve its pixels best; unlit colours can stay as they are. Moving each colour to
// its nearest entry would waste places on duplicates, and put the borders between entries on the borders of tiles.
void choose_entries(PaletteFit& fit, Points entries);

}  // namespace lambent::gbc
