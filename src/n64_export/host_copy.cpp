#include "n64_export/host_copy.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <set>

namespace lambent::n64 {

HostCopy::HostCopy(ViewerData data) : bytes_(std::move(data.bytes)), pieces_(std::move(data.pieces)) {
    for (const Piece& piece : pieces_) swap_words(items<std::uint8_t>(piece.address, piece.size), piece.word_size);
}

// As a float, an address would be a negative denormal, and as a count it would be absurd. So it is known by its value.
const Piece* HostCopy::piece_at(std::uint32_t address) const {
    const auto after = std::ranges::upper_bound(pieces_, address, {}, &Piece::address);
    return after != pieces_.begin() && address - after[-1].address < after[-1].size ? &after[-1] : nullptr;
}

std::span<const std::uint8_t> HostCopy::bytes_of(const Piece& piece) const {
    return std::span(bytes_).subspan(piece.address - console::data_address, piece.size);
}

std::vector<const Piece*> HostCopy::reachable_pieces() const {
    std::vector<const Piece*> found{pieces_.data()};
    std::set<const Piece*> known{pieces_.data()};
    for (std::size_t next = 0; next < found.size(); ++next) {
        if (found[next]->word_size != 4) continue;
        const auto bytes = bytes_of(*found[next]);
        for (std::size_t i = 0; i < bytes.size(); i += 4) {
            std::uint32_t word = 0;
            std::memcpy(&word, &bytes[i], 4);
            const Piece* target = piece_at(word);
            if (target && known.insert(target).second) found.push_back(target);
        }
    }
    const auto order = [this](const Piece* piece) {
        return std::pair(std::ranges::max(bytes_of(*piece)) == 0, piece->address);
    };
    std::ranges::sort(found, {}, order);
    return found;
}

LinkedWords HostCopy::reachable_words() const {
    const std::vector<const Piece*> pieces = reachable_pieces();
    std::map<const Piece*, std::size_t> starts;
    std::size_t size = 0;
    for (const Piece* piece : pieces) {
        starts[piece] = size;
        size += (piece->size + 15) / 16 * 16;
    }
    LinkedWords linked{std::vector<std::uint32_t>(size / 4), std::vector<bool>(size / 4)};
    for (const Piece* piece : pieces) {
        Bytes bytes(bytes_of(*piece).begin(), bytes_of(*piece).end());
        swap_words(bytes, piece->word_size);
        const std::size_t first = starts[piece] / 4;
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            linked.words[first + i / 4] |= std::uint32_t{bytes[i]} << (24 - 8 * (i % 4));
        }
        for (std::size_t i = first; piece->word_size == 4 && i < first + bytes.size() / 4; ++i) {
            const Piece* target = piece_at(linked.words[i]);
            if (!target) continue;
            linked.words[i] += starts[target] - target->address;
            linked.is_pointer[i] = true;
        }
    }
    return linked;
}

}  // namespace lambent::n64
