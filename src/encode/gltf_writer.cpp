#include "encode/gltf_writer.h"

#include "base/pose.h"

namespace lambent {

int GltfWriter::append(const std::string& list, nlohmann::json item) {
    json[list].push_back(std::move(item));
    return static_cast<int>(json[list].size()) - 1;
}

int GltfWriter::add_view(std::span<const std::byte> bytes) {
    const std::size_t offset = buffer_.size();
    for (const std::byte byte : bytes) buffer_.push_back(static_cast<std::uint8_t>(byte));
    buffer_.resize((buffer_.size() + 3) / 4 * 4);
    json["buffers"][0]["byteLength"] = buffer_.size();
    return append("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
}

int GltfWriter::add_accessor(std::span<const std::byte> bytes, std::size_t count, const std::string& type,
                             int component) {
    return append("accessors",
                  {{"bufferView", add_view(bytes)}, {"componentType", component}, {"count", count}, {"type", type}});
}

int GltfWriter::add_mesh(const std::string& name, const GltfMesh& shape, int material) {
    constexpr int index_component = 5125;
    Bounds bounds;
    for (const glm::vec3 position : shape.positions) bounds.add(position);
    nlohmann::json part;
    part["attributes"]["POSITION"] = add_accessor(shape.positions, "VEC3");
    json["accessors"].back()["min"] = {bounds.low.x, bounds.low.y, bounds.low.z};
    json["accessors"].back()["max"] = {bounds.high.x, bounds.high.y, bounds.high.z};
    if (!shape.normals.empty()) part["attributes"]["NORMAL"] = add_accessor(shape.normals, "VEC3");
    if (!shape.uvs.empty()) part["attributes"]["TEXCOORD_0"] = add_accessor(shape.uvs, "VEC2");
    if (!shape.colors.empty()) part["attributes"]["COLOR_0"] = add_accessor(shape.colors, "VEC4");
    part["indices"] =
        add_accessor(std::as_bytes(std::span(shape.triangles)), 3 * shape.triangles.size(), "SCALAR", index_component);
    if (material >= 0) part["material"] = material;
    const int mesh = append("meshes", {{"primitives", nlohmann::json::array({part})}});
    const int node = append("nodes", {{"name", name}, {"mesh", mesh}});
    json["scenes"][0]["nodes"].push_back(node);
    return node;
}

Bytes GltfWriter::glb() const {
    std::string text = json.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    Bytes file = to_bytes("glTF");
    const auto add_word = [&](std::size_t word) {
        for (int shift = 0; shift < 32; shift += 8) file.push_back(word >> shift);
    };
    const auto add_chunk = [&](std::string_view kind, const Bytes& bytes) {
        add_word(bytes.size());
        for (const char letter : kind) file.push_back(letter);
        file.insert(file.end(), bytes.begin(), bytes.end());
    };
    constexpr int version = 2, header_bytes = 12 + 8 + 8;
    add_word(version);
    add_word(header_bytes + text.size() + buffer_.size());
    add_chunk("JSON", to_bytes(text));
    add_chunk(std::string("BIN") + '\0', buffer_);
    return file;
}

}  // namespace lambent
