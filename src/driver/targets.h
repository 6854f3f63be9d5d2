// What `compile` does for each target. `log` holds the compilation's report.
#pragma once

#include <functional>

#include "driver/compile.h"
#include "import/import_log.h"

namespace lambent {
namespace gbc {
class ExportProgram;
}

// Settles the engine and the layer, where the project leaves them open.
void choose_for_tiled_map(Project& project);

// An export's files are those of `print`, if that is given.
using ExportPrinter = std::function<Artifacts(gbc::ExportProgram&)>;
void compile_for_gbc(Project project, const ImportLog& log, Compilation& compilation, const ExportPrinter& print = {});
void compile_whole_game(const Project& project, const ImportLog& log, Compilation& compilation);
void compile_for_n64(const Project& project, const ImportLog& log, Compilation& compilation);
void compile_sheet(const Project& project, const ImportLog& log, Compilation& compilation);

}  // namespace lambent
