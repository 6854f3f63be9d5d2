#pragma once

#include "base/progress.h"
#include "gbc/engine.h"
#include "gbc/engines/shared/color/light_tables.h"
#include "gbc/engines/shared/color/mirrors.h"
#include "gbc/engines/shared/color/palette_fit.h"
#include "gbc/engines/shared/color/swatch_fit.h"

namespace lambent::gbc {

// What the colour engines start from. The placement and the presets must outlive it.
struct ColorScene {
    ColorScene(const Placement& placed, const Presets& presets, Dither chosen_dither, int palettes)
        : placement(&placed),
          features(placed, presets[0]),
          responses(placed.subject(), presets[0], !features.glosses().empty()),
          tables(presets, placed.subject(), features.glosses()),
          dither(chosen_dither),
          fixed_strips(palettes) {}

    // As FeatureSpace gives them, with what highlights and shadows add.
    std::vector<ColorTile> tiles(int view) const;
    PaletteFit start_fit(int view, const Strips& strips) const;
    // Fits every view to these strips.
    std::vector<PaletteFit> fit_views(const Strips& strips, const Progress& progress,
                                      const Mirrors& mirrors = {}) const;
    FittedSwatch swatch(const Feature& centre, const Members& members) const;
    // For each fit, four entries for each palette. Those that no pixel uses are the background.
    std::vector<std::vector<ColorEntry>> entries_of(std::span<const PaletteFit> fits) const;

    const Placement* placement;
    FeatureSpace features;
    Responses responses;
    LightTables tables;
    Dither dither;
    Strips fixed_strips;  // the palettes that there are, for the whole screen
};

}  // namespace lambent::gbc
