#pragma once

#include <vector>

#include "project/option.h"

namespace lambent {

struct InputOptions {};

std::vector<Option> input_options();

}  // namespace lambent
