// Ray-traces what the viewer should show: the full model, lit at each pixel in floating point.
#pragma once

#include "n64/compile.h"

namespace lambent::n64 {

struct Reference {
    Picture picture;
    Grid<std::uint8_t> covered;  // 1 where the model shows
    bool has_sky = false;
};

Reference trace_reference(const Compiled& compiled, const console::Pose& pose);

// Uncovers the pixels at the edge of the model.
Reference without_outline(Reference reference);

// Squared errors in sRGB, from 0 to 1, over the pixels that the model covers: in either picture, or against a sky, in
// the expected one.
struct PictureError {
    double color = 0, brightness = 0, pixels = 0;

    void add(const Reference& expected, const Picture& actual);
    double psnr() const;
};

// Expected, actual and their difference, side by side.
Picture comparison(const Picture& expected, const Picture& actual);

}  // namespace lambent::n64
