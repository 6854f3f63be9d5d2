#pragma once

#include "gbc/hosts/game/game_host.h"

// The ways into an object's banks from a game's code, whatever bank that is in. Each notes them in the footprint.
namespace lambent::gbc {

// For its `init` and its handler.
const sm83::Section& write_entrances(const GameHost& host, const std::string& symbol, Label init,
                                     const std::string& init_summary);
// For what its engine offers.
const sm83::Section& write_offer_entrances(const GameHost& host, const std::string& symbol);

}  // namespace lambent::gbc
