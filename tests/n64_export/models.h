// Small models that use every feature of an export.
#pragma once

#include "n64_support/scenes.h"

namespace lambent::n64::test {

// Highlights, holes and an unlit part, under two lamps.
inline Compiled small_object(int index_bits = 8) {
    return compile(
        still_life(),
        {.n64 = {.triangles = 500, .texture_bytes = 4096 * index_bits, .index_bits = index_bits, .lamps = 2}});
}

inline Compiled small_figure() {
    Project project{.n64 = {.texture_bytes = 16 << 10, .index_bits = 8, .lamps = 1}};
    project.input.animation = "Bend";
    return compile(bending_body(), project);
}

// A tower with tiles, a tinted floor with mirrored tiles, a fence with holes, and a ball with pages.
inline Compiled small_scene(int lamps, Look look = {}) {
    Scene scene = tiled_cylinder();
    Mesh floor = quad_mesh({-3, 0, 3}, {6, 0, 0}, {0, 0, -6});
    for (Vertex& vertex : floor.vertices) {
        vertex.uv[0] *= 5;
        vertex.color = {0.7F, 1, 0.7F, 1};
    }
    SceneMaterial paving = ribbed_material(glm::vec3(0.4F));
    paving.normal_map.sampler.wrap = {Wrap::repeat, Wrap::mirror};
    add_part(scene, floor, paving);
    Mesh fence = quad_mesh({-2.8F, 0, 1.5F}, {2, 0, 0}, {0, 1, 0});
    for (Vertex& vertex : fence.vertices) vertex.uv[0] *= 3;
    SceneMaterial slats{.alpha_mode = AlphaMode::mask}, striped;
    slats.color_map = texture_of(64, Texture::Content::color,
                                 [](float u, float) { return glm::vec4(0.6F, 0.6F, 0.1F, u < 0.5F ? 1 : 0); });
    add_part(scene, fence, slats);
    striped.color_map =
        texture_of(16, Texture::Content::color, [](float, float v) { return glm::vec4(0.2F, 0.3F, v, 1); });
    add_part(scene, sphere_mesh({1.9F, 0.7F, 1.2F}, 0.7F, 12), striped);
    return compile(scene,
                   {.light = {.look = look}, .n64 = {.triangles = 600, .texture_bytes = 15 << 10, .lamps = lamps}});
}

}  // namespace lambent::n64::test
