// A scene in, the viewer's program out.
#pragma once

#include "base/artifacts.h"
#include "base/progress.h"
#include "base/report.h"
#include "n64/page.h"
#include "n64/scenery/scenery.h"
#include "n64/presentation.h"

namespace lambent::n64 {

struct Compiled {
    Model model;
    Presentation presentation;
    Object asset;                     // of an object
    std::optional<Scenery> scenery;  // of a scene
};

// `sky` is the image that --sky names.
Compiled compile(const Scene& scene, const Project& project, const std::optional<Image>& sky = {},
                 const Progress& progress = ignore_progress);

// The viewer with its data, ready for rom.h. Describes it in `report`.
Bytes viewer_program(const Compiled& compiled, Report& report);

}  // namespace lambent::n64
