#pragma once

#include <span>

#include "gbstudio/lit_background.h"

namespace lambent::gbstudio {

// All of the plugin, named from its folder.
Artifacts plugin_files(std::span<const LitBackground> backgrounds);

}  // namespace lambent::gbstudio
