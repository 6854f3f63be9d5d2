#pragma once

#include <span>
#include <vector>

#include "base/image.h"

namespace lambent {

// What a piece of art is, which says what its edges mean.
enum class ArtKind {
    sprite,   // it ends at its edges
    picture,  // it is a window on more, drawn at any scale
    tile,     // it meets other tiles, and its normals depend on nothing but its own pixels
};

// A normal map for art that has none, with green up and the art's size. Each piece is treated alone: its silhouette and
// the regions that its outlines enclose are rounded, and its drawn detail is embossed. `strength` scales the slopes.
Image make_normals(const Image& art, std::span<const Rect> pieces, ArtKind kind, float strength);

// The image cut into pieces of this size, row by row. Those at the right and the bottom may be smaller.
std::vector<Rect> grid_pieces(const Image& image, glm::ivec2 size);

}  // namespace lambent
