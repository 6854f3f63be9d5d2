#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "cluster/lit_space.h"
#include "formats/model.h"
#include "n64/object/charts.h"

namespace lambent::n64 {

// A bit for each texel of a page, with column 0 in the lowest.
using TexelMask = std::array<std::uint64_t, console::page_height>;

// Every texel that bilinear filtering reads while the chart is drawn.
TexelMask texels_read(const Chart& chart);

// Charts of one finish, in place on a page. No two of them read the same texel, so none bleeds into another.
struct PageLayout {
    int finish = 0;
    std::vector<Chart> charts;
};

// Lays the low-poly mesh out on at most `page_count` pages, as densely as they allow, with charts that look alike
// together. `appearances` has a feature for each face. Returns no pages if even the lowest density does not fit.
std::vector<PageLayout> lay_out(const LowPoly& low_poly, std::span<const LitSpace::Feature> appearances,
                                int page_count);

// The density that lay_out will come near.
float likely_density(const LowPoly& low_poly, int page_count);

}  // namespace lambent::n64
