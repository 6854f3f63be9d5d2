#pragma once

#include <string>
#include <string_view>

#include "project/whole_game.h"

namespace lambent {

// Reads one key of a project file's [reserved], whose value is text such as "0-63,100" or "none". Background tiles are
// numbered as `low_tiles` says. Throws an Error if the key or the value is wrong.
void reserve(WholeGame& game, const std::string& key, std::string_view value, bool low_tiles);

}  // namespace lambent
