#pragma once

#include "base/surface.h"
#include "import/import_log.h"
#include "project/project.h"

namespace lambent {

// The project's Tiled maps or images as rooms, for the lamp engine.
Subject load_rooms(const Project& project, const ImportLog& log);

// The project's Tiled map as one large view, for the other engines.
Subject load_flat_map(const Project& project, const ImportLog& log);

}  // namespace lambent
