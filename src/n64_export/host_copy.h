#pragma once

#include <span>

#include "n64/viewer_data.h"

namespace lambent::n64 {

// An array of 32-bit words for the console, some of which point into it.
struct LinkedWords {
    std::vector<std::uint32_t> words;
    std::vector<bool> is_pointer;  // such a word counts bytes from the first
};

// The viewer's data in the host's byte order, to read and change through the viewer's own structs.
class HostCopy {
public:
    explicit HostCopy(ViewerData data);

    template <class Item>
    std::span<Item> items(console::Address address, std::size_t count) {
        return {reinterpret_cast<Item*>(origin() + address), count};
    }
    template <class Item>
    Item& item(console::Address address, std::size_t index = 0) {
        return items<Item>(address, index + 1).back();
    }
    console::Header& header() { return item<console::Header>(console::data_address); }
    // What turns a console's address into the host's.
    std::uintptr_t origin() { return reinterpret_cast<std::uintptr_t>(bytes_.data()) - console::data_address; }

    // The header, and the arrays that its addresses lead to. Those that hold only zeros come last.
    LinkedWords reachable_words() const;

private:
    const Piece* piece_at(std::uint32_t address) const;
    std::span<const std::uint8_t> bytes_of(const Piece& piece) const;
    std::vector<const Piece*> reachable_pieces() const;

    Bytes bytes_;
    std::vector<Piece> pieces_;
};

}  // namespace lambent::n64
