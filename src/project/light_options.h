#pragma once

#include <vector>

#include "project/option.h"

namespace lambent {

struct LightOptions {};

std::vector<Option> light_options();

}  // namespace lambent
