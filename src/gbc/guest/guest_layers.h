#pragma once

#include "gbc/guest/guest_runtime.h"
#include "gbc/palette/layer.h"

// The palette engine's maps and sprites, in a game. The runtime and the scene must outlive them.
namespace lambent::gbc {

// Loads its tiles and its first 32x32 cells. The game scrolls, and has the rest of the cells as tables.
std::unique_ptr<PaletteLayer> make_guest_map(const GuestRuntime& runtime, const ColorScene& scene);

// The game owns OAM, so each sprite keeps its place, tile and palette in every view.
std::unique_ptr<PaletteLayer> make_guest_sprites(const GuestRuntime& runtime, const ColorScene& scene);

}  // namespace lambent::gbc
