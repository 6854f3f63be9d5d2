// Writes a sprite, and a model and its maps at three sizes: tiny, as large as a detailed prop, and ten times that.
#include <fstream>
#include <iostream>

#include "encode/png.h"
#include "models/gltf_writer.h"

namespace {

using namespace lambent;

Picture ripples(int side, bool as_normals) {
    Picture picture(side, side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const glm::vec3 wave(0.4F * std::sin(0.21F * x), 0.4F * std::sin(0.17F * y), 1);
            const glm::u8vec3 bytes(127.5F * glm::normalize(wave) + 127.9F);
            picture(x, y) = as_normals ? Rgb8{bytes.x, bytes.y, bytes.z} : Rgb8{bytes.z, bytes.x, 60};
        }
    }
    return picture;
}

Bytes knobbly_ball(int columns, const Bytes& color_map, const Bytes& normal_map) {
    example::GltfWriter file;
    const int material = file.add_material("Paint", {255, 255, 255}, 0.5F);
    const int colors = file.add_texture(color_map);
    const int normals = file.add_texture(normal_map);
    file.json["materials"][material]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = colors;
    file.json["materials"][material]["normalTexture"]["index"] = normals;
    example::Shape ball = example::ball({}, glm::vec3(1), columns);
    for (glm::vec3& at : ball.positions) at *= 1 + 0.2F * std::sin(7 * at.x) * std::sin(7 * at.y) * std::sin(7 * at.z);
    ball.normals.clear();
    file.add_object("Ball", ball, material);
    return file.glb();
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: make_bench_inputs FOLDER\n";
        return 2;
    }
    Artifacts files;
    for (const auto& [name, columns, side] :
         {std::tuple<std::string, int, int>("tiny", 10, 16), {"usual", 316, 2048}, {"large", 1000, 6476}}) {
        const Bytes& colors = files[name + ".png"] = encode_png(ripples(side, false));
        const Bytes& normals = files[name + "_n.png"] = encode_png(ripples(side, true));
        files[name + ".glb"] = knobbly_ball(columns, colors, normals);
    }
    for (const auto& [name, bytes] : files) {
        std::ofstream file(argv[1] / name, std::ios::binary);
        if (!file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes))) return 1;
    }
}
