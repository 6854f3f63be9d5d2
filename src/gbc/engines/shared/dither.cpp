#include "gbc/engines/shared/dither.h"

namespace lambent::gbc {
namespace {

// Each pixel's rank among the pattern's thresholds.
std::vector<std::array<int, 4>> dither_ranks(Dither kind) {
    switch (kind) {
        case Dither::ordered: return {{0, 2, 0, 2}, {3, 1, 3, 1}};
        case Dither::noise: return {{0, 11, 6, 13}, {9, 2, 15, 4}, {14, 7, 1, 8}, {5, 12, 10, 3}};
        default: return {{0, 0, 0, 0}};
    }
}

}  // namespace

DitherPattern::DitherPattern(Dither kind) : kind_(kind) {
    const float levels = kind == Dither::noise ? 16 : kind == Dither::ordered ? 4 : 1;
    for (const auto& ranks : dither_ranks(kind)) {
        auto& line = thresholds_.emplace_back();
        for (int x = 0; x < 4; ++x) line[x] = (static_cast<float>(ranks[x]) + 0.5F) / levels;
    }
}

int DitherPattern::phase(int column, int y) const {
    if (kind_ != Dither::noise) return y % phases();
    unsigned hash = static_cast<unsigned>(y * 32 + column) * 0x9E3779B1U;
    hash = (hash ^ hash >> 15) * 0x85EBCA6BU;
    return static_cast<int>(hash >> 30);
}

}  // namespace lambent::gbc
