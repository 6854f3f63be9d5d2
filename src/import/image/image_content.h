#pragma once

#include "base/image.h"

namespace lambent {

// What an image holds, as far as its pixels can tell. In a set of frames, a later one of these outweighs an earlier.
enum class Content { blank, colors, heights, unsure, normals };

// Many paint colours have unit length as vectors, so that alone makes no normal map. The vectors must also describe a
// surface: lean outwards along a silhouette, or lean as much one way as the other, or be too exact for chance.
Content judge_content(const Image& image);

// Whether the image could be a normal map or a height map, if its name says so: it is grey, or mostly blue.
bool could_be_relief(const Image& image);

}  // namespace lambent
