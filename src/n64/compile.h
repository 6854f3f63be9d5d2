// Simplifies a model, bakes its textures and light, and chooses its palettes.
#pragma once

#include "base/progress.h"
#include "n64/page.h"
#include "n64/scenery/scenery.h"
#include "n64/presentation.h"

namespace lambent::n64 {

struct Compiled {
    Model model;
    Presentation presentation;
    Object object;                    // of an object
    std::optional<Scenery> scenery;  // of a scene
};

// `sky` is the image that --sky names.
Compiled compile(const Scene& scene, const Project& project, const std::optional<Image>& sky = {},
                 const Progress& progress = ignore_progress);

}  // namespace lambent::n64
