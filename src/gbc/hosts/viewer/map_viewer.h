#pragma once

#include "gbc/engine.h"
#include "gbc/hosts/viewer/viewer_host.h"

namespace lambent::gbc {

// The viewer for an engine that keeps a whole map: the pad carries a lamp through it.
void add_map_viewer(const ViewerHost& host, const EngineCode& engine);

// It numbers banks in one byte. Throws an Error if a ROM is too large for that.
void check_map_banks(std::size_t rom_bytes);

}  // namespace lambent::gbc
