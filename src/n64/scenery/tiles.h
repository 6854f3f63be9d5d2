// Materials whose textures repeat.
#pragma once

#include <vector>

#include "n64/model.h"
#include "n64/page.h"

namespace lambent::n64 {

constexpr int tile_bytes = (64 * 64 + 32 * 32 + 16 * 16) / 2;

// The map whose coordinates a tile follows, or null if the material has none.
const TextureUse* leading_map(const SceneMaterial& material);

// For each material, whether its textures repeat over the model.
std::vector<bool> find_repeating(const Model& model);

// One repeat of the material, with normals in tangent space. The levels follow one another in the rows of `indices`,
// which are as wide as the first.
IndexedTexture bake_tile(const SceneMaterial& material, bool grey);

// The share of the first level's texels that each entry has.
std::vector<float> entry_shares(const IndexedTexture& tile);

}  // namespace lambent::n64
