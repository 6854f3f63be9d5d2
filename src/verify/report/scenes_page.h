#pragma once

#include <span>

#include "base/artifacts.h"
#include "base/report.h"
#include "base/scene_map.h"

namespace lambent {

// One file of HTML that draws who has each tile and palette, in each scene of a game.
Bytes make_scenes_page(const std::string& title, const Report& report, std::span<const SceneMap> scenes);

}  // namespace lambent
