#include "driver/load_map.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/limits.h"
#include "import/map/map_import.h"

namespace lambent {

Subject load_rooms(const Project& project, const ImportLog& log) {
    if (!project.input.parts.empty()) {
        log.report.say("not used", "the project file's parts are not for the lamp engine");
    }
    return subject_of_rooms(import_map(project.inputs, project.input, log));
}

Subject load_flat_map(const Project& project, const ImportLog& log) {
    const std::string name = project.inputs[0].string();
    if (project.inputs.size() > 1) throw UsageError(name + ": only the lamp engine takes several rooms", "give one");
    const TileMap map = import_map(project.inputs, project.input, log);
    constexpr int side = TileMap::tile_side;
    const Grid<int>& tiles = map.rooms[0].tiles;
    if (side * std::max(tiles.width, tiles.height) > limits::map_side) {
        throw Error(fmt::format("{}: it is {}x{}, and beyond {} pixels a side only the lamp engine takes it", name,
                                side * tiles.width, side * tiles.height, limits::map_side),
                    "build it with --engine lamp");
    }
    Subject subject{
        .views = {Surface(side * tiles.width, side * tiles.height)}, .materials = map.materials, .has_albedo = true};
    Surface& view = subject.views[0];
    for (int y = 0; y < view.height; ++y) {
        for (int x = 0; x < view.width; ++x) view(x, y) = map.tiles[tiles(x / side, y / side)](x % side, y % side);
    }
    return subject;
}

}  // namespace lambent
