#pragma once

#include "gbc/compiled/coding.h"
#include "gbc/shades/stage.h"

namespace lambent::gbc {

// The tables that turn values into dithered pixels. They depend on the ramp alone: not on the subject or the light.
class SpanTables {
public:
    explicit SpanTables(const Ramp& ramp);

    // A page for each slope and phase. In it, an even value finds a row's low plane and the next byte its high plane.
    Bytes spans;
    // For a slope's value, its first page in `spans`.
    Bytes page_of_slope;
    int flat_page;
    // A page for each phase. A value finds four pixels: their high plane in the upper half, their low in the lower.
    Bytes nibbles;

    // What the console makes of a view.
    std::vector<Planes> predict(const std::vector<ShadeRow>& rows, const ViewCoding& coding, LightAngles light) const;
};

}  // namespace lambent::gbc
