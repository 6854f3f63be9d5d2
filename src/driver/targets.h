// What `compile` does for each target. `log` holds the compilation's report.
#pragma once

#include "driver/compile.h"
#include "import/import_log.h"

namespace lambent {

// Settles the engine and the layer, where the project leaves them open.
void choose_for_tiled_map(Project& project);

void compile_for_gbc(Project project, const ImportLog& log, Compilation& compilation);
void compile_whole_game(const Project& project, const ImportLog& log, Compilation& compilation);
void compile_for_n64(const Project& project, const ImportLog& log, Compilation& compilation);
void compile_sheet(const Project& project, const ImportLog& log, Compilation& compilation);

}  // namespace lambent
