#pragma once

#include <nlohmann/json.hpp>
#include <span>
#include <string>

#include "base/artifacts.h"
#include "base/color.h"
#include "models/shapes.h"

namespace lambent::example {

// Builds a glTF file. Each `add` gives the index of what it added.
class GltfWriter {
public:
    nlohmann::json json{{"asset", {{"version", "2.0"}}}, {"scene", 0}};

    // `type` is glTF's name for the items, such as "VEC3".
    template <class Item>
    int add_accessor(const std::vector<Item>& items, const std::string& type, int component = float_component) {
        return add_accessor(std::as_bytes(std::span(items)), items.size(), type, component);
    }
    int add_texture(const Bytes& png);
    int add_material(const std::string& name, Rgb8 color, float roughness);
    // A mesh and its node, at the top of the scene. Attributes that the shape lacks are left out, as is material -1.
    int add_object(const std::string& name, const Shape& shape, int material);

    Bytes glb() const;

    static constexpr int float_component = 5126;
    static constexpr int byte_component = 5121;

private:
    int append(const std::string& list, nlohmann::json item);
    int add_view(std::span<const std::byte> bytes);
    int add_accessor(std::span<const std::byte> bytes, std::size_t count, const std::string& type, int component);

    Bytes buffer_;
};

}  // namespace lambent::example
