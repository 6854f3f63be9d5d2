#pragma once

#include <vector>

#include "project/option.h"

namespace lambent {

struct GbcOptions {};

std::vector<Option> gbc_options();

}  // namespace lambent
