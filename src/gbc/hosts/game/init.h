#pragma once

#include "gbc/engine.h"
#include "gbc/hosts/game/game_host.h"
#include "sm83/ram_code.h"

namespace lambent::gbc {

// Writes an object's `init`, in a ROM bank. That fills in its record, runs the engine's `start` and joins the library's
// ring. It returns 1, or does nothing and returns 0 if the object cannot work as the console is set.
// It also copies the entrances to RAM, if they run there.
Label write_init(const GameHost& host, const EngineCode& engine, const std::optional<sm83::RamCode>& entrances);

}  // namespace lambent::gbc
