// A compiled model in the console's formats, but in the host's byte order and with no place in memory yet. The ROM
// writer (rom/) and the export writer (src/n64_export/) both start from this. Every console::Address in it is 0.
#pragma once

#include <algorithm>

#include "base/report.h"
#include "formats/scenery.h"
#include "formats/skeleton.h"
#include "n64/batches.h"
#include "n64/compile.h"
#include "relight/lambent_lights.h"

namespace lambent::n64 {

// A page, or a tile with its smaller levels.
struct AssetTexture : IndexedTexture {
    bool is_tile = false;
    std::array<bool, 2> mirrored{};

    bool has_holes() const { return !std::ranges::all_of(entries, &Entry::opaque); }
};

// The tables that console::Material points to.
struct MaterialTables {
    console::Material fields;
    Bytes response, shades;
};

struct GroupTables {
    console::Group fields;
    std::vector<std::uint16_t> sky_palettes;
};

struct BatchLightTables {
    console::BatchLight fields;
    std::vector<console::VertexLight> lights;
    std::vector<std::uint32_t> tints, classic_colors;
    Bytes sunshine;
};

// A quarter of a side of the sky's cube.
struct SkyPanel {
    BatchTables batch;
    Bytes texels;
};

struct SceneryTables {
    console::Scenery fields{};
    std::vector<MaterialTables> materials;
    std::vector<GroupTables> groups;
    std::vector<BatchLightTables> batch_lights;  // one for each batch
    std::vector<std::uint16_t> lamp_falloff;
    std::vector<SkyPanel> sky;
    glm::vec3 ambient{0};  // the usual light from the sky, for objects that stand in the scene
};

// The tables that console::Skeleton points to.
struct SkeletonTables {
    console::Skeleton fields{};
    std::vector<console::BoneMatrix> keys;
    std::vector<console::Blend> blends;
    std::vector<std::uint16_t> entry_blends, vertex_blends;
    Rig rig;  // in place of the keys, for exports
};

struct Asset {
    glm::vec3 centre{0};  // as in Model
    float radius = 1;
    Presentation presentation;
    int palette_entries = 16;
    std::vector<AssetTexture> textures;
    std::vector<lambent_block> blocks;  // palette_entries / 16 for each texture
    std::vector<BatchTables> batches;   // in order of texture
    std::vector<lambent_run> runs;      // of an object
    std::optional<SceneryTables> scenery;
    std::optional<SkeletonTables> skeleton;  // of an animated object

    int index_bits() const { return palette_entries == 16 ? 4 : 8; }
    // Of 16 colours, in all the palettes of a frame.
    std::uint32_t palette_blocks() const {
        return scenery ? scenery->groups.size() + console::most_lamp_palettes : blocks.size();
    }
};

Asset make_asset(const Compiled& compiled);

// What the summaries of a ROM and of an export both say.
void describe(const Compiled& compiled, Report& report);

}  // namespace lambent::n64
