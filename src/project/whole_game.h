#pragma once

#include <string>
#include <vector>

#include "project/project.h"

namespace lambent {

// What a project file with [assets] holds.
struct WholeGame {
    struct Asset {
        Project project;          // with its name, and the file's own keys under its own
        std::string palettes_of;  // the asset whose palettes it shares, if any
    };
    // Assets that show together. Each slot holds the indices of some that show one at a time.
    struct Scene {
        std::string name;
        std::vector<std::vector<int>> slots;
    };

    std::vector<Asset> assets;
    std::vector<Scene> scenes;  // every asset is in at least one
    std::vector<Claim> reserved;
    int reserved_ram = 0;
};

}  // namespace lambent
