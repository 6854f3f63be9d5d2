#pragma once

#include "n64_export/game_asset.h"

namespace lambent::n64 {

// A texture's PNG, which lies beside the model.
std::string png_name(std::size_t texture);

// A binary glTF for tiny3d's importer, with a mesh for each part and a material for each group.
Bytes tiny3d_model(const GameAsset& asset);

}  // namespace lambent::n64
