// What every engine is measured against: each pixel lit by itself in floating point, with no palette, tile or dither.
#pragma once

#include <functional>

#include "gbc/engine.h"
#include "gbc/engines/shared/shades/tints.h"

namespace lambent::gbc {

// The placement and the presets must outlive it.
class ExactLighting {
public:
    // By the lighting model.
    ExactLighting(const Placement& placement, const Presets& presets);
    // The same, unless the four shades have colours of their own. Light is then a smooth gradient through those.
    ExactLighting(const Placement& placement, const Presets& presets, const Ramp& ramp, const Curves& curves,
                  const Tints& tints);

    Picture picture(const Pose& pose) const;
    // The PSNR, over lit pixels, between predicted pictures and these, for a sample of views and lights.
    double relit_psnr(const BuiltEngine& engine) const;

private:
    const Placement* placement_;
    const Presets* presets_;
    Color15 background_;
    // Of a pixel that is not empty. Linear.
    std::function<glm::vec3(const Pixel&, const Pose&, const Lighting&)> color_;
};

}  // namespace lambent::gbc
