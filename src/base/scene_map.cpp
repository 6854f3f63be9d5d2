#include "base/scene_map.h"

#include <fmt/format.h>

#include <algorithm>

namespace lambent {
namespace {

constexpr int tiles_in_a_bank = 384, palettes_in_a_set = 8;

// `offset_of` gives where a claim's numbers start among the places, or -1 if it is of something else.
std::vector<int> owners_of(const SceneMap& scene, int places, auto offset_of) {
    std::vector<int> owners(places, -1);
    for (int owner = 0; owner < std::ssize(scene.owners); ++owner) {
        for (const Claim& claim : scene.owners[owner].claims) {
            if (const int offset = offset_of(claim); offset >= 0)
                std::fill_n(owners.begin() + offset + claim.first, claim.count(), owner);
        }
    }
    return owners;
}

}  // namespace

std::vector<int> SceneMap::tiles(int bank) const {
    return owners_of(*this, tiles_in_a_bank, [&](const Claim& claim) {
        return claim.kind != Claim::Kind::tiles || claim.bank != bank ? -1 : claim.address == 0x9000 ? 256 : 0;
    });
}

std::vector<int> SceneMap::palettes(Claim::Kind kind) const {
    return owners_of(*this, palettes_in_a_set, [&](const Claim& claim) { return claim.kind == kind ? 0 : -1; });
}

std::string SceneMap::summary() const {
    const auto left = [](const std::vector<int>& places) { return std::ranges::count(places, -1); };
    return fmt::format("leaves {} and {} tiles of VRAM banks 0 and 1, {} background palettes and {} for sprites",
                       left(tiles(0)), left(tiles(1)), left(palettes(Claim::Kind::background_palettes)),
                       left(palettes(Claim::Kind::sprite_palettes)));
}

}  // namespace lambent
