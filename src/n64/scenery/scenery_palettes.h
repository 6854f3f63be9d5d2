// The numbers with which a scene's palettes and vertex colours share out its light.
#pragma once

#include "base/artifacts.h"
#include "n64/scenery/scenery.h"

namespace lambent::n64 {

// The RDP multiplies a palette's colour by a vertex's, and neither can pass 1. So palettes are stored brighter by a
// gain, and vertex colours darker, which leaves room for light above 1.
class LightBalance {
public:
    explicit LightBalance(const Scenery& scenery);

    // The fields of the viewer's struct that describe light.
    const console::Scenery& fields() const { return fields_; }

    // The entries as the viewer shades them.
    std::vector<Entry> brightened(std::vector<Entry> entries) const;
    // console::Scenery::shades.
    Bytes shades() const;
    // console::Group::sky_palettes.
    std::vector<std::uint16_t> sky_palettes(const Group& group, const IndexedTexture& texture) const;
    console::VertexLight vertex_light(const FacetCorner& corner, const Coat& coat) const;

private:
    const Scenery& scenery_;
    console::Scenery fields_{};
    float gain_ = 1;         // on encoded values
    float usual_level_ = 0;  // of albedo, from 0 to 31
    float brightest_sky_ = 0;
};

Entry mean_entry(const IndexedTexture& texture);
// console::Coat::response.
Bytes lambert_response(const Coat& coat);

}  // namespace lambent::n64
