#pragma once

#include "import/model/gltf_file.h"
#include "import/model/source_model.h"

namespace lambent::gltf {

// From its counts alone; 0 for points and lines.
std::int64_t triangles_in(const File& file, const Json& primitive);

// Fills in a mesh that has its bones, and the targets that are wanted. A target's channel, less `first_channel`, is its
// place in the primitive's list.
void read_primitive(const File& file, const Json& primitive, const SourceMaterial& material, int first_channel,
                    Mesh& mesh);

}  // namespace lambent::gltf
