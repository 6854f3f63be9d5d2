// Writes a model, its maps, a room, a sprite sheet and a game at three sizes: tiny, usual, and ten times that.
#include <fmt/format.h>

#include <fstream>
#include <iostream>
#include <random>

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

constexpr std::array<Rgb8, 8> inks{{{36, 30, 44},
                                    {88, 84, 104},
                                    {132, 128, 144},
                                    {184, 180, 188},
                                    {44, 28, 20},
                                    {104, 64, 36},
                                    {152, 104, 56},
                                    {204, 160, 96}}};

// Each cell is one of so many kinds of speckled stone or plank.
Picture room(int side, int kinds) {
    Picture picture(side, side);
    std::minstd_rand cells;  // NOLINT(cert-msc32-c,cert-msc51-cpp): every run times the same input
    for (int cell = 0; cell < side * side / 64; ++cell) {
        const unsigned kind = cells() % kinds;
        std::mt19937 specks(kind);
        for (int i = 0; i < 64; ++i) {
            const unsigned shade = i % 8 == 0 || i < 8 ? 0 : specks() % 6 == 0 ? 1 + specks() % 3 : 2;
            picture(cell % (side / 8) * 8 + i % 8, cell / (side / 8) * 8 + i / 8) = inks[kind % 2 * 4 + shade];
        }
    }
    return picture;
}

// Frames of 32x32 in a column, each with other stripes.
Picture sprite_sheet(int frames) {
    Picture picture(32, 32 * frames);
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < 32; ++x) picture(x, y) = inks[1 + (x * (1 + y / 32 % 7) / 9 + y / 5 + y / 224) % 6];
    }
    return picture;
}

// A hero, and so many levels, each with a room, an enemy and an item that turns.
Bytes game(int levels) {
    std::string assets = "format = 1\n[assets.hero]\ninput = 'usual_sheet.png'\nframe = '32x32'\nengine = 'sprite'\n";
    std::string scenes = "[scenes]\n";
    for (int level = 0; level < levels; ++level) {
        assets += fmt::format(
            "[assets.room{0}]\ninput = 'tiny_room.png'\nengine = 'lamp'\n"
            "[assets.enemy{0}]\ninput = 'tiny_sheet.png'\nengine = 'sprite'\n"
            "[assets.item{0}]\ninput = 'tiny.glb'\nsize = '48x48'\nviews = 8\n",
            level);
        scenes += fmt::format("level{0} = ['hero', 'room{0}', 'enemy{0}']\nshop{0} = ['hero', 'item{0}']\n", level);
    }
    const std::string text = assets + scenes;
    return {text.begin(), text.end()};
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
    for (const auto& [name, side, kinds, frames, levels] :
         {std::tuple<std::string, int, int, int, int>("tiny", 160, 8, 1, 1),
          {"usual", 512, 64, 16, 3},
          {"large", 1616, 200, 160, 30}}) {
        files[name + "_room.png"] = encode_png(room(side, kinds));
        files[name + "_sheet.png"] = encode_png(sprite_sheet(frames));
        files[name + "_game.toml"] = game(levels);
    }
    for (const auto& [name, bytes] : files) {
        std::ofstream file(argv[1] / name, std::ios::binary);
        if (!file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes))) return 1;
    }
}
