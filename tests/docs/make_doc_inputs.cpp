// Writes small stand-ins for the files that the manual's examples name.
#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <iostream>

#include "cli/write_files.h"
#include "made_images/made_images.h"
#include "models/gltf_writer.h"

namespace {

using namespace lambent;
using namespace lambent::test;

Bytes walking_ball() {
    example::GltfWriter model;
    const int node =
        model.add_object("Ball", example::ball({}, glm::vec3(1), 12), model.add_material("Red", {200, 40, 40}, 1));
    const int times = model.add_accessor(std::vector{0.F, 1.F}, "SCALAR");
    const int places = model.add_accessor(std::vector<glm::vec3>{{0, 0, 0}, {2, 0, 0}}, "VEC3");
    nlohmann::json& animation = model.json["animations"].emplace_back();
    animation["name"] = "Walk";
    animation["samplers"][0] = {{"input", times}, {"output", places}};
    animation["channels"][0] = {{"sampler", 0}, {"target", {{"node", node}, {"path", "translation"}}}};
    return model.glb();
}

Artifacts images() {
    const Pixels ball = ball_normals(32);
    const Pixels sheet = paint(96, 32, [&](int x, int y) { return ball(x % 32, y); });
    const auto orange = [](glm::vec4 pixel) { return glm::vec4(1, 0.5F, 0, pixel.a); };
    const Pixels bumps = paint(32, 32, [](int x, int) {
        return glm::vec4(0.5F * glm::normalize(glm::vec3(0.4F * std::sin(x), 0, 1)) + 0.5F, 1);
    });
    constexpr std::size_t sky_width = 4, sky_height = 2;
    return {
        {"frames/1.png", png_file(ball)},
        {"frames/2.png", png_file(ball)},
        {"hero.png", png_file(recolor(ball, orange))},
        {"sprite.png", png_file(recolor(ball, orange))},
        {"flame.gif", gif_file({{recolor(ball_normals(16, false), orange)}})},
        {"knight.png", png_file(recolor(ball, orange))},
        {"knight.json", to_bytes(R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 32, "h": 32}, "duration": 100}],
            "meta": {"frameTags": [{"name": "run", "from": 0, "to": 0}]}})")},
        {"dungeon.tmx", to_bytes(R"(<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
            <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="bricks.png"/></tileset>
            <layer name="Rocks" width="2" height="1"><data encoding="csv">1,2</data></layer></map>)")},
        {"hero_n.png", png_file(ball)},
        {"walk.png", png_file(recolor(sheet, orange))},
        {"walk_n.png", png_file(sheet)},
        {"coin.png", png_file(recolor(ball, [](glm::vec4 pixel) { return glm::vec4(glm::vec3(pixel.b), pixel.a); }))},
        {"bricks.png", png_file(recolor(bumps, orange))},
        {"bricks_n.png", png_file(bumps)},
        {"sky.hdr", to_bytes("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n" +
                             std::string(4 * sky_width * sky_height, '\x80'))}};
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: make_doc_inputs FOLDER\n";
        return 2;
    }
    std::filesystem::current_path(argv[1]);
    Artifacts files = images();
    files["model.glb"] = files["statue.glb"] = files["hero.glb"] = walking_ball();
    write_files(files, {});

    Assimp::Importer importer;
    return Assimp::Exporter().Export(importer.ReadFile("model.glb", 0), "gltf2", "castle.gltf") != aiReturn_SUCCESS;
}
