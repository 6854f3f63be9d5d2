#pragma once

#include <cstddef>
#include <span>

#include "formats/claim_lines.h"

namespace console {

// Hands out a frame's memory for what the CPU makes and the RSP reads.
class Scratch {
public:
    explicit Scratch(std::span<std::byte> memory) : memory_(memory) {}

    // Uninitialised and aligned to a line of the cache; or null, if there is no room.
    template <class Item>
    Item* take(std::size_t count) {
        const std::size_t bytes = (count * sizeof(Item) + 15) & ~std::size_t{15};
        if (bytes > memory_.size() - used_) return nullptr;
        void* start = memory_.data() + used_;
        used_ += bytes;
        claim_lines(start, bytes);
        return static_cast<Item*>(start);
    }

    std::size_t used() const { return used_; }

private:
    std::span<std::byte> memory_;
    std::size_t used_ = 0;
};

}  // namespace console
