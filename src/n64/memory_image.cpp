#include "n64/memory_image.h"

#include <algorithm>
#include <bit>

namespace lambent::n64 {

void swap_words(std::span<std::uint8_t> bytes, std::size_t word_size) {
    if constexpr (std::endian::native == std::endian::big) return;
    for (std::size_t i = 0; i < bytes.size(); i += word_size) std::ranges::reverse(bytes.subspan(i, word_size));
}

std::uint32_t MemoryImage::add(const std::vector<lambent_block>& blocks) {
    const std::uint32_t address = add(blocks, 1);
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        put(address + i * sizeof(lambent_block), blocks[i].normal, sizeof(blocks[i].normal));
    }
    return address;
}

std::uint32_t MemoryImage::reserve(std::size_t size) {
    const std::uint32_t address = end();
    bytes_.resize(bytes_.size() + (size + 15) / 16 * 16);
    return address;
}

void MemoryImage::put(std::uint32_t address, const void* items, std::size_t size, std::size_t word_size) {
    const auto place = std::span(bytes_).subspan(address - start_, size);
    std::copy_n(static_cast<const std::uint8_t*>(items), size, place.begin());
    swap_words(place, word_size);
}

}  // namespace lambent::n64
