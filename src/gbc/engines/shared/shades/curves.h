#pragma once

#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

#include "gbc/engines/shared/glosses.h"
#include "gbc/engines/shared/shades/ramp.h"
#include "gbc/presets.h"

namespace lambent::gbc {

// A response's direction.
inline glm::vec3 normal_of(glm::vec4 response) { return glm::normalize(glm::vec3(response) + glm::vec3(0, 0, 1e-5F)); }

// The parts of the lighting that are not linear in the normal: highlights, and an environment. Like N.L, they give a
// place on the ramp.
class Curves {
public:
    // Takes what it needs from the lighting. One with no lights and no environment gives no curves.
    Curves(const Subject& subject, const Lighting& lighting, const Ramp& ramp);

    const Glosses& glosses() const { return glosses_; }
    const Environment* environment() const { return environment_.get(); }
    bool any() const { return environment_ || strongest_ > 0; }

    // With highlights, the top shade is kept for them, and diffuse light has this share of the ramp.
    static constexpr float share_beside_highlights = 0.72F;
    float diffuse_share() const { return strongest_ > 0 ? share_beside_highlights : 1; }
    float strongest_highlight() const { return strongest_; }
    // What a highlight adds at its peak.
    float peak(int gloss) const;

    float place_of(glm::vec3 environment_light) const;
    // The environment's mean colour near a place.
    glm::vec3 environment_light_near(float place) const;

    // A pixel's place, in floating point. The azimuth is the light's.
    float place(glm::vec4 response, int gloss, glm::vec3 light, int azimuth) const;

private:
    Glosses glosses_;
    std::shared_ptr<const Environment> environment_;
    float strongest_ = 0;
    float brightest_ = 1e-6F;
    float bottom_, top_;
};

}  // namespace lambent::gbc
