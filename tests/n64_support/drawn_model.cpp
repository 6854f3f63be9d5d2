#include "n64_support/drawn_model.h"

#include "n64_support/scenes.h"

namespace lambent::n64::test {

Compiled with_drawn_model(Compiled compiled) {
    constexpr int size = 1 << console::tile_size_log2;
    const Scenery& scenery = compiled.scenery.value();
    Model model;
    for (const BakedMaterial& baked : scenery.materials) {
        const IndexedTexture& tile = baked.tile.value();
        const auto entry = [&](float u, float v) {
            return tile.entries[tile.indices(static_cast<int>(u * size), static_cast<int>(v * size))];
        };
        SceneMaterial material{{.finish = baked.finish}, glm::vec4(1)};
        material.color_map = texture_of(size, Texture::Content::color,
                                        [&](float u, float v) { return glm::vec4(entry(u, v).albedo, 1); });
        material.normal_map = texture_of(size, Texture::Content::data, [&](float u, float v) {
            return glm::vec4(0.5F + 0.5F * entry(u, v).normal, 1);
        });
        material.double_sided = false;
        model.meshes.push_back({.material = static_cast<int>(model.materials.size())});
        model.materials.push_back(material);
    }
    for (const Polygon& polygon : scenery.polygons) {
        Mesh& mesh = model.meshes[polygon.material];
        mesh.triangles.push_back(glm::uvec3(0, 1, 2) + static_cast<unsigned>(mesh.vertices.size()));
        for (const PolygonCorner& corner : polygon.corners) {
            const float side = glm::dot(glm::cross(corner.normal, polygon.tangent), polygon.bitangent) < 0 ? -1 : 1;
            mesh.vertices.push_back({corner.position,
                                     corner.normal,
                                     {polygon.tangent, side},
                                     {(corner.texel + 0.5F) / float{size}},
                                     {corner.tint, 1}});
        }
    }
    compiled.model = std::move(model);
    return compiled;
}

}  // namespace lambent::n64::test
