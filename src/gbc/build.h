#pragma once

#include "base/progress.h"
#include "gbc/engine.h"
#include "project/project.h"

namespace lambent::gbc {

struct Rom {
    Bytes bytes;
    std::string symbols;
    Prediction predict;
};

// Compiles a subject into a ROM with the viewer, and adds its summary to the report.
Rom build_rom(const Subject& subject, const Project& project, Report& report,
              const Progress& progress = ignore_progress);

}  // namespace lambent::gbc
