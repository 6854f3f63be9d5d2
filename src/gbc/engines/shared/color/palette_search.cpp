#include "gbc/engines/shared/color/palette_search.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace lambent::gbc {
namespace {

// Of a tile in a palette that cannot show it.
constexpr float unfit = 1e6F;

class PaletteSearch {
public:
    PaletteSearch(std::span<const Subpalette> tiles, std::vector<Subpalette> start, bool has_empty_cells)
        : palettes(std::move(start)),
          chosen(tiles.size()),
          tiles_(tiles),
          has_empty_cells_(has_empty_cells),
          costs_(tiles.size()) {
        for (int palette = 0; palette < std::ssize(palettes); ++palette) measure(palette);
        settle(all_palettes, 2);
    }

    // Gives a palette to one tile, and lets the others follow.
    void relocate(int palette, std::size_t tile) {
        palettes[palette] = tiles_[tile];
        measure(palette);
        settle(1U << palette, 3);
    }

    float error() const {
        float sum = 0;
        for (std::size_t t = 0; t < chosen.size(); ++t) sum += costs_[t][chosen[t]];
        return sum;
    }

    // What its tiles would lose in their next best palettes.
    float worth(int palette) const {
        float sum = 0;
        for (std::size_t t = 0; t < chosen.size(); ++t) {
            if (chosen[t] != palette) continue;
            float next_best = unfit;
            for (int other = 0; other < std::ssize(palettes); ++other)
                next_best = other == palette ? next_best : std::min(next_best, costs_[t][other]);
            sum += next_best - costs_[t][palette];
        }
        return sum;
    }

    // Each tile has a part of the range 0 to 1, in proportion to its error.
    std::size_t tile_at(float share) const {
        float left = share * error();
        std::size_t t = 0;
        while (t + 1 < chosen.size() && (left -= costs_[t][chosen[t]]) > 0) ++t;
        return t;
    }

    std::vector<Subpalette> palettes;
    std::vector<int> chosen;

private:
    static constexpr unsigned all_palettes = ~0U;

    void measure(int palette) {
        const CentreFinder finder(palettes[palette]);
        for (std::size_t t = 0; t < tiles_.size(); ++t) {
            const Subpalette& tile = tiles_[t];
            float cost = palettes[palette].count == 0 || (tile.background && !palettes[palette].background) ? unfit : 0;
            for (int i = 0, count = cost == 0 ? tile.count : 0; i < count; ++i)
                cost += tile.weights[i] * finder.least_distance(tile.centres[i]);
            costs_[t][palette] = cost;
        }
    }

    void refit(int palette) {
        std::vector<const Feature*> points;
        std::vector<float> weights;
        points.reserve(tiles_.size() * palette_colors);
        weights.reserve(points.capacity());
        palettes[palette].background = palette == 0 && has_empty_cells_;
        for (std::size_t t = 0; t < tiles_.size(); ++t) {
            if (chosen[t] != palette) continue;
            palettes[palette].background |= tiles_[t].background;
            for (int i = 0; i < tiles_[t].count; ++i) {
                points.push_back(&tiles_[t].centres[i]);
                weights.push_back(tiles_[t].weights[i]);
            }
        }
        palettes[palette].fit(points, 1, weights);
    }

    // Only the palettes that gain or lose a tile are fitted again.
    void settle(unsigned changed, int rounds) {
        for (int round = 0; round < rounds; ++round) {
            for (std::size_t t = 0; t < tiles_.size(); ++t) {
                const auto costs = std::span(costs_[t]).first(palettes.size());
                const int best = static_cast<int>(std::ranges::min_element(costs) - costs.begin());
                if (best != chosen[t]) changed |= 1U << best | 1U << std::exchange(chosen[t], best);
            }
            for (int palette = 0; palette < std::ssize(palettes); ++palette) {
                if (!(changed >> palette & 1)) continue;
                refit(palette);
                measure(palette);
            }
            changed = 0;
        }
    }

    std::span<const Subpalette> tiles_;
    bool has_empty_cells_;
    std::vector<std::array<float, palette_count>> costs_;  // by tile
};

}  // namespace

// A few palettes for a whole picture have many local minima.
// Each trial moves one of little worth to a badly served tile.
std::vector<int> search_palettes(std::span<const Subpalette> tiles, std::vector<Subpalette>& palettes,
                                 bool has_empty_cells, int trials) {
    PaletteSearch best(tiles, palettes, has_empty_cells);
    const int first = has_empty_cells ? 1 : 0, movable = static_cast<int>(palettes.size()) - first;
    std::minstd_rand random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): builds are repeatable
    for (int trial = 0; trial < trials && movable > 0 && best.error() > 0; ++trial) {
        const int one = first + trial % movable, other = first + static_cast<int>(random() % movable);
        PaletteSearch tried = best;
        tried.relocate(best.worth(one) <= best.worth(other) ? one : other,
                       best.tile_at(static_cast<float>(random() % 4096 + 1) / 4097));
        if (tried.error() < best.error()) best = std::move(tried);
    }
    palettes = best.palettes;
    return best.chosen;
}

}  // namespace lambent::gbc
