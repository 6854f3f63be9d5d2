#pragma once

#include <functional>

#include "bake/render_view.h"
#include "base/progress.h"
#include "base/scene.h"
#include "project/input_options.h"

namespace lambent {

// Is given each view as it is rendered, one at a time.
using AfterView = std::function<void(const RayScene&, const Camera&, Surface&)>;

// Frames the model and renders its views: one turn for each row, or one play of an animation for each.
// Errors do not name the model's file.
Subject render_turntable(Scene scene, const InputOptions& options, const Progress& progress = ignore_progress,
                         const AfterView& after_view = {});

}  // namespace lambent
