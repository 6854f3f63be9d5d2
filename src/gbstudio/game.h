// What lighting needs from a GB Studio project, which is only ever read.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/color.h"
#include "base/files.h"
#include "base/image.h"

namespace lambent::gbstudio {

// The versions that the plugin was tried with.
inline const std::string project_version = "4.2.0", engine_version = "4.2.0-e34";

using Palette = std::array<Rgb8, 4>;

struct Background {
    std::string id;
    std::filesystem::path file;  // from the game's folder
    bool has_own_colors = false;
    std::vector<std::uint8_t> tile_colors;  // for each cell; a palette in the low three bits
};

struct Scene {
    std::string id, name, background;
    std::string obstacle;  // why it cannot be lit, if so
    int columns = 0;
    std::array<Palette, 8> palettes;
    std::vector<std::uint8_t> collisions;

    bool is_wall(int column, int row) const;
};

struct Game {
    // Throws an Error that names the fix if there is no project here, or if the plugin cannot work in it.
    Game(Files& files, const std::filesystem::path& folder);

    bool corrects_colors = true;
    std::vector<Background> backgrounds;
    std::vector<Scene> scenes;
};

// The background as this scene shows it.
Picture paint(const Image& image, const Background& background, const Scene& scene);

}  // namespace lambent::gbstudio
