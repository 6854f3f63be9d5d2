#pragma once

#include "base/artifacts.h"

// The example models, as GLB files.
namespace lambent::example {

Bytes teapot();
Bytes handheld();

}  // namespace lambent::example
