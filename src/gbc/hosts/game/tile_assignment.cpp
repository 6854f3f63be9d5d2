#include "gbc/hosts/game/tile_assignment.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>

#include "base/error.h"

namespace lambent::gbc {
namespace {

using TileSet = std::bitset<tile_numbers>;

bool is_taken(const GameOptions& game, const Claim& wanted) {
    return std::ranges::any_of(game.taken, [&](const Claim& claim) { return claim.collides_with(wanted); });
}

// From a first tile that the game gives, all are its to share out.
TileSet free_tiles(const GameOptions& game, int bank) {
    TileSet tiles;
    for (int tile = game.first_tile.value_or(0); tile < tile_numbers; ++tile)
        tiles[tile] = game.first_tile || !is_taken(game, tile_claims(bank, tile, tile, game.low_tiles)[0]);
    return tiles;
}

int free_from(const TileSet& tiles, int first) {
    int end = first;
    while (end < tile_numbers && tiles[end]) ++end;
    return end - first;
}

// The first tile of the highest run that ends by `end`.
std::optional<int> find_run(const GameOptions& game, const TileSet& tiles, int count, int end = tile_numbers,
                            int step = 1) {
    if (game.first_tile) return free_from(tiles, *game.first_tile) >= count ? game.first_tile : std::nullopt;
    for (int first = end - count; first >= 0; first -= step) {
        if (free_from(tiles, first) >= count) return first;
    }
    return {};
}

std::vector<int> banks_of(const GameOptions& game) {
    return game.vram_bank ? std::vector{*game.vram_bank} : std::vector{1, 0};
}

TileRun longest_run(const GameOptions& game, int bank, const TileSet& tiles) {
    TileRun longest{bank, 0, 0, game.low_tiles};
    for (int first = 0; first < tile_numbers; ++first) {
        if (const int count = free_from(tiles, first); count > longest.count)
            longest = {bank, first, count, game.low_tiles};
    }
    return longest;
}

Error too_few_tiles(const GameOptions& game, const std::string& needs) {
    int most = 0;
    for (const int bank : banks_of(game)) most = std::max(most, longest_run(game, bank, free_tiles(game, bank)).count);
    if (game.first_tile || most == tile_numbers) {
        return Error(fmt::format("it needs {} tiles, and a bank has {} from tile {} on", needs, most,
                                 game.first_tile.value_or(0)),
                     "make it smaller with --size, lower --first-tile, or leave out --vram-bank; a still picture can "
                     "be --layer map");
    }
    return Error(fmt::format("it needs {} tiles, and what it is shown with leaves {} in a row", needs, most),
                 "make it or them smaller; if they are never shown together, put them in different scenes of a "
                 "project, or pass --overlay");
}

}  // namespace

std::vector<Claim> claims_of(const TileRun& run) {
    return tile_claims(run.bank, run.first, run.first + run.count - 1, run.low_tiles);
}

TileRun assign_tiles(const GameOptions& game, int count) {
    for (const int bank : banks_of(game)) {
        if (const auto first = find_run(game, free_tiles(game, bank), count))
            return {bank, *first, count, game.low_tiles};
    }
    throw too_few_tiles(game, std::to_string(count));
}

// If they can, they stay out of the background's way.
TileRun assign_low_tiles(const GameOptions& game, int count) {
    if (count > tile_numbers) {
        throw Error(fmt::format("it needs {} tiles, and a bank has {}", count, tile_numbers),
                    "give it fewer --copies or --layers, or make it smaller with --size");
    }
    GameOptions sprites = game;
    sprites.low_tiles = true;
    for (const int bank : banks_of(game)) {
        for (const int end : {first_common_tile, std::max(count, first_common_tile), tile_numbers}) {
            if (const auto first = find_run(sprites, free_tiles(sprites, bank), count, end, 2 - count % 2))
                return {bank, *first, count, true};
        }
    }
    throw too_few_tiles(sprites, std::to_string(count));
}

std::vector<TileRun> assign_tiles_twice(const GameOptions& game, int count) {
    const auto run_at = [&](int bank, int first) { return TileRun{bank, first, count, game.low_tiles}; };
    for (const int bank : banks_of(game)) {
        if (const auto first = find_run(game, free_tiles(game, bank), 2 * count))
            return {run_at(bank, *first), run_at(bank, *first + count)};
        if (game.vram_bank || bank == 0) continue;
        if (const auto first = find_run(game, free_tiles(game, 0) & free_tiles(game, 1), count))
            return {run_at(1, *first), run_at(0, *first)};
    }
    throw too_few_tiles(game, fmt::format("two sets of {}", count));
}

std::vector<TileRun> assign_many_tiles(const GameOptions& game, int count) {
    std::vector<TileRun> runs;
    int left = count;
    for (const int bank : banks_of(game)) {
        for (TileSet tiles = free_tiles(game, bank); tiles.any();) {
            if (const auto first = find_run(game, tiles, left)) {
                runs.push_back({bank, *first, left, game.low_tiles});
                return runs;
            }
            const TileRun& run = runs.emplace_back(longest_run(game, bank, tiles));
            for (int tile = run.first; tile < run.first + run.count; ++tile) tiles[tile] = false;
            left -= run.count;
        }
    }
    throw Error(fmt::format("it needs {} tiles, and {} are free", count, count - left),
                "use fewer different tiles, lower --first-tile, or leave out --vram-bank");
}

void assign_palettes(GameOptions& game, Claim::Kind kind, int usual) {
    if (game.has_palettes) return;
    const int wanted = game.palette_count.value_or(usual), lowest = game.first_palette;
    int longest = 0;
    for (int first = lowest; first < palette_count; ++first) {
        int count = 0;
        while (count < wanted && first + count < palette_count && !is_taken(game, {kind, first + count, first + count}))
            ++count;
        if (count <= longest) continue;
        longest = count;
        game.first_palette = first;
        game.last_palette = first + count - 1;
    }
    if (longest >= game.palette_count.value_or(1)) return;
    throw Error(
        fmt::format("it needs {} of the {}, and what it is shown with leaves {} in a row",
                    game.palette_count.value_or(1), Claim{kind}.what(), longest),
        "share them out with --palette-count or --palettes, or pass --overlay if they are never shown together");
}

}  // namespace lambent::gbc
