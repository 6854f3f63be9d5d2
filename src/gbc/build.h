#pragma once

#include <memory>

#include "base/progress.h"
#include "gbc/engine.h"
#include "light/environment.h"
#include "project/project.h"

namespace lambent::gbc {
namespace lamp {
struct LampMap;
}

struct Rom {
    Bytes bytes;
    std::string symbols;
    int presets = 1;
    int zenith = standard_zenith;  // of the light at the start
    Lcd lcd = Lcd::raw;
    // For as long as the subject lives.
    Prediction predict;
    ExactPicture exact;
    // Both are null but for the lamp engine. The second lives as long as `predict`.
    std::shared_ptr<const MapOffer> whole_map;
    const lamp::LampMap* lamp_map = nullptr;
};

// Compiles a subject into a ROM with the viewer, and adds its summary to the report.
// The environment is the one that the project names, if any.
Rom build_rom(const Subject& subject, const Project& project, std::shared_ptr<const Environment> environment,
              Report& report, const Progress& progress = ignore_progress);

}  // namespace lambent::gbc
