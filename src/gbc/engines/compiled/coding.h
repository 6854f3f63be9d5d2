#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "gbc/engines/shared/lattice.h"

namespace lambent::gbc {

// Where pixel x lies along a row. A slope is the change in N.L over one unit of this.
constexpr float row_position(int x) { return (static_cast<float>(x) - 3.5F) / 4; }

// Some pixels of a row that are lit together.
struct Piece {
    static constexpr std::int16_t flat = -1;

    std::int16_t entry = 0;
    std::int16_t slope = flat;
    std::uint8_t mask = 0;

    bool operator==(const Piece&) const = default;
};

struct RowCoding {
    enum class Form : std::uint8_t {
        // Each piece looks up a whole row of pixels, by N.L at the row's centre and by its slope.
        spans,
        // Each piece lies within half a row and has one N.L. Dearer to start, but cheaper for each piece.
        runs,
    };

    Form form = Form::spans;
    std::uint8_t count = 0;
    std::array<Piece, 8> pieces{};

    std::span<const Piece> used() const { return {pieces.data(), count}; }
    void add(Piece piece) { pieces[count++] = piece; }
    bool operator==(const RowCoding&) const = default;
};

// The three kinds of entry that the console lights for each picture.
enum Book { centres, slopes, run_entries };
constexpr int books = 3;
constexpr std::array<int, books> book_limits{640, 128, 256};

struct ViewCoding {
    std::array<std::vector<LatticePoint>, books> entries;  // some may be unused
    std::vector<int> glosses;                              // of the run entries
    std::vector<RowCoding> rows;
};

}  // namespace lambent::gbc
