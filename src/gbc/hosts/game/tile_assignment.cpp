#include "gbc/hosts/game/tile_assignment.h"

#include <fmt/core.h>

#include "base/error.h"

namespace lambent::gbc {
namespace {

int room_in(const GameOptions& game) { return tile_numbers - game.first_tile.value_or(0); }

}  // namespace

std::vector<Claim> claims_of(const TileRun& run) {
    const auto [bank, first, count, low_tiles] = run;
    std::vector<Claim> claims;
    const int last = first + count - 1;
    if (first < first_common_tile) {
        claims.push_back(
            {Claim::Kind::tiles, first, std::min(last, first_common_tile - 1), low_tiles ? 0x8000 : 0x9000, bank});
    }
    if (last >= first_common_tile)
        claims.push_back({Claim::Kind::tiles, std::max(first, first_common_tile), last, 0x8800, bank});
    return claims;
}

TileRun assign_tiles(const GameOptions& game, int count) {
    if (count > room_in(game)) {
        throw Error(fmt::format("it needs {} tiles, and a bank has {} from tile {} on", count, room_in(game),
                                game.first_tile.value_or(0)),
                    "make it smaller with --size, or lower --first-tile; a still picture can be --layer map");
    }
    return {game.vram_bank.value_or(1), game.first_tile.value_or(tile_numbers - count), count, game.low_tiles};
}

// By default they stay out of the background's way.
TileRun assign_low_tiles(const GameOptions& game, int count) {
    GameOptions sprites = game;
    sprites.low_tiles = true;
    sprites.first_tile = game.first_tile.value_or(first_common_tile - count);
    return assign_tiles(sprites, count);
}

std::vector<TileRun> assign_tiles_twice(const GameOptions& game, int count) {
    if (2 * count > room_in(game) && game.vram_bank) {
        throw Error(fmt::format("it needs two sets of {} tiles, and bank {} has {} from tile {} on", count,
                                *game.vram_bank, room_in(game), game.first_tile.value_or(0)),
                    "make it smaller with --size, or leave out --vram-bank to use both banks");
    }
    const bool one_bank = 2 * count <= room_in(game);
    std::vector<TileRun> runs(2, assign_tiles(game, one_bank ? 2 * count : count));
    runs[0].count = runs[1].count = count;
    one_bank ? runs[1].first += count : runs[1].bank = 0;
    return runs;
}

std::vector<TileRun> assign_many_tiles(const GameOptions& game, int count) {
    if (count <= room_in(game) || game.vram_bank) return {assign_tiles(game, count)};
    GameOptions rest = game;
    rest.vram_bank = 0;
    return {assign_tiles(game, room_in(game)), assign_tiles(rest, count - room_in(game))};
}

}  // namespace lambent::gbc
