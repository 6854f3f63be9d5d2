// The ROM writer: an asset becomes the viewer's data.
#pragma once

#include "base/artifacts.h"
#include "n64/asset.h"

namespace lambent::n64 {

// The viewer with its data, ready for rom.h. Adds the RAM that it needs to `report`, and throws an Error that names the
// flags to lower if the console's is too small.
Bytes viewer_program(const Asset& asset, Report& report);

}  // namespace lambent::n64
