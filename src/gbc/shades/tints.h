#pragma once

#include <glm/vec4.hpp>
#include <vector>

#include "gbc/lcd.h"
#include "gbc/placement.h"
#include "gbc/shades/ramp.h"

namespace lambent::gbc {

// The colours of the four shades, and how a texel's albedo is fitted to them.
class Tints {
public:
    Tints(const Placement& placement, const Ramp& ramp, const Project& project);

    Lcd lcd() const { return lcd_; }
    // Four colours for each tint.
    const std::vector<Color15>& palettes() const { return palettes_; }

    int of_cell(int /*view*/, Cell /*cell*/) const { return 0; }
    int unlit_shade(const Texel& texel, int tint) const;
    // See ShadeRow::responses.
    glm::vec4 response(const Texel& texel, int tint) const;

private:
    Lcd lcd_;
    std::vector<Color15> palettes_;
    float black_cosine_;
    float full_luminance_ = 0;  // 0 if albedo is ignored
};

}  // namespace lambent::gbc
