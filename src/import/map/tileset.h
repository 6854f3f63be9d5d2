#pragma once

#include <deque>
#include <exception>
#include <map>
#include <vector>

#include "import/map/canvas.h"
#include "import/map/tiled_file.h"
#include "import/map/wall_shape.h"

namespace lambent::tiled {

struct Tile {
    Graphic graphic;
    Node node;  // its class and properties
    std::optional<bool> is_wall;
    bool is_lamp = false;
    std::vector<WallShape> collision;  // in its own pixels
};

struct Tileset {
    std::string name;
    std::map<int, Tile> tiles;
    glm::vec2 offset{0};
    glm::vec2 object_anchor{0, 1};  // the point of a tile object that its position gives, from its top left
    bool fits_grid = false;         // its tiles are drawn at the map's tile size
    std::exception_ptr failure;     // why it could not be read, which matters only if a map uses it
};

// Holds the tilesets and images of a set of maps, each read once.
class TilesetLibrary {
public:
    TilesetLibrary(const InputOptions& options, const ImportLog& log)
        : reader(options, log), options_(options), log_(log) {}

    // `entry` is a tileset in the file `owner`, or a reference to one.
    const Tileset& tileset(const Node& entry, const std::filesystem::path& owner);
    const Graphic& image_layer(const Node& layer, const std::filesystem::path& owner);
    // In the order in which they were first named.
    const std::deque<Tileset>& tilesets() const { return tilesets_; }

    ArtworkReader reader;

private:
    void read_tileset(const Node& node, const std::filesystem::path& file, Tileset& tileset);
    void cut_sheet(const Node& node, const std::filesystem::path& file, Tileset& tileset);
    void read_collection(const Node& node, const std::filesystem::path& file, Tileset& tileset);

    const InputOptions& options_;
    const ImportLog& log_;
    std::deque<Artwork> artworks_;
    std::deque<Graphic> image_layers_;
    std::deque<Tileset> tilesets_;
    std::map<std::string, const Tileset*> known_;
};

}  // namespace lambent::tiled
