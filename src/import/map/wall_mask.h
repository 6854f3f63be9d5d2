#pragma once

#include <filesystem>

#include "base/files.h"
#include "import/map/wall_shape.h"

namespace lambent {

// The mask that is named after a room's file, such as cave_walls.png for cave.tmx; empty if there is none.
std::filesystem::path find_wall_mask(Files& files, const std::filesystem::path& room);

// Adds the walls that are white in a mask, or opaque if it has transparency. It may have any size of the room's shape.
void add_masked_walls(Files& files, const std::filesystem::path& mask, glm::ivec2 room_pixels, WallCells& walls);

}  // namespace lambent
