// Geometry and texels in the viewer's formats.
#pragma once

#include <span>

#include "n64/page.h"
#include "n64/memory_image.h"
#include "formats/model.h"

namespace lambent::n64 {

struct StoredBatch {
    console::Batch batch;
    std::vector<std::size_t> corners;  // for each vertex, a corner that it came from: 3 * triangle + 0, 1 or 2
};

// Stores the triangles as batches that are otherwise like `pattern`. Corners become one vertex if they agree, in
// `tags` too: it is empty, or has a number for each corner.
std::vector<StoredBatch> store_batches(std::span<const Triangle> triangles, std::span<const unsigned> tags,
                                       const console::Batch& pattern, MemoryImage& image);

console::Address store_indices(const Grid<std::uint8_t>& indices, int index_bits, MemoryImage& image);

}  // namespace lambent::n64
