#include "castle/masonry.h"

#include "encode/png.h"

namespace lambent::example {
namespace {

// From 0 to 1, and the same for the same numbers.
float scatter(glm::ivec2 block, unsigned salt) {
    const unsigned mixed = (73U * block.x + 179U * block.y + 31U * salt + 5U) * 2654435761U;
    return static_cast<float>((mixed ^ mixed >> 15) * 2246822519U >> 16) / 65535;
}

struct Spot {
    float height;  // in repeats
    glm::vec3 color;
};

Spot spot_at(const Masonry& masonry, glm::vec2 uv) {
    const glm::vec2 counts(masonry.columns, masonry.rows);
    glm::vec2 place = glm::fract(uv) * counts;
    place.x = glm::mod(place.x + 0.5F * std::floor(place.y), counts.x);
    const glm::ivec2 block(place);
    const glm::vec2 within = glm::fract(place), from_edge = glm::min(within, 1.F - within) / counts;
    const float raised = glm::smoothstep(0.F, masonry.joint, std::min(from_edge.x, from_edge.y));
    const float tilt = 0.03F * (scatter(block, 1) - 0.5F) * (within.x - 0.5F);
    const glm::vec3 stone = glm::mix(to_linear(masonry.first), to_linear(masonry.second), scatter(block, 2));
    return {raised * (0.55F * masonry.joint + masonry.overlap * within.y + tilt * 0.5F),
            glm::mix(to_linear(masonry.mortar), stone, glm::smoothstep(0.1F, 0.5F, raised))};
}

}  // namespace

int add_masonry(GltfWriter& gltf, const std::string& name, const Masonry& masonry) {
    constexpr int size = 256;
    constexpr float step = 0.5F / size;
    Picture colors(size, size), normals(size, size);
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / float{size};
            const auto fall = [&](glm::vec2 way) {
                return spot_at(masonry, uv - way).height - spot_at(masonry, uv + way).height;
            };
            const glm::u8vec3 normal(128.F +
                                     127.F * glm::normalize(glm::vec3(fall({step, 0}), fall({0, -step}), 2 * step)));
            colors(x, y) = to_rgb8(spot_at(masonry, uv).color);
            normals(x, y) = {normal.r, normal.g, normal.b};
        }
    }
    const int color_map = gltf.add_texture(encode_png(colors)), normal_map = gltf.add_texture(encode_png(normals));
    const int material = gltf.add_material(name, {255, 255, 255}, masonry.overlap > 0 ? 0.6F : 1);
    gltf.json["materials"][material]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = color_map;
    gltf.json["materials"][material]["normalTexture"]["index"] = normal_map;
    return material;
}

}  // namespace lambent::example
