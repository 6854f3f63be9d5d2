#include "base/claim.h"

#include <fmt/format.h>

#include <algorithm>

namespace lambent {

std::string Claim::what() const {
    constexpr int map_bytes = 0x400, row_bytes = 32, common_tiles = 0x8800;
    const auto row = [&] {
        return fmt::format("map ${:X}'s row {}", address / map_bytes * map_bytes, address % map_bytes / row_bytes);
    };
    switch (kind) {
        case Kind::tiles:
            return address == common_tiles ? fmt::format("VRAM bank {}'s tiles", bank)
                                           : fmt::format("VRAM bank {}'s ${:X} tiles", bank, address);
        case Kind::cells: return row() + ", columns";
        case Kind::backdrop_cells: return row() + ", behind any objects, columns";
        case Kind::background_palettes: return "background palettes";
        case Kind::sprite_palettes: return "sprite palettes";
        case Kind::rom_banks: return "ROM banks";
        case Kind::work_ram:
        case Kind::overlay_ram:
        case Kind::shared_ram: break;
    }
    return "bytes of work RAM";
}

std::vector<Claim> tile_claims(int bank, int first, int last, bool low_tiles) {
    constexpr int block = 128;
    std::vector<Claim> claims;
    if (first < block)
        claims.push_back({Claim::Kind::tiles, first, std::min(last, block - 1), low_tiles ? 0x8000 : 0x9000, bank});
    if (last >= block) claims.push_back({Claim::Kind::tiles, std::max(first, block), last, 0x8800, bank});
    return claims;
}

}  // namespace lambent
