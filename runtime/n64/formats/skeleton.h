// What an animation adds to the data of model.h. Vertices and palette entries both follow the bones, so the relief
// turns with each limb.
#pragma once

#include "formats/model.h"

namespace console {

constexpr int matrix_unit_log2 = 12, matrix_unit = 1 << matrix_unit_log2;
constexpr int weight_unit_log2 = 5;

// Halfwords: from the model at rest to a moment of the animation. The last column is the shift.
struct BoneMatrix {
    std::int16_t rows[3][4];
};

// Bytes: a mix of bones, heaviest first.
struct Blend {
    std::uint8_t bones[4], weights[4];
};

// A blend as palette entries use it: the columns of its rotation and of its whole matrix, each in lanes.
struct EntryMatrix {
    std::uint64_t turn[3], move[4], unused;
};

struct Skeleton {
    float seconds;            // after which the animation repeats
    std::uint32_t key_count;  // evenly spaced, with one at each end
    std::uint32_t bone_count;
    Address keys;  // a BoneMatrix for each bone, key after key
    Address blends;
    std::uint32_t blend_count, entry_blend_count;  // those of entries come first
    Address entry_blends;                          // a halfword for each palette entry: the number of its blend
    Address vertex_blends;                         // likewise for each vertex, batch after batch
    Address matrices;                              // working memory: a BoneMatrix for each bone, then for each blend
    Address entry_matrices;                        // likewise: an EntryMatrix for each blend of entries
};

}  // namespace console
