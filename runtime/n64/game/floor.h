// Finds what an object stands on.
#pragma once

#include <optional>

#include "formats/model.h"

namespace console {

// A point of a scene's triangle.
struct FloorPoint {
    std::uint32_t batch;
    std::uint8_t corners[3];
    float weights[3];
};

// The nearest surface below a place that faces upwards.
std::optional<FloorPoint> floor_below(const Header& header, Vector place);

}  // namespace console
