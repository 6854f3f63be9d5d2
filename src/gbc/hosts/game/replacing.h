#pragma once

#include "gbc/engine.h"
#include "gbc/hosts/game/game_host.h"

// An object that starts takes the place of those that have its tiles or its RAM. Each object has a routine, `make_way`,
// that compares what the newcomer needs with what it has, and erases itself if they overlap.
namespace lambent::gbc {

// Writes `make_way` here. With 0 in B it erases the object whatever the newcomer needs. It returns 1 if it erased it.
void write_make_way(Code& code, const GameHost& host, const EngineCode& engine);

// For `init`, in the bank of its own `make_way`: asks every other object. Sets Z if this one is running already.
void write_replace_others(Code& code, const GameHost& host, const EngineCode& engine, Label make_way);

}  // namespace lambent::gbc
