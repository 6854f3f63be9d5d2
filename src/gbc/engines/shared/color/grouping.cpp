#include "gbc/engines/shared/color/grouping.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace lambent::gbc {
namespace {

// Tiles that share a palette, summed up in one or more slices from top to bottom.
struct TileGroup {
    std::vector<Subpalette> slices;
    std::vector<int> tiles;
    bool has_empty_cells = false;
    int family = 0;
};

TileGroup group_of(const ColorTile& tile, int index, std::span<const int> slice_ends, bool always_background) {
    TileGroup group{.tiles = {index}, .family = tile.family};
    int first = 0;
    for (const int end : slice_ends)
        group.slices.push_back(own_palette(tile, std::exchange(first, end), end, always_background));
    return group;
}

float loss_of_joining(const TileGroup& a, const TileGroup& b) {
    if (a.family != b.family) return std::numeric_limits<float>::infinity();
    float loss = 0;
    for (std::size_t i = 0; i < a.slices.size(); ++i) join(a.slices[i], b.slices[i], loss);
    return loss;
}

void absorb(TileGroup& group, TileGroup& other) {
    float loss = 0;
    for (std::size_t i = 0; i < group.slices.size(); ++i)
        group.slices[i] = join(group.slices[i], other.slices[i], loss);
    group.tiles.insert(group.tiles.end(), other.tiles.begin(), other.tiles.end());
    group.has_empty_cells |= other.has_empty_cells;
    other.slices.clear();
}

// Each group remembers its best partner, so a join asks again only for those that it concerns.
void join_down_to(int count, std::vector<TileGroup>& groups) {
    const int size = static_cast<int>(groups.size());
    constexpr float never = std::numeric_limits<float>::infinity();
    Grid<float> losses(size, size, never);
    for (int a = 0; a < size && size > count; ++a) {
        for (int b = 0; b < a; ++b) losses(a, b) = losses(b, a) = loss_of_joining(groups[a], groups[b]);
    }
    std::vector<int> partners(size);
    const auto find_partner = [&](int a) {
        partners[a] = static_cast<int>(std::min_element(&losses(0, a), &losses(0, a) + size) - &losses(0, a));
    };
    for (int a = 0; a < size; ++a) find_partner(a);
    for (int left = size; left > count; --left) {
        int kept = 0;
        for (int a = 1; a < size; ++a) kept = losses(partners[a], a) < losses(partners[kept], kept) ? a : kept;
        const int gone = partners[kept];
        absorb(groups[kept], groups[gone]);
        for (int other = 0; other < size; ++other) {
            losses(other, gone) = losses(gone, other) = never;
            if (other == kept || groups[other].slices.empty()) continue;
            losses(other, kept) = losses(kept, other) = loss_of_joining(groups[kept], groups[other]);
        }
        for (int a = 0; a < size; ++a) {
            if (a == kept || partners[a] == kept || partners[a] == gone) find_partner(a);
            if (losses(kept, a) < losses(partners[a], a)) partners[a] = kept;
        }
    }
    std::erase_if(groups, [](const TileGroup& group) { return group.slices.empty(); });
}

// Strips reach across rows of tiles, so each group takes the palette whose colours from the row above suit it best.
std::vector<int> number_groups(const std::vector<TileGroup>& groups, std::span<const Subpalette> above) {
    const int count = static_cast<int>(above.size());
    std::array<int, palette_count> palettes{};
    std::iota(palettes.begin(), palettes.end(), 0);
    std::array<std::array<float, palette_count>, palette_count> losses{};
    // Empty cells show palette 0.
    constexpr float forbidden = 1e6F;
    for (std::size_t g = 0; g < groups.size(); ++g) {
        for (int palette = 0; palette < count; ++palette) {
            join(above[palette], groups[g].slices[0], losses[g][palette]);
            if (groups[g].has_empty_cells && palette != 0) losses[g][palette] = forbidden;
        }
    }
    for (int pass = 0; pass < 4; ++pass) {
        for (int a = 0; a < count; ++a) {
            for (int b = 0; b < a; ++b) {
                const float now = losses[a][palettes[a]] + losses[b][palettes[b]];
                if (losses[a][palettes[b]] + losses[b][palettes[a]] < now) std::swap(palettes[a], palettes[b]);
            }
        }
    }
    return {palettes.begin(), palettes.end()};
}

}  // namespace

Subpalette own_palette(const ColorTile& tile, int first_line, int end_line, bool always_background) {
    Subpalette own{.background = always_background};
    std::array<const Feature*, 64> pixels{};
    std::size_t count = 0;
    for (int y = first_line; y < end_line; ++y) {
        own.background |= tile.shows_background(y);
        tile.for_each_in_row(y, [&](const Feature& feature) { pixels[count++] = &feature; });
    }
    own.fit(std::span(pixels).first(count), 2);
    return own;
}

std::vector<int> group_tiles(std::span<const ColorTile> tiles, const Strips& strips, bool has_empty_cells,
                             bool always_background) {
    // Palettes that change last about three lines, so tiles are compared in slices of about that height.
    const std::vector<int> slice_ends = strips.change() ? std::vector{3, 5, 8} : std::vector{8};
    std::vector<int> palettes(tiles.size());
    std::array<Subpalette, palette_count> above{};
    for (std::size_t first = 0, end = 0; first < tiles.size(); first = end) {
        std::vector<TileGroup> groups;
        for (; end < tiles.size() && (!strips.change() || tiles[end].cell.row == tiles[first].cell.row); ++end) {
            groups.push_back(group_of(tiles[end], static_cast<int>(end), slice_ends, always_background));
        }
        if (strips.change() ? groups.size() < screen_columns : has_empty_cells) {
            groups.push_back({std::vector(slice_ends.size(), Subpalette{.background = true}), {}, true});
        }
        join_down_to(strips.palettes(), groups);
        const std::vector<int> numbers = number_groups(groups, std::span(above).first(strips.palettes()));
        above = {};
        for (std::size_t g = 0; g < groups.size(); ++g) {
            for (const int tile : groups[g].tiles) palettes[tile] = numbers[g];
            above[numbers[g]] = groups[g].slices.back();
        }
    }
    return palettes;
}

}  // namespace lambent::gbc
