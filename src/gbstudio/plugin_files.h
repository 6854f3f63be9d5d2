#pragma once

#include <set>

#include "gbstudio/lit_background.h"
#include "gbstudio/lit_object.h"
#include "gbstudio/shaded_sprite.h"

namespace lambent::gbstudio {

struct Plugin {
    std::vector<LitBackground> backgrounds;
    std::vector<ShadedSprite> sprites;
    std::set<std::string> models;  // their names, whether or not a scene shows them
    std::vector<LitObject> objects;
};

// All of it, named from its folder.
Artifacts plugin_files(const Plugin& plugin);

}  // namespace lambent::gbstudio
