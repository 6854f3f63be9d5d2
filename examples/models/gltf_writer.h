#pragma once

#include "base/color.h"
#include "encode/gltf_writer.h"
#include "models/shapes.h"

namespace lambent::example {

// Adds what generated models are made of.
class GltfWriter : public lambent::GltfWriter {
public:
    int add_texture(const Bytes& png);
    int add_material(const std::string& name, Rgb8 color, float roughness);
    int add_object(const std::string& name, const Shape& shape, int material);
};

}  // namespace lambent::example
