#include "driver/compile.h"

#include "driver/targets.h"
#include "driver/verdict.h"

namespace lambent {

Compilation compile(const Project& project, Files& files, const Progress& progress, InputCache* cache) {
    Compilation compilation;
    const ImportLog log{compilation.report, files, progress, cache};
    if (is_among(project.target, only::exports)) {
        compilation.report.say("name", project.name);
        compilation.report.record("name", project.name);
    }
    if (project.whole_game) {
        compile_whole_game(project, log, compilation);
    } else if (is_among(project.target, only::gbc)) {
        compile_for_gbc(project, log, compilation);
    } else if (is_among(project.target, only::n64)) {
        compile_for_n64(project, log, compilation);
    } else {
        compile_sheet(project, log, compilation);
    }
    add_verdict(project, compilation);
    return compilation;
}

}  // namespace lambent
