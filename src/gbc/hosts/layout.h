#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "base/artifacts.h"
#include "gbc/placement.h"
#include "sm83/value.h"

namespace lambent::gbc {

// How a whole picture replaces the last one.
enum class Swap {
    in_place,  // it is small enough to be copied within one VBlank
    flip,      // it goes to a second set of tiles and a second map, a few blocks in each HBlank
};

// A flipped screen keeps each third's tiles in 128 slots of their own, so that the map's bank bits never change.
constexpr int bands = 3;
constexpr int band_rows = screen_rows / bands;
constexpr int band_tiles = band_rows * screen_columns;
constexpr int blank_slot = 127;

// The first three are the bands' tiles.
enum class Target { band0, band1, band2, map, attributes };

// Blocks on their way to the hidden picture's part of VRAM.
struct Transfer {
    Target target = Target::band0;
    int first_block = 0;
    int blocks = 0;
    sm83::Value source;  // in RAM, unless there is data
    Bytes data;          // to be kept in ROM
};

// A cell's tile, by a number that is equal for tiles that are always equal.
struct CellUse {
    Cell cell;
    int tile = 0;
    int palette = 0;
    bool flipped = false;  // left to right
};

struct Shown {
    int tile = -1;  // counted through the slots of all bands; -1 for the blank one
    int palette = 0;
    bool flipped = false;
    bool operator==(const Shown&) const = default;
};

// Where one view's tiles are.
struct ViewLayout {
    Grid<Shown> cells{screen_columns, screen_rows};
    std::array<std::vector<int>, bands> tiles;  // by slot
    Bytes map;
    Bytes attributes;  // without the bank bit of band 2, which differs between the two pictures

    int tile_count() const;
};

class Layout {
public:
    // Slots are given in the order of each view's uses. Empty cells show a blank tile in palette 0.
    // Pictures of up to `vblank_blocks` are swapped in place. Without that limit, all tiles are in band 0.
    Layout(std::span<const std::vector<CellUse>> views, std::optional<int> vblank_blocks);

    Swap swap() const { return swap_; }
    const ViewLayout& view(int index) const { return views_[index]; }
    int views() const { return static_cast<int>(views_.size()); }
    int most_tiles() const;
    Shown look_up(int view, Cell cell) const { return views_[view].cells(cell.column, cell.row); }

    // The parts of a view's map and attributes that are not the same in all views.
    std::vector<Transfer> map_transfers(int view) const;

private:
    void arrange(std::span<const std::vector<CellUse>> views);

    Swap swap_;
    std::vector<ViewLayout> views_;
    std::vector<Transfer> varying_;
};

}  // namespace lambent::gbc
