#pragma once

#include "base/progress.h"
#include "gbc/engine.h"
#include "gbc/engines/shared/color/light_tables.h"
#include "gbc/engines/shared/color/palette_fit.h"

namespace lambent::gbc {

// What the colour engines start from. The placement and the presets must outlive it.
struct ColorScene {
    ColorScene(const Placement& placed, const Presets& presets, Dither chosen_dither, int palettes)
        : placement(&placed),
          features(placed, presets[0]),
          tables(presets, placed.subject(), features.glosses()),
          dither(chosen_dither),
          fixed_strips(palettes) {}

    PaletteFit start_fit(int view, const Strips& strips) const;
    // Fits every view to these strips.
    std::vector<PaletteFit> fit_views(const Strips& strips, const Progress& progress) const;
    // The four entries of a palette. Those that no pixel uses are the background.
    std::array<ColorEntry, palette_colors> entries_of(const Subpalette& subpalette) const;

    const Placement* placement;
    FeatureSpace features;
    LightTables tables;
    Dither dither;
    Strips fixed_strips;  // the palettes that there are, for the whole screen
};

}  // namespace lambent::gbc
