#pragma once

#include "gbc/engine.h"
#include "gbc/engines/shared/color/live_colors.h"
#include "gbc/engines/sprite/sprite_sheet.h"

namespace lambent::gbc {

// The palettes of a sprite's copies, in sets of one for each layer. If each copy can have a set, that follows its level
// of light. Otherwise, or if they are shared, the sets have fixed levels, evenly spread, and a copy takes the nearest.
class CopyPalettes {
public:
    // All of these must outlive it.
    CopyPalettes(const Host& host, const SpriteSheet& sheet, const Presets& presets, const SpriteOptions& options);

    // With a copy's number in D and its level in A, leaves its first palette in A, counted from the host's. Changes HL.
    void write_choose(Code& code) const;
    // `draw` lights the sets whose level or light has changed. `at_start` adds to `start`.
    EngineCode write_engine(const std::function<void(Code&)>& at_start) const;

private:
    int set_size() const { return sheet_->layers() * palette_size; }
    int level_of(int set) const;
    Routine define_light_set() const;
    Routine define_draw() const;

    const Host* host_;
    const SpriteSheet* sheet_;
    const Presets* presets_;
    int sets_;
    bool follow_copies_;
    std::optional<LiveColors> live_;
    Label colors_, levels_, lit_levels_, seen_changes_;
};

}  // namespace lambent::gbc
