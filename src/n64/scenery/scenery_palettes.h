// A scene's baked light in the viewer's formats, for both looks.
#pragma once

#include "n64/scenery/scenery.h"

namespace lambent::n64 {

class LightBalance {
public:
    explicit LightBalance(const Scenery& scenery);

    // The fields of the viewer's struct that describe light.
    const console::Scenery& fields() const { return fields_; }

    // console::Group::sky_palettes. `bright` are the texture's entries as the viewer shades them.
    std::vector<std::uint16_t> sky_palettes(const Group& group, const IndexedTexture& texture,
                                            std::span<const Entry> bright) const;
    console::VertexLight vertex_light(const PolygonCorner& corner, glm::vec3 normal,
                                      const BakedMaterial& material) const;
    std::uint32_t classic_color(const PolygonCorner& corner, const BakedMaterial& material) const;

private:
    glm::vec3 ambient_at(const PolygonCorner& corner, const BakedMaterial& material) const;

    const Scenery& scenery_;
    console::Scenery fields_{};
    float usual_level_ = 0;  // of albedo, from 0 to 31
    float brightest_sky_ = 0;
};

// console::Scenery::lamp_falloff.
std::vector<std::uint16_t> lamp_falloff();
// Red, green and blue bytes, from the top of a word.
std::uint32_t color_word(glm::vec3 shares);

}  // namespace lambent::n64
