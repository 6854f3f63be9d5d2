#pragma once

#include "base/progress.h"
#include "base/scene.h"
#include "project/input_options.h"

namespace lambent {

// Frames the model and renders its views: one turn for each row, or one play of an animation for each.
// Errors do not name the model's file.
Subject render_turntable(Scene scene, const InputOptions& options, const Progress& progress = ignore_progress);

}  // namespace lambent
