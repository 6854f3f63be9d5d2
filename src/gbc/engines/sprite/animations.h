#pragma once

#include "gbc/hosts/host.h"

namespace lambent::gbc {

// Offers the host a constant for each of its subject's animations, and defines the routine that plays them, if there
// are any. That takes HL on a copy's `playing`, moves it on by one tick, and keeps DE and HL.
Routine define_animate(const Host& host);

}  // namespace lambent::gbc
