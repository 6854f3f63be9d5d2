// A scene in, the viewer's program out.
#pragma once

#include "base/artifacts.h"
#include "base/progress.h"
#include "base/report.h"
#include "n64/asset.h"
#include "n64/staging.h"

namespace lambent::n64 {

struct Compiled {
    Model model;
    Staging staging;
    Asset asset;
};

Compiled compile(const Scene& scene, const Project& project, const Progress& progress = ignore_progress);

// The viewer with its data, ready for rom.h. Describes it in `report`.
Bytes viewer_program(const Compiled& compiled, Report& report);

}  // namespace lambent::n64
