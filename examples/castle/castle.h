#pragma once

#include "base/artifacts.h"

namespace lambent::example {

// A GLB file: arcades and round towers in repeating brick, on a paved island, with four coloured lamps.
Bytes castle();
// A GLB file: a skinned man with a lantern, and the animations Walk and Stand. The bone "flame" is in the lantern.
Bytes watchman();

}  // namespace lambent::example
