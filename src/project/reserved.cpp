#include "project/reserved.h"

#include <algorithm>

#include "base/error.h"
#include "base/names.h"

namespace lambent {

void reserve(WholeGame& game, const std::string& key, std::string_view value, bool low_tiles) {
    const std::vector<std::string> keys{"tiles",    "sprite-tiles",    "bank1-tiles", "bank1-sprite-tiles",
                                        "palettes", "sprite-palettes", "ram"};
    if (std::ranges::count(keys, key) == 0) throw Error("unknown key", suggest_name(key, keys));
    if (key == "ram") return void(game.reserved_ram = parse_integer(value, 0, 8192));
    const bool is_sprites = key.find("sprite") != std::string::npos, is_tiles = key.ends_with("tiles");
    const auto palettes = is_sprites ? Claim::Kind::sprite_palettes : Claim::Kind::background_palettes;
    if (!is_tiles) std::erase_if(game.reserved, [&](const Claim& claim) { return claim.kind == palettes; });
    if (value == "none" || value.empty()) return;
    for (const std::string_view range : split_list(value)) {
        const auto [first, last] = parse_range(range, is_tiles ? 255 : 7);
        const std::vector<Claim> claims =
            is_tiles ? tile_claims(key.starts_with("bank1"), first, last, is_sprites || low_tiles)
                     : std::vector<Claim>{{palettes, first, last}};
        game.reserved.insert(game.reserved.end(), claims.begin(), claims.end());
    }
}

}  // namespace lambent
