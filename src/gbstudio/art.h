// A background as GB Studio reads it and shows it.
#pragma once

#include "base/image.h"
#include "gbc/lcd.h"
#include "gbstudio/game.h"

namespace lambent::gbstudio {

// From 0, the lightest, to 3.
using Shades = Grid<std::uint8_t>;
Shades shades_of(const Image& image);

// The background as this scene shows it.
Picture paint(const Image& image, const Background& background, const Scene& scene);
// The same in the form of a Palette's colours.
Picture paint_for_console(const Image& image, const Background& background, const Scene& scene, const Game& game);
// What the eye sees of that. Lit from these colours, a scene by day has exactly the game's own.
Picture as_seen(Picture for_console, Lcd lcd);

// What common.js works out from GB Studio's own tiles and palettes, to see whether they have changed since the export.
// It is nothing if GB Studio may merge some of the colours.
std::optional<unsigned> art_checksum(const Picture& painted, const Background& background);

// A bit for each palette that the background's cells use. With automatic palettes, this is an estimate.
unsigned palettes_used(const Picture& painted, const Background& background);

}  // namespace lambent::gbstudio
