#pragma once

#include "project/light_options.h"

namespace lambent::n64::test {

// The mean step in brightness, from 0 to 1, across the borders between groups on tiled_cylinder, in MAME. At each
// border the pixels on either side are averaged over the height, and the slope that the ray tracer shows is taken off.
double mean_border_step(Look look, int groups, int views);

}  // namespace lambent::n64::test
