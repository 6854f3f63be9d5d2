// What a scene adds to the data of format.h. Vertex colours carry the light on the smooth surface, and palettes the
// relief: how much brighter or darker each entry is than that. So brightness is continuous from group to group.
#pragma once

#include "shading/lambent_shade.h"
#include "viewer/format.h"

namespace console {

constexpr int tile_size_log2 = 6;
constexpr int tile_levels = 3;  // each half the size of the one before, and right after it in memory
constexpr int sun_steps = 16;   // round the sun's circle, from the baked sun on
constexpr int sky_size_log2 = 5;
constexpr int most_lamp_palettes = 12;
constexpr float light_unit = 512;
constexpr float brightest_sun = 2.5F;
constexpr int light_levels = 2304;  // enough for the brightest sun and ambient light together

// Bytes.
struct VertexLight {
    std::int8_t normal[3];    // in 127ths
    std::uint8_t sky[3];      // squared and over 64, the ambient light in light_unit
    std::uint8_t tint[3];     // the model's own vertex colour, in sRGB
    std::uint8_t classic[3];  // the original demo's vertex colour
};

enum class Mapping : std::uint32_t {
    tiles,  // repeating texture, with normals in tangent space
    pages,  // normals in the model's space; the palette carries the sun's cosine too
};

// A material.
struct Coat {
    Mapping mapping;
    std::uint32_t mirrored_s, mirrored_t;
    std::uint32_t block;  // of tiles
    Address response;     // 256 bytes: the entries' mean Lambert term, in 255ths, for cosines from -1 to 1
    Vector highlight;     // as a share of light on the mean albedo
    float tightness;
    std::uint32_t has_tint;
    std::uint32_t takes_lamps;
};

// Triangles that share a palette: one page, or tiles with nearly the same tangent frame.
struct Group {
    Vector tangent, bitangent, normal;
    Vector mean_normal;  // of the entries, in the model's space
    std::uint32_t coat;
    Address sky_palettes;  // 16 colours lit by the sky alone, then the classic look's 16
};

// One for each Batch.
struct BatchLight {
    std::uint32_t group;
    Address lights;        // a VertexLight for each vertex
    Address sunshine;      // for each sun step, a byte for each vertex: how far it is out of shadow
    float level_distance;  // beyond which the second level of tiles serves; the third, beyond twice that
};

// The part of a lighting that the sun kernel reads.
struct alignas(8) ReliefLighting {
    char bytes[offsetof(lambent_lighting, eye)];
};

struct Scenery {
    Vector sun;               // its colour
    float sun_strength;       // its luminance
    float sky_strength;       // the usual luminance of the ambient light
    float first_sun_azimuth;  // the baked sun's
    Vector classic_sun;       // its colour in the classic look's formula
    float classic_scale;      // turns stored albedos back into the model's
    std::uint32_t starts_classic;
    std::uint32_t has_holes;
    Address shades;             // light_levels bytes: the vertex colour for each amount of light
    std::uint32_t page_blocks;  // pages come first among the blocks and the groups; a group's palette has its number
    Address coats;
    Address groups;
    std::uint32_t group_count;
    Address batch_lights;
    Address sky_batches;  // each with a texture of 32-bit texels
    std::uint32_t sky_batch_count;
    Address plans;             // working memory: a BatchPlan for each batch
    Address group_marks;       // likewise: a word for each group
    Address relief_lightings;  // likewise: a ReliefLighting for each value of Coat::response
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
