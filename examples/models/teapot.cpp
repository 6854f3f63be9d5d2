#include <glm/gtc/constants.hpp>

#include "encode/png.h"
#include "models/gltf_writer.h"
#include "models/models.h"

namespace lambent::example {
namespace {

constexpr Rgb8 turquoise{32, 184, 190};
constexpr Rgb8 gold{255, 190, 56};
constexpr Rgb8 coral{238, 62, 66};
constexpr Rgb8 cream{255, 240, 208};

// The pattern on the pot's band, by its texture coordinates: flowers with a boss between each two.
struct Ornament {
    float height = 0;  // in heights of the band
    Rgb8 color = cream;
};

constexpr int flowers = 7;
constexpr glm::vec2 band_shape{1.55F * flowers, 1};

Ornament ornament_at(glm::vec2 uv) {
    const auto dome = [](glm::vec2 offset, glm::vec2 radii) {
        return std::sqrt(std::max(1 - glm::dot(offset / radii, offset / radii), 0.F));
    };
    const float repeat = band_shape.x / flowers;
    const glm::vec2 at(repeat * (glm::fract(uv.x * flowers) - 0.5F), uv.y - 0.5F);
    if (const float heart = dome(at, glm::vec2(0.14F)); heart > 0) return {0.05F + 0.1F * heart, gold};
    constexpr float sector = glm::two_pi<float>() / 6;
    const float angle = sector * (glm::fract(std::atan2(at.y, at.x) / sector + 0.5F) - 0.5F);
    const glm::vec2 on_petal = glm::length(at) * glm::vec2(std::cos(angle), std::sin(angle)) - glm::vec2(0.28F, 0);
    if (const float petal = dome(on_petal, {0.2F, 0.14F}); petal > 0) return {0.09F * petal, coral};
    const float boss = dome({std::abs(at.x) - repeat / 2, at.y}, glm::vec2(0.17F));
    return boss > 0 ? Ornament{0.13F * boss, turquoise} : Ornament{};
}

int add_band_material(GltfWriter& file) {
    const glm::ivec2 size(1024, 96);
    const glm::vec2 pixel = 1.F / glm::vec2(size);
    Picture colors(size.x, size.y), normals(size.x, size.y);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) * pixel;
            const auto rise = [&](glm::vec2 step) {
                return ornament_at(uv + step).height - ornament_at(uv - step).height;
            };
            const glm::vec2 slope = glm::vec2(rise({pixel.x, 0}), rise({0, -pixel.y})) / (2.F * pixel * band_shape);
            const glm::u8vec3 normal(127.5F * glm::normalize(glm::vec3(-slope, 1)) + 128.F);
            colors(x, y) = ornament_at(uv).color;
            normals(x, y) = {normal.x, normal.y, normal.z};
        }
    }
    const int material = file.add_material("Band", {255, 255, 255}, 0.5F);
    const int color_map = file.add_texture(encode_png(colors)), normal_map = file.add_texture(encode_png(normals));
    file.json["materials"][material]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = color_map;
    file.json["materials"][material]["normalTexture"]["index"] = normal_map;
    return material;
}

Shape hoop(float radius, float height, float thickness) {
    return sheet(40, 8, [=](float u, float v) {
        const float around = glm::two_pi<float>() * u, over = glm::two_pi<float>() * v;
        const float reach = radius + thickness * std::sin(over);
        return glm::vec3(-reach * std::sin(around), height + thickness * std::cos(over), -reach * std::cos(around));
    });
}

}  // namespace

Bytes teapot() {
    GltfWriter file;
    const int glaze = file.add_material("Glaze", turquoise, 0.4F);
    const int gilt = file.add_material("Gold", gold, 0.3F);
    const int enamel = file.add_material("Enamel", coral, 0.4F);
    const int band = add_band_material(file);
    constexpr int ribs = 12, rib_columns = 6 * ribs;
    file.add_object("Knob", ball({0, 2.42F, 0}, glm::vec3(0.17F)), gilt);
    file.add_object("Lid",
                    lathe({{0.05F, 2.32F, 0}, {0.16F, 2.21F, 0.02F}, {0.42F, 2.11F, 0.08F}, {0.56F, 1.9F, 0.07F}},
                          rib_columns, 7, ribs),
                    enamel);
    file.add_object("Rim", hoop(0.55F, 1.89F, 0.07F), gilt);
    file.add_object("Shoulder",
                    lathe({{0.52F, 1.88F, 0.03F}, {0.79F, 1.75F, 0.1F}, {0.97F, 1.55F, 0.11F}, {0.99F, 1.36F, 0.05F}},
                          rib_columns, 7, ribs),
                    glaze);
    file.add_object("Upper hoop", hoop(0.98F, 1.37F, 0.055F), gilt);
    file.add_object("Waist", lathe({{0.98F, 1.37F, 0}, {1.04F, 1.07F, 0}, {0.98F, 0.77F, 0}}, 40, 6), band);
    file.add_object("Lower hoop", hoop(0.98F, 0.77F, 0.055F), gilt);
    file.add_object("Belly",
                    lathe({{0.99F, 0.78F, 0.05F}, {0.95F, 0.56F, 0.12F}, {0.73F, 0.3F, 0.11F}, {0.38F, 0.17F, 0.03F}},
                          rib_columns, 7, ribs),
                    glaze);
    file.add_object(
        "Foot",
        lathe({{0.42F, 0.24F, 0}, {0.45F, 0.13F, 0}, {0.61F, 0.04F, 0}, {0.55F, -0.03F, 0}, {0, -0.03F, 0}}, 32, 10),
        gilt);
    file.add_object("Spout",
                    tube({{0.7F, 0.72F, 0.27F},
                          {1.13F, 0.9F, 0.23F},
                          {1.28F, 1.3F, 0.15F},
                          {1.37F, 1.64F, 0.11F},
                          {1.54F, 1.82F, 0.1F}},
                         14, 16),
                    glaze);
    file.add_object("Lip",
                    tube({{1.48F, 1.775F, 0.09F},
                          {1.52F, 1.805F, 0.125F},
                          {1.57F, 1.84F, 0.12F},
                          {1.58F, 1.847F, 0.07F},
                          {1.55F, 1.826F, 0}},
                         14, 8),
                    gilt);
    file.add_object("Handle",
                    tube({{-0.75F, 1.55F, 0.1F},
                          {-1.13F, 1.8F, 0.1F},
                          {-1.49F, 1.6F, 0.115F},
                          {-1.48F, 1.1F, 0.105F},
                          {-1.17F, 0.7F, 0.09F},
                          {-0.75F, 0.52F, 0.1F}},
                         12, 24),
                    enamel);
    return file.glb();
}

}  // namespace lambent::example
