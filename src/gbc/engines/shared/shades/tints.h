#pragma once

#include <glm/vec4.hpp>
#include <vector>

#include "gbc/engines/shared/color/live_colors.h"
#include "gbc/engines/shared/shades/curves.h"
#include "gbc/placement.h"
#include "gbc/presets.h"

namespace lambent::gbc {

// For each preset, four colours for each tint.
struct PresetPalettes {
    std::vector<std::vector<Color15>> by_preset;
    // The first preset's again, for a game that sets the light's colours.
    std::vector<ColorTerms> terms;
    OwnLight own_light;

    std::size_t size() const { return by_preset.size(); }
    const std::vector<Color15>& operator[](std::size_t preset) const { return by_preset[preset]; }
};

// The colours of the four shades, and how a texel is fitted to them. A subject with albedo gets several tints, and
// each tile the nearest. Shade 0 is always the background.
class Tints {
public:
    // The placement must outlive this.
    Tints(const Placement& placement, const Ramp& ramp, const Curves& curves, const Presets& presets,
          const Project& project, int most_tints);

    const PresetPalettes& palettes() const { return palettes_; }
    // If not, the shades have colours of their own, and there is one tint.
    bool follow_the_light() const { return lit_colors_; }

    int of_cell(int view, Cell cell) const { return by_cell_.empty() ? 0 : by_cell_[view](cell.column, cell.row); }
    int unlit_shade(const Texel& texel, int tint) const;
    // See ShadeRow::responses.
    glm::vec4 response(const Texel& texel, int tint) const;

private:
    void choose_albedos(int count);

    const Placement* placement_;
    PresetPalettes palettes_;
    std::vector<glm::vec3> albedos_;  // of each tint; none if albedo is ignored
    std::vector<Grid<std::uint8_t>> by_cell_;
    float black_cosine_;
    float diffuse_share_;
    float rim_ = 0;
    bool lit_colors_;  // the shades' colours come from the light
};

}  // namespace lambent::gbc
