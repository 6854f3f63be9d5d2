#pragma once

#include "base/surface.h"
#include "gbc/control_list.h"
#include "gbc/engine.h"

namespace lambent::gbc {

// Those of the viewer's controls that change something in this ROM.
std::vector<ListedControl> listed_controls(const Subject& subject, const EngineCode& engine);

}  // namespace lambent::gbc
