#pragma once

#include "import/model/source_model.h"

namespace lambent {

// Fills all of the scene but its materials, with the model upright and near the origin. It must have an instance.
void place_model(SourceModel source, Scene& scene);

}  // namespace lambent
