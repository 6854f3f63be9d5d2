#pragma once

#include "n64/asset.h"

namespace lambent::n64 {

// Every file of an export, by name within its folder. Those that start with "lambent" are the same for every model, and
// the others start with `symbol`. `input_name` may be any text. Adds its use and its RAM to `report`.
Artifacts libdragon_files(const Asset& asset, const std::string& symbol, const std::string& input_name, Report& report);

}  // namespace lambent::n64
