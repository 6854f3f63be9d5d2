#include "gbc/hosts/viewer/text.h"

#include <array>

#include "gbc/hardware.h"

namespace lambent::gbc {
namespace {

// Three pixels by five: an octal digit for each row, from the top.
constexpr std::string_view glyph_names = "ABCDEGHIKLMNOPRSTUVWY+<>^v";
constexpr std::array<int, glyph_names.size()> glyphs{
    025755, 065656, 034443, 065556, 074647, 034553, 055755, 072227, 055655, 044447, 057755, 065555, 025552,
    065644, 065655, 034216, 072222, 055557, 055552, 055775, 055222, 002720, 013731, 046764, 027222, 022272};

}  // namespace

Bytes text_tiles(std::string_view text) {
    Bytes tiles((text.size() + 1) / 2 * block_size);
    for (std::size_t i = 0; i < tiles.size(); i += 2) tiles[i] = 0xFF;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == ' ') continue;
        const int glyph = glyphs.at(glyph_names.find(text[i]));
        for (int row = 0; row < 5; ++row) {
            tiles[i / 2 * block_size + 2 * (row + 2) + 1] |= (glyph >> 3 * (4 - row) & 7) << (i % 2 ? 0 : 4);
        }
    }
    return tiles;
}

}  // namespace lambent::gbc
