#pragma once

#include <algorithm>
#include <span>

#include "base/artifacts.h"
#include "formats/memory_map.h"
#include "shading/lambent_shade.h"

namespace lambent::n64 {

// Converts items between the host's byte order and the console's, either way. Their members are all `word_size` wide.
void swap_words(std::span<std::uint8_t> bytes, std::size_t word_size);

template <class Item>
std::vector<Item> from_console(Bytes bytes, std::size_t word_size = 4) {
    swap_words(bytes, word_size);
    std::vector<Item> items(bytes.size() / sizeof(Item));
    std::copy_n(bytes.data(), items.size() * sizeof(Item), reinterpret_cast<std::uint8_t*>(items.data()));
    return items;
}

// Builds the bytes that a console program finds at an address.
class MemoryImage {
public:
    explicit MemoryImage(std::uint32_t start = console::data_address) : start_(start) {}

    // Appends items whose members are all `word_size` wide, and returns their address.
    template <class Item>
    std::uint32_t add(const std::vector<Item>& items, std::size_t word_size = 4) {
        const std::uint32_t address = reserve(items.size() * sizeof(Item));
        put(address, items.data(), items.size() * sizeof(Item), word_size);
        return address;
    }
    std::uint32_t add(const std::vector<lambent_block>& blocks);
    // For items of 32-bit words, of which these members hold addresses in this image, or 0.
    template <class Item>
    std::uint32_t add(const std::vector<Item>& items, std::initializer_list<std::uint32_t Item::*> pointers) {
        const std::uint32_t address = add(items);
        for (const Item& item : items) {
            for (const auto member : pointers) {
                const auto offset =
                    reinterpret_cast<const char*>(&(item.*member)) - reinterpret_cast<const char*>(items.data());
                if (item.*member != 0) pointers_.push_back(address + offset);
            }
        }
        return address;
    }

    // Sets aside zeros, aligned to a line of the cache.
    std::uint32_t reserve(std::size_t size);
    void put(std::uint32_t address, const void* items, std::size_t size, std::size_t word_size = 4);

    std::uint32_t end() const { return start_ + bytes_.size(); }
    const Bytes& bytes() const { return bytes_; }
    // Where the addresses lie, for a linker that moves the image.
    const std::vector<std::uint32_t>& pointers() const { return pointers_; }

private:
    std::uint32_t start_;
    Bytes bytes_;
    std::vector<std::uint32_t> pointers_;
};

}  // namespace lambent::n64
