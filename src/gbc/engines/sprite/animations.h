#pragma once

#include <optional>

#include "gbc/hosts/host.h"

namespace lambent::gbc {

struct Animator {
    Label restart, step;

    // Moves the copy at HL on by one tick, and leaves HL on its frame. Keeps DE.
    void write_tick(Code& code) const;
};

// Offers the host a constant for each of its subject's animations, and defines what plays them, if there are any.
std::optional<Animator> define_animator(const Host& host);

}  // namespace lambent::gbc
