#pragma once

#include "base/artifacts.h"

namespace lambent::example {

// A GLB file: arcades and round towers in repeating brick, on a paved island, with four coloured lamps.
Bytes castle();

}  // namespace lambent::example
