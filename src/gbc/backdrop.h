#pragma once

#include <span>

#include "base/color.h"
#include "base/surface.h"
#include "gbc/placement.h"

// Art that is not lit, but shares tiles with what is. These turn it into unlit texels.
namespace lambent::gbc {

// The whole screen, with the subject in its middle. The art starts at its top left corner, and repeats.
Subject on_backdrop(const Subject& subject, const Picture& art);

// Only the cells that each view touches, for a subject whose top left corner is at this cell of the art.
Subject with_backdrop_in_edges(const Subject& subject, const Picture& art, Cell corner);

// Pixels of these colours keep them in any light. Throws an Error if the subject lacks one.
void lock_colors(Subject& subject, std::span<const Rgb8> colors);

}  // namespace lambent::gbc
