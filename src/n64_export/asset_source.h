// An asset's tables as C.
#pragma once

#include <string>

#include "n64_export/game_asset.h"

namespace lambent::n64 {

// `name` is the asset's symbol. `origin` is a comment's words for the file that it was made from.
std::string asset_header(const GameAsset& asset, const std::string& name, const std::string& origin);
std::string asset_source(const GameAsset& asset, const std::string& name, const std::string& origin);

}  // namespace lambent::n64
