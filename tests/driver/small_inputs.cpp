#include "small_inputs.h"

#include <cmath>
#include <cstring>

#include "encode/png.h"

namespace lambent::test {
namespace {

Bytes png_of(int width, int height, const auto& color_at) {
    Picture picture(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const glm::vec3 color = 255.F * color_at((2.F * x + 1) / width - 1, 1 - (2.F * y + 1) / height) + 0.5F;
            picture(x, y) = {std::uint8_t(color.r), std::uint8_t(color.g), std::uint8_t(color.b)};
        }
    }
    return encode_png(picture);
}

// Orange, with its upper half transparent.
Bytes holed_tga() {
    Bytes bytes{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16, 0, 16, 0, 32, 8};
    for (int i = 0; i < 16 * 16; ++i) bytes.insert(bytes.end(), {0, 128, 255, std::uint8_t(i < 128 ? 255 : 0)});
    return bytes;
}

// The upper and the lower half of a lopsided octahedron, whose normals are its positions.
Bytes gem_buffer() {
    const std::vector<float> numbers{1, 0, 0, 0, 0, -1, -0.6F, 0,   0.8F, 0, 0, 1, 0, 1, 0, 0, -1, 0,  // positions
                                     0, 1,                                                             // times
                                     0, 0, 0, 1, 0, 0,  0.6F,  0.8F};                                  // rotations
    Bytes bytes(4 * numbers.size());
    std::memcpy(bytes.data(), numbers.data(), bytes.size());
    bytes.insert(bytes.end(), {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4, 1, 0, 5, 2, 1, 5, 3, 2, 5, 0, 3, 5});
    return bytes;
}

constexpr std::string_view gem_gltf = R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
"nodes": [{"name": "Gem", "mesh": 0}], "buffers": [{"uri": "gem.bin", "byteLength": 136}],
"bufferViews": [{"buffer": 0, "byteLength": 136}],
"accessors": [
  {"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3", "min": [-0.6, -1, -1], "max": [1, 1, 1]},
  {"bufferView": 0, "byteOffset": 72, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1]},
  {"bufferView": 0, "byteOffset": 80, "componentType": 5126, "count": 2, "type": "VEC4"},
  {"bufferView": 0, "byteOffset": 112, "componentType": 5121, "count": 12, "type": "SCALAR"},
  {"bufferView": 0, "byteOffset": 124, "componentType": 5121, "count": 12, "type": "SCALAR"}],
"materials": [
  {"name": "Red", "pbrMetallicRoughness": {"baseColorFactor": [0.8, 0.2, 0.1, 1], "metallicFactor": 0, "roughnessFactor": 0.4}},
  {"name": "Blue", "pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.3, 0.8, 1], "metallicFactor": 0}}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 0}, "indices": 3, "material": 0},
                           {"attributes": {"POSITION": 0, "NORMAL": 0}, "indices": 4, "material": 1}]}],
"animations": [{"name": "Rock", "samplers": [{"input": 1, "output": 2}],
                "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}]}]})";

}  // namespace

Artifacts small_inputs() {
    const auto ball = [](float x, float y) {
        const float rest = 1 - x * x - y * y;
        return rest > 0 ? 0.5F + 0.5F * glm::vec3(x, y, std::sqrt(rest)) : glm::vec3(0.5F);
    };
    const auto sunset = [](float x, float y) { return glm::vec3(0.5F + x / 2, 0.5F + y / 2, 0.3F); };
    return {
        {"ball_n.png", png_of(16, 16, ball)},
        {"ball.png",
         png_of(16, 16, [](float x, float y) { return glm::vec3(x < 0 ? 0.9F : 0.2F, y < 0 ? 0.7F : 0.4F, 0.3F); })},
        {"paint.png", png_of(16, 16, sunset)},
        {"hill.png", png_of(16, 16, [](float x, float y) { return glm::vec3(1 - (x * x + y * y) / 2); })},
        {"sky.png", png_of(32, 16, sunset)},
        {"matcap.png", png_of(16, 16, ball)},
        {"holed.tga", holed_tga()},
        {"gem.gltf", to_bytes(gem_gltf)},
        {"gem.bin", gem_buffer()},
        {"bumpy.mtl", to_bytes("newmtl Paint\nnorm ball_n.png\n")},
        {"bumpy.obj", to_bytes("mtllib bumpy.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 5 0 0\nv 5.2 0 0\nv 5 0.2 0\n"
                               "vt 0.3 0.6\nvt 0.6 0.6\nvt 0.3 0.9\nusemtl Paint\nf 1/1 2/2 3/3\nf 4 5 6\n")},
        {"step.obj", to_bytes("v -1 0 0\nv 1 0 0\nv 1 2 0\nv -1 2 0\nv -1 0 2\nv 1 0 2\nf 1 2 3 4\nf 5 6 2 1\n")},
        {"bare.mtl", to_bytes("newmtl Paint\nKd 1 0 0\nmap_Kd absent.png\n")},
        {"bare.obj", to_bytes("mtllib bare.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl Paint\nf 1/1 2/1 3/1\n")}};
}

}  // namespace lambent::test
