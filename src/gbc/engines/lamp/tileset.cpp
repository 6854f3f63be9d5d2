#include "gbc/engines/lamp/tileset.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <map>
#include <numeric>
#include <set>

#include "base/color.h"
#include "base/error.h"
#include "gbc/engines/lamp/pool.h"

namespace lambent::gbc::lamp {
namespace {

// A byte cannot hold a normal's 0, so a mirror image is this far off.
constexpr float mirror_tolerance = 0.025F;
// Normals this close light alike.
constexpr float smooth_normal_gap = 0.12F;
// Rings cost about twice the cycles of a tile without them.
constexpr float least_smooth_share = 0.85F;
// But a tile that is mostly a bright floor would stand out as a block among that floor's rings.
constexpr float least_ground_share = 0.8F, least_ground_luminance = 0.15F;
// Plain tiles are the ones that fill a room, so their colours count for more. Those that no room uses count for less.
constexpr float plain_weight = 40, unused_weight = 0.05F;

using Texels = std::array<Texel, tile_pixels>;

Texels flipped(const Surface& tile, int flips) {
    Texels texels;
    for (int i = 0; i < tile_pixels; ++i) {
        texels[i] = tile.cells[i ^ (flips & mirror_x ? 7 : 0) ^ (flips & mirror_y ? 56 : 0)];
        texels[i].normal *= glm::vec3(flips & mirror_x ? -1 : 1, flips & mirror_y ? -1 : 1, 1);
    }
    return texels;
}

std::vector<float> colors_of(const Texels& texels) {
    std::vector<float> colors;
    for (const Texel& texel : texels)
        colors.insert(colors.end(),
                      {texel.albedo.r, texel.albedo.g, texel.albedo.b, static_cast<float>(texel.material)});
    return colors;
}

bool has_same_relief(const Texels& first, const Texels& second) {
    return std::ranges::equal(first, second, [](const Texel& a, const Texel& b) {
        return glm::distance(a.normal, b.normal) < mirror_tolerance;
    });
}

void judge_plainness(Tileset::Tile& tile, std::span<const glm::vec3> grounds) {
    int smooth = 0;
    for (int i = 0; i < tile_pixels; ++i) {
        const auto is_like = [&](int other) {
            return tile.texels[i].albedo == tile.texels[other].albedo &&
                   glm::distance(tile.texels[i].normal, tile.texels[other].normal) < smooth_normal_gap;
        };
        const bool across = (i % 8 > 0 && is_like(i - 1)) || (i % 8 < 7 && is_like(i + 1));
        const bool down = (i >= 8 && is_like(i - 8)) || (i < 56 && is_like(i + 8));
        smooth += tile.is_smooth[i] = across && down;
    }
    const float share = static_cast<float>(smooth) / tile_pixels;
    tile.shows_rings = share >= least_smooth_share || std::ranges::any_of(grounds, [&](glm::vec3 ground) {
                           return static_cast<float>(std::ranges::count(tile.texels, ground, &Texel::albedo)) >=
                                  least_ground_share * tile_pixels;
                       });
    tile.weight *= (tile.is_used ? 1 : unused_weight) * (1 + share + (smooth == tile_pixels ? plain_weight : 0));
}

[[noreturn]] void refuse_tile_count(const TileMap& map, const Tileset& tileset) {
    struct Use {
        int count = 0;
        std::string first;
    };
    std::vector<Use> uses(tileset.tiles.size());
    for (const TileMap::Room& room : map.rooms) {
        for (int i = 0; i < std::ssize(room.tiles.cells); ++i) {
            Use& use = uses[tileset.placed[room.tiles.cells[i]].tile];
            if (use.count++ == 0)
                use.first = fmt::format("{},{} in {}", i % room.tiles.width * 8, i / room.tiles.width * 8, room.name);
        }
    }
    const auto unused = std::erase_if(uses, [](const Use& use) { return use.count == 0; });
    std::ranges::stable_sort(uses, {}, &Use::count);
    constexpr std::size_t most_listed = 6;
    std::vector<std::string> rarest;
    for (const Use& use : std::span(uses).first(std::min(most_listed, uses.size())))
        rarest.push_back(fmt::format("{} (used {})", use.first, use.count));
    throw Error(fmt::format("it has {} different 8x8 tiles, mirror images aside, and the limit is {}",
                            tileset.tiles.size(), most_tiles),
                uses.size() <= most_tiles
                    ? fmt::format("{} are in no room: pass --tiles used to leave those out", unused)
                    : fmt::format("{} are used once; the rarest are at pixels {}",
                                  std::ranges::count(uses, 1, &Use::count), fmt::join(rarest, "; ")));
}

}  // namespace

bool Tileset::Tile::is_ground() const {
    return is_used && std::ranges::count(texels, texels[0].albedo, &Texel::albedo) == tile_pixels;
}

Tileset::Tileset(const TileMap& map) {
    // Each tile is turned the way that sorts first, and joins those of its colours that have its relief.
    std::map<std::vector<float>, std::vector<int>> by_colors;
    std::vector<Tile> found;
    for (const Surface& surface : map.tiles) {
        std::map<std::vector<float>, std::vector<int>> ways;
        for (const int flips : {0, mirror_x, mirror_y, mirror_x | mirror_y})
            ways[colors_of(flipped(surface, flips))].push_back(flips);
        const auto& [colors, best_ways] = *ways.begin();
        std::vector<int>& alike = by_colors[colors];
        PlacedTile place{static_cast<int>(found.size()), best_ways[0]};
        for (const int flips : found.size() > most_tiles * 4 ? std::vector<int>{} : best_ways) {
            const Texels texels = flipped(surface, flips);
            const auto twin =
                std::ranges::find_if(alike, [&](int other) { return has_same_relief(found[other].texels, texels); });
            if (twin == alike.end()) continue;
            place = {*twin, flips};
            break;
        }
        if (place.tile == std::ssize(found)) {
            alike.push_back(place.tile);
            found.push_back({flipped(surface, place.flips)});
        }
        placed.push_back(place);
    }

    std::vector<int> renumbered(found.size());
    for (auto& [colors, alike] : by_colors) {
        const auto relief = [&](int tile) {
            return std::accumulate(found[tile].texels.begin(), found[tile].texels.end(), 0.F,
                                   [](float sum, const Texel& texel) { return sum + texel.normal.z; });
        };
        std::ranges::stable_sort(alike, {}, relief);
        for (const int tile : alike) {
            renumbered[tile] = static_cast<int>(tiles.size());
            tiles.push_back(found[tile]);
        }
    }
    for (PlacedTile& place : placed) place.tile = renumbered[place.tile];
    if (tiles.size() > most_tiles) refuse_tile_count(map, *this);

    for (const TileMap::Room& room : map.rooms) {
        for (const int tile : room.tiles.cells) tiles[placed[tile].tile].is_used = true;
    }
    for (const TileMap::Animation& animation : map.animations) {
        if (!tiles[placed[animation.tile].tile].is_used) continue;
        for (const auto& frame : animation.frames) tiles[placed[frame.tile].tile].is_used = true;
    }
    // One that is drawn several ways round stands for several tiles.
    std::vector<std::set<int>> ways(tiles.size());
    for (const PlacedTile& place : placed) ways[place.tile].insert(place.flips);
    for (std::size_t i = 0; i < tiles.size(); ++i) tiles[i].weight = static_cast<float>(ways[i].size());
    std::vector<glm::vec3> grounds;
    for (const Tile& tile : tiles) {
        const auto is_level = [](const Texel& texel) {
            return glm::distance(texel.normal, {0, 0, 1}) < smooth_normal_gap;
        };
        if (tile.is_ground() && luminance(tile.texels[0].albedo) > least_ground_luminance &&
            std::ranges::all_of(tile.texels, is_level))
            grounds.push_back(tile.texels[0].albedo);
    }
    for (Tile& tile : tiles) judge_plainness(tile, grounds);
}

}  // namespace lambent::gbc::lamp
