#pragma once

#include <vector>

#include "project/option.h"

namespace lambent {

struct N64Options {};

std::vector<Option> n64_options();

}  // namespace lambent
