#pragma once

#include "n64/scenery/scenery.h"
#include "n64/rom/viewer_data.h"

namespace lambent::n64 {

// Throws an Error that names the flags to lower if the console's RAM is too small.
ViewerData lay_out_viewer_data(const Scenery& scenery, const Presentation& presentation);

}  // namespace lambent::n64
