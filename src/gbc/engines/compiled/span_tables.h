#pragma once

#include "gbc/engines/compiled/curve_code.h"
#include "gbc/engines/shared/shades/shaded_views.h"

namespace lambent::gbc {

// The tables that turn values into dithered pixels. None depends on where the light is.
class SpanTables {
public:
    // The curves must outlive this.
    SpanTables(const Ramp& ramp, const Curves& of_views, Home home);

    CurveTables curves;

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
