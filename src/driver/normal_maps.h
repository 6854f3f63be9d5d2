#pragma once

#include "base/artifacts.h"
#include "import/import_log.h"
#include "project/project.h"

namespace lambent {

// The normal maps that a build makes for the project's images or tilesets when they have none, as PNG files. Each is
// under the path at which a build finds it: beside its art, and named after it.
Artifacts make_normal_maps(const Project& project, const ImportLog& log);

}  // namespace lambent
