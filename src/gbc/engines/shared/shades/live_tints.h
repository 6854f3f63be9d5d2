#pragma once

#include "gbc/engines/shared/shades/tints.h"

namespace lambent::gbc {

// The colours of the tints in work RAM, made again whenever a game changes its light.
class LiveTints {
public:
    // The host must have controls, and outlive this. `own_colors` are those for the export's own light, and
    // `when_changed` adds to the code that has made new ones.
    LiveTints(const Host& host, const PresetPalettes& palettes, Label own_colors,
              const std::function<void(Code&)>& when_changed);

    Label colors() const { return colors_; }
    void write_start(Code& code) const;
    // At the start of `draw`.
    void write_draw(Code& code) const;

private:
    const Host* host_;
    int palettes_;
    Label colors_, seen_changes_;
    Routine recolor_;
};

}  // namespace lambent::gbc
