#pragma once

#include "gbc/engines/hicolor/shared_entries.h"
#include "gbc/engines/shared/color/tiled_views.h"

namespace lambent::gbc {

// A scene as hicolor shows it: tiles, and the shared entry behind each colour of each strip.
struct FittedStrips {
    const ColorScene* scene;
    Strips strips;
    SharedEntries shared;
    TiledViews tiles;
};

// The scene must outlive the result. See share_entries for `entries` and `fit`.
std::shared_ptr<const FittedStrips> fit_strips(const ColorScene& scene, const Strips& strips, int entries,
                                               const std::function<bool(std::span<const ColorEntry>)>& fit, Video video,
                                               const Progress& progress);

BuiltEngine built_hicolor(const std::shared_ptr<const FittedStrips>& fitted, const EngineCode& code,
                          double colors_per_line);

}  // namespace lambent::gbc
