#pragma once

#include "base/surface.h"

namespace lambent {

// What the albedo of a dark subject must be multiplied by to be seen on a small, dim screen. It is 1 for any other.
float natural_exposure(const Subject& subject);

// Multiplies the albedo of the lit parts. A colour that would pass white stops there, and keeps its hue.
void expose(Subject& subject, float exposure);

}  // namespace lambent
