#pragma once

#include <meshoptimizer.h>

#include <vector>

namespace lambent::n64 {

// Merges items with equal bytes, keeping the order in which they first occur. Returns each old item's new index.
template <class Item>
std::vector<unsigned> weld(std::vector<Item>& items) {
    std::vector<unsigned> indices(items.size());
    // The library insists on whole triangles unless it is given indices.
    std::vector<unsigned> order((items.size() + 2) / 3 * 3);
    for (std::size_t i = 0; i < items.size(); ++i) order[i] = static_cast<unsigned>(i);
    const std::size_t count = meshopt_generateVertexRemap(indices.data(), order.data(), order.size(), items.data(),
                                                          items.size(), sizeof(Item));
    meshopt_remapVertexBuffer(items.data(), items.data(), items.size(), sizeof(Item), indices.data());
    items.resize(count);
    return indices;
}

}  // namespace lambent::n64
