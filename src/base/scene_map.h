#pragma once

#include <string>
#include <vector>

#include "base/claim.h"

namespace lambent {

// Who has which tiles and palettes while one scene of a game shows.
struct SceneMap {
    struct Owner {
        std::string name;  // of an asset, or of several that show one at a time
        std::vector<Claim> claims;
    };

    std::string name;
    std::vector<Owner> owners;  // the first is the game itself

    // The 384 tiles of a bank of VRAM in the order of their addresses, or else 8 palettes: each one's owner, or -1.
    std::vector<int> tiles(int bank) const;
    std::vector<int> palettes(Claim::Kind kind) const;
    // How much is taken, in words.
    std::string summary() const;
};

}  // namespace lambent
