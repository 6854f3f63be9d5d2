// Simplifies a model, bakes its textures and light, and chooses its palettes.
#pragma once

#include "base/progress.h"
#include "n64/page.h"
#include "n64/presentation.h"
#include "n64/scenery/scenery.h"

namespace lambent::n64 {

struct Compiled {
    Model model;
    Presentation presentation;
    Object object;                   // of an object
    std::optional<Scenery> scenery;  // of a scene
};

// Whether the project asks for an object or a scene, or else which suits the model.
Stage choose_stage(const Model& model, const Project& project, bool has_sky);

// `sky` is the image that --sky names.
Compiled compile(Model model_to_keep, const Project& project, const std::optional<Image>& sky,
                 const Progress& progress);
Compiled compile(const Scene& scene, const Project& project, const std::optional<Image>& sky = {},
                 const Progress& progress = ignore_progress);

}  // namespace lambent::n64
