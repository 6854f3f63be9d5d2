#include "gbc/hosts/layout.h"

#include <algorithm>
#include <map>

namespace lambent::gbc {
namespace {

constexpr int map_size = screen_rows * map_columns;

int band_of(int row, Swap swap) { return swap == Swap::flip ? row / band_rows : 0; }

ViewLayout lay_out_view(const std::vector<CellUse>& uses, Swap swap) {
    ViewLayout layout{.map = Bytes(map_size), .attributes = Bytes(map_size)};
    const auto tile_number = [](int band, int slot) { return band == 2 ? 128 + slot : slot; };
    for (int i = 0; i < map_size; ++i) {
        const int band = band_of(i / map_columns, swap);
        layout.map[i] = tile_number(band, blank_slot);
        layout.attributes[i] = band == 1 ? attribute_bank : 0;
    }
    std::array<std::map<int, int>, bands> slots;
    for (const CellUse& use : uses) {
        const int band = band_of(use.cell.row, swap);
        const auto [slot, added] = slots[band].try_emplace(use.tile, layout.tiles[band].size());
        if (added) layout.tiles[band].push_back(use.tile);
        const int i = use.cell.row * map_columns + use.cell.column;
        layout.map[i] = tile_number(band, slot->second);
        layout.attributes[i] |= use.palette | use.flipped * attribute_flip_x;
    }
    for (const CellUse& use : uses) {
        const int band = band_of(use.cell.row, swap);
        int tile = slots[band][use.tile];
        for (int above = 0; above < band; ++above) tile += static_cast<int>(layout.tiles[above].size());
        layout.cells(use.cell.column, use.cell.row) = {tile, use.palette, use.flipped};
    }
    return layout;
}

const Bytes& plane_of(const ViewLayout& view, Target target) {
    return target == Target::map ? view.map : view.attributes;
}

}  // namespace

int ViewLayout::tile_count() const { return static_cast<int>(tiles[0].size() + tiles[1].size() + tiles[2].size()); }

Layout::Layout(std::span<const std::vector<CellUse>> views, std::optional<int> vblank_blocks) : swap_(Swap::in_place) {
    arrange(views);
    int blocks = most_tiles();
    for (const Transfer& transfer : varying_) blocks += transfer.blocks;
    if (vblank_blocks && (blocks > *vblank_blocks || most_tiles() > band_tiles)) {
        swap_ = Swap::flip;
        arrange(views);
    }
}

void Layout::arrange(std::span<const std::vector<CellUse>> views) {
    views_.clear();
    varying_.clear();
    for (const auto& uses : views) views_.push_back(lay_out_view(uses, swap_));
    for (const Target target : {Target::map, Target::attributes}) {
        int first = map_size;
        int last = -1;
        for (const ViewLayout& view : views_) {
            for (int i = 0; i < map_size; ++i) {
                if (plane_of(view, target)[i] == plane_of(views_[0], target)[i]) continue;
                first = std::min(first, i);
                last = std::max(last, i);
            }
        }
        if (last >= 0) varying_.push_back({target, first / block_size, last / block_size - first / block_size + 1});
    }
}

int Layout::most_tiles() const { return std::ranges::max(views_, {}, &ViewLayout::tile_count).tile_count(); }

std::vector<Transfer> Layout::map_transfers(int view) const {
    std::vector<Transfer> transfers = varying_;
    for (Transfer& transfer : transfers) {
        const auto start = plane_of(views_[view], transfer.target).begin() + transfer.first_block * block_size;
        transfer.data.assign(start, start + transfer.blocks * block_size);
    }
    return transfers;
}

}  // namespace lambent::gbc
