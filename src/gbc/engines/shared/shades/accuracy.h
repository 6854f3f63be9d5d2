#pragma once

#include <functional>
#include <span>

#include "gbc/angles.h"
#include "gbc/engines/shared/shades/shaded_views.h"

namespace lambent::gbc {

// What the console makes of a view's rows under a light, worked out on the PC.
using RowPrediction = std::function<std::vector<Planes>(int view, LightAngles light)>;

// The share of lit pixels whose shade differs from floating point, over these views and 32 azimuths.
double wrong_shade(const ShadedViews& shaded, std::span<const int> views, const RowPrediction& predict);
double wrong_shade(const ShadedViews& shaded, const RowPrediction& predict);

}  // namespace lambent::gbc
