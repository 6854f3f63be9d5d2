#include "models/gltf_writer.h"

namespace lambent::example {

int GltfWriter::add_texture(const Bytes& png) {
    const int view = add_view(std::as_bytes(std::span(png)));
    return append("textures", {{"source", append("images", {{"bufferView", view}, {"mimeType", "image/png"}})}});
}

int GltfWriter::add_material(const std::string& name, Rgb8 color, float roughness) {
    const glm::vec3 linear = to_linear(color);
    const nlohmann::json factors{
        {"baseColorFactor", {linear.r, linear.g, linear.b, 1}}, {"metallicFactor", 0}, {"roughnessFactor", roughness}};
    return append("materials", {{"name", name}, {"pbrMetallicRoughness", factors}});
}

int GltfWriter::add_object(const std::string& name, const Shape& shape, int material) {
    return add_mesh(name, {shape.positions, shape.normals, shape.uvs, {}, shape.triangles}, material);
}

}  // namespace lambent::example
