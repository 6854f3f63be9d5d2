#pragma once

#include "gbc/engine.h"
#include "gbc/engines/shared/shades/accuracy.h"

namespace lambent::gbc {

// What a four-shade engine makes of a ShadedViews, which must outlive it.
struct ShadeEngine {
    EngineCode code;
    RowPrediction predict;
    double wrong_shade = 0;
};

}  // namespace lambent::gbc
