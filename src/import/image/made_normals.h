#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "base/image.h"

namespace lambent {

// What a piece of art is, which says what its edges mean.
enum class ArtKind {
    frame,  // of a sprite, which ends at its edges, or a picture at any scale
    tile,   // it meets other tiles, and its normals depend on nothing but its own pixels
};

struct MadeNormalMap {
    std::filesystem::path art;
    Image normals;
};

// A normal map for art that has none, with green up and the art's size and alpha. Each piece is treated alone: its
// silhouette and the regions that its outlines enclose are rounded, and its drawn detail is embossed. `strength` scales
// the slopes.
Image make_normals(const Image& art, std::span<const Rect> pieces, ArtKind kind, float strength);

// An image of one size cut into pieces of another, row by row. Those at the right and the bottom may be smaller.
std::vector<Rect> grid_pieces(glm::ivec2 whole, glm::ivec2 size);

}  // namespace lambent
