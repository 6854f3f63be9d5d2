// What lighting needs from a GB Studio project, which is only ever read.
#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <vector>

#include "base/color.h"
#include "base/files.h"

namespace lambent::gbstudio {

// The versions that the plugin was tried with.
inline const std::string project_version = "4.2.0", engine_version = "4.2.0-e34";

// Each colour is the console's five bits, followed by three that do not count.
using Palette = std::array<Rgb8, 4>;

struct Asset {
    std::string id;
    std::filesystem::path file;
};

struct Background : Asset {
    bool has_own_colors = false;
    bool has_mono_twin = false;             // from which GB Studio takes its tiles
    std::vector<std::uint8_t> tile_colors;  // for each cell; a palette in the low three bits, and priority in the top

    int palette_of(std::size_t cell) const { return cell < tile_colors.size() ? tile_colors[cell] & 7 : 0; }
    bool is_in_front(std::size_t cell) const { return cell < tile_colors.size() && tile_colors[cell] & 0x80; }
};

struct Sprite : Asset {
    struct Piece {
        glm::ivec2 place, slice;  // of its top left corner, on the canvas and in the image
        bool flip_x, flip_y;
    };

    glm::ivec2 canvas{0};
    int piece_height = 16;
    std::vector<std::vector<Piece>> frames;  // each from the back to the front
};

// A Replace Tile event. What a variable gives is not known.
struct Replacement {
    std::optional<glm::ivec2> cell;
    std::string tileset;
    std::optional<int> first_tile, tiles;
    int side = 1;  // in cells
};

// A Show an Object event.
struct Showing {
    std::string object;
    glm::ivec2 cell{0};  // of its top left corner

    bool operator==(const Showing&) const = default;
};

struct Scene {
    std::string id, name, background;
    bool is_logo = false, has_parallax = false;
    bool is_color_only = false;  // so its art and its sprites may be in the second VRAM bank too
    int columns = 0;
    std::array<Palette, 8> palettes;
    std::vector<std::uint8_t> collisions;
    // Those of its actors, its triggers and the shared scripts that it calls, too.
    std::vector<Replacement> replacements;
    std::vector<Showing> showings;

    bool is_wall(int column, int row) const;
};

struct Game {
    // Throws an Error that names the fix if there is no project here, or if the plugin cannot work in it.
    Game(Files& files, std::filesystem::path root);

    std::filesystem::path folder;
    bool corrects_colors = true;
    std::vector<Background> backgrounds;
    std::vector<Sprite> sprites;
    std::vector<Asset> tilesets;
    std::vector<Scene> scenes;
};

}  // namespace lambent::gbstudio
