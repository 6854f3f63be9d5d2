#pragma once

#include <glm/glm.hpp>
#include <nlohmann/json.hpp>
#include <span>
#include <string>

#include "base/artifacts.h"

namespace lambent {

// Attributes that are empty are left out.
struct GltfMesh {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec4> colors;
    std::vector<glm::uvec3> triangles;
};

// Builds a glTF file. Each `add` gives the index of what it added.
class GltfWriter {
public:
    nlohmann::json json{{"asset", {{"version", "2.0"}}}, {"scene", 0}};

    // Adds to one of the file's lists, such as "materials".
    int append(const std::string& list, nlohmann::json item);
    int add_view(std::span<const std::byte> bytes);
    // `type` is glTF's name for the items, such as "VEC3".
    template <class Item>
    int add_accessor(const std::vector<Item>& items, const std::string& type, int component = float_component) {
        return add_accessor(std::as_bytes(std::span(items)), items.size(), type, component);
    }
    // A mesh and its node, at the top of the scene. Material -1 is left out.
    int add_mesh(const std::string& name, const GltfMesh& shape, int material);

    Bytes glb() const;

    static constexpr int float_component = 5126;
    static constexpr int byte_component = 5121;

private:
    int add_accessor(std::span<const std::byte> bytes, std::size_t count, const std::string& type, int component);

    Bytes buffer_;
};

}  // namespace lambent
