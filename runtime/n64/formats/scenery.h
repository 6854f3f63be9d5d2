// What a scene adds to the data of model.h. Vertex colours carry the light on the smooth surface, and palettes the
// relief: how much brighter or darker each entry is than that. So brightness is continuous from group to group.
#pragma once

#include "formats/lanes.h"
#include "formats/model.h"

namespace console {

constexpr int tile_size_log2 = 6;
constexpr int tile_levels = 3;  // each half the size of the one before, and right after it in memory
constexpr int sun_steps = 32;   // round the sun's circle, from the baked sun on
constexpr int sky_size_log2 = 5;
constexpr int most_lamp_palettes = 12;
constexpr float light_unit = 256;
constexpr int light_levels = 2048;
// Together, with four lamps, these fit a lane.
constexpr float brightest_ambient = 4, brightest_sun = 2.5F, brightest_highlight = 8, brightest_lamp = 4;
constexpr int falloff_steps = 512;

// The ambient light, in lanes that count in 256ths of light_unit. Their lowest bytes, which hardly count, hold 128 +
// 127 * the normal.
using VertexLight = std::uint64_t;

enum class Mapping : std::uint32_t {
    tiles,  // repeating texture, with normals in tangent space
    pages,  // normals in the model's space; the palette carries the sun's cosine too
};

struct Material {
    Mapping mapping;
    std::uint32_t mirrored_s, mirrored_t;
    std::uint32_t block;  // of tiles
    // In 255ths: the entries' mean Lambert term for 256 cosines from -1 to 1, then their mean highlight for 256 cosines
    // from 1 down, in steps of 1/508.
    Address response;
    Address shades;    // for red, green and blue, light_levels bytes: the vertex colour for each amount of light
    Vector highlight;  // as a share of light on the mean albedo
    std::uint32_t takes_lamps;
    std::uint32_t has_holes;
};

// Triangles that share a palette: one page, or tiles with nearly the same tangent frame.
struct Group {
    Vector tangent, bitangent, normal;
    Vector mean_normal;  // of the entries, in the model's space
    std::uint32_t material;
    // 16 colours lit by the sky alone, then the classic look's 16, then its grey levels times 256.
    Address sky_palettes;
};

// One for each Batch.
struct BatchLight {
    std::uint32_t group;
    Address lights;          // a VertexLight for each vertex
    Address tints;           // 0, or an RGBA word for each vertex: the model's own colour, in sRGB
    Address classic_colors;  // an RGBA word for each vertex, as in the original demo
    Address sunshine;        // for each sun step, a byte for each vertex: how far it is out of shadow
    float level_distance;    // beyond which the second level of tiles serves; the third, beyond twice that
};

struct Scenery {
    Vector sun;               // its colour
    float sun_strength;       // its luminance
    float sky_strength;       // the usual luminance of the ambient light
    float first_sun_azimuth;  // the baked sun's
    Vector classic_sun;       // its colour in the classic look's formula
    std::uint32_t starts_classic;
    // Halfwords, for squared distances up to that of its range: 2048 * the share of a lamp's light / the distance.
    Address lamp_falloff;
    std::uint32_t page_blocks;  // pages come first among the blocks and the groups; a group's palette has its number
    Address materials;
    Address groups;
    std::uint32_t group_count;
    Address batch_lights;
    Address sky_batches;  // each with a texture of 32-bit texels
    std::uint32_t sky_batch_count;
    Address plans;             // working memory: a BatchPlan for each batch
    Address group_marks;       // likewise: a word for each group
    Address relief_lightings;  // likewise: a ReliefLighting for each value of Material::response
};

// The light that a page's palette takes as 1. Its vertex colours make up the difference.
inline float page_light(const Scenery& scenery) { return 0.75F * (scenery.sky_strength + scenery.sun_strength); }

// What the viewer has decided about a batch in sight.
struct BatchPlan {
    std::uint16_t batch;
    std::uint16_t palette;
    std::uint8_t level;
    std::uint8_t lamps;  // a bit for each that reaches it
};

}  // namespace console
