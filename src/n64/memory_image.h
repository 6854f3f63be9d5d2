#pragma once

#include <cstring>
#include <span>

#include "base/artifacts.h"
#include "shading/lambent_shade.h"
#include "formats/memory_map.h"

namespace lambent::n64 {

// Converts items between the host's byte order and the console's, either way. Their members are all `word_size` wide.
void swap_words(std::span<std::uint8_t> bytes, std::size_t word_size);

// An array in a MemoryImage.
struct Piece {
    std::uint32_t address = 0;
    std::uint32_t size = 0;
    std::uint32_t word_size = 4;
};

// Builds the bytes that a console program finds at data_address.
class MemoryImage {
public:
    // Appends items whose members are all `word_size` wide, and returns their address.
    template <class Item>
    std::uint32_t add(const std::vector<Item>& items, std::size_t word_size = 4) {
        const std::uint32_t address = reserve(items.size() * sizeof(Item), word_size);
        put(address, items.data(), items.size() * sizeof(Item), word_size);
        return address;
    }
    std::uint32_t add(const std::vector<lambent_block>& blocks);

    // Sets aside zeros, aligned to a line of the cache.
    std::uint32_t reserve(std::size_t size, std::size_t word_size = 4);
    void put(std::uint32_t address, const void* items, std::size_t size, std::size_t word_size = 4);

    std::uint32_t end() const { return console::data_address + bytes_.size(); }
    const Bytes& bytes() const { return bytes_; }
    const std::vector<Piece>& pieces() const { return pieces_; }

private:
    Bytes bytes_;
    std::vector<Piece> pieces_;
};

}  // namespace lambent::n64
