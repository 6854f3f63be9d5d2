// How one material's palettes and vertex colours share out its light.
#pragma once

#include "base/artifacts.h"
#include "n64/scenery/scenery.h"

namespace lambent::n64 {

// The mean albedo, and the usual normal.
Entry mean_entry(const IndexedTexture& texture);
// The vertex colour, from 0 to 1, that turns one colour into the other. Levels run from 0 to 31.
glm::vec3 shade_between(glm::vec3 palette_levels, glm::vec3 shown_levels);
// Its tile, or its pages.
std::vector<const IndexedTexture*> textures_of(const Scenery& scenery, int material);

// The RDP multiplies a palette's colour by a vertex's, and neither can pass 1. So palettes are stored brighter by a
// gain for each channel, and vertex colours darker, which leaves room for light above 1.
class MaterialLight {
public:
    MaterialLight(const Scenery& scenery, int material, const console::Scenery& fields, bool has_lamps);

    // The entries as the viewer shades them.
    std::vector<Entry> brightened(std::vector<Entry> entries) const;
    // These three are console::Material's.
    Bytes shades() const;
    Bytes response() const;
    glm::vec3 highlight() const;

private:
    glm::vec3 shade_for(glm::vec3 light) const;

    const BakedMaterial& material_;
    glm::vec3 albedo_{0};  // the mean
    glm::vec3 gain_{1};    // on encoded values
    float usual_light_;
};

}  // namespace lambent::n64
