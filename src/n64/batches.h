// Geometry in the console's formats.
#pragma once

#include <span>

#include "formats/model.h"
#include "n64/page.h"

namespace lambent::n64 {

// Triangles that share a texture and a palette, and few enough vertices to be transformed at once.
struct BatchTables {
    console::Batch fields{};
    std::size_t texture = 0;
    std::vector<console::Vertex> vertices;
    std::vector<console::Triangle> triangles;
    std::vector<std::size_t> corners;  // for each vertex, a corner that it came from: 3 * triangle + 0, 1 or 2
};

// Corners become one vertex if they agree, in `tags` too: it is empty, or has a number for each corner.
std::vector<BatchTables> make_batches(std::span<const Triangle> triangles, std::span<const unsigned> tags = {});

}  // namespace lambent::n64
