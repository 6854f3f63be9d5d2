#pragma once

#include <set>
#include <string>

#include "import/map/tileset.h"

namespace lambent {

// What was found in a set of rooms, for the summary and for messages.
struct RoomSources {
    std::set<std::string> walls, lamps, layer_names;
    bool has_chosen_layer = false;
};

namespace tiled {

struct WallChoice {
    bool by_name = true;  // walls are whatever is named or marked as one
    std::string layer;    // if not empty, they are the layer that this names, or ends with after a slash
};

struct DrawnRoom {
    TileMap::Room room;
    glm::u8vec4 background{0};
};

// Reads a map, composites its layers, and finds its walls and lamps.
DrawnRoom read_room(const std::filesystem::path& path, const WallChoice& walls, TilesetLibrary& library,
                    TileStore& store, RoomSources& sources, const ImportLog& log);

// Every tile of the library, alone on the background.
std::vector<TileMap::Stamp> make_stamps(const TilesetLibrary& library, glm::u8vec4 background, TileStore& store);

}  // namespace tiled
}  // namespace lambent
