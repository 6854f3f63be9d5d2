#include "n64_support/scenes.h"

#include "base/pose.h"

namespace lambent::n64::test {

Mesh surface_mesh(int columns, int rows, const std::function<glm::vec3(float, float)>& point) {
    Mesh mesh;
    for (int y = 0; y <= rows; ++y) {
        for (int x = 0; x <= columns; ++x) {
            const float u = static_cast<float>(x) / columns, v = static_cast<float>(y) / rows, step = 1e-3F;
            const float inner = std::clamp(v, step, 1 - step);
            const glm::vec3 across = unit_or(point(u + step, inner) - point(u - step, inner), {1, 0, 0});
            const glm::vec3 normal = unit_or(glm::cross(across, point(u, v + step) - point(u, v - step)), {0, 1, 0});
            mesh.vertices.push_back({point(u, v), normal, {across, 1}, {glm::vec2(u, 1 - v)}});
            if (x == columns || y == rows) continue;
            const unsigned first = y * (columns + 1) + x, above = first + columns + 1;
            mesh.triangles.emplace_back(first, first + 1, above + 1);
            mesh.triangles.emplace_back(first, above + 1, above);
        }
    }
    return mesh;
}

Mesh sphere_mesh(glm::vec3 centre, float radius, int columns) {
    return surface_mesh(columns, columns / 2, [&](float u, float v) {
        return centre + radius * to_glm(console::direction_from(2 * console::pi * u, console::pi * (v - 0.5F)));
    });
}

Mesh quad_mesh(glm::vec3 corner, glm::vec3 across, glm::vec3 up) {
    return surface_mesh(1, 1, [&](float u, float v) { return corner + u * across + v * up; });
}

Mesh with_uvs(Mesh mesh, glm::mat2 transform, glm::vec2 offset) {
    for (Vertex& vertex : mesh.vertices) vertex.uv[0] = transform * vertex.uv[0] + offset;
    return mesh;
}

Mesh floor_mesh(float repeats) { return with_uvs(quad_mesh({-3, 0, 3}, {6, 0, 0}, {0, 0, -6}), glm::mat2(repeats)); }

TextureUse texture_of(int size, Texture::Content content, const std::function<glm::vec4(float, float)>& color) {
    Image::Floats pixels;
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) pixels.push_back(color((x + 0.5F) / size, (y + 0.5F) / size));
    }
    return {std::make_shared<Texture>(Image{size, size, pixels}, content)};
}

void add_part(Scene& scene, Mesh mesh, const SceneMaterial& material) {
    const auto index = static_cast<int>(scene.meshes.size());
    mesh.material = index;
    scene.meshes.push_back(std::move(mesh));
    scene.materials.push_back(material);
    scene.nodes.emplace_back();
    scene.instances.push_back({index, index, index});
}

Scene bending_body() {
    Scene scene;
    Mesh body = sphere_mesh({0, 0, 0}, 1, 12);
    body.bones = {{0}, {1}};
    for (Vertex& vertex : body.vertices) {
        vertex.position.y *= 2.5F;
        vertex.normal = glm::normalize(vertex.normal / glm::vec3(1, 2.5F, 1));
        const float upper = std::clamp(0.5F + 0.4F * vertex.position.y, 0.F, 1.F);
        body.influences.push_back({{0, 1, 0, 0}, {1 - upper, upper, 0, 0}});
    }
    scene.meshes = {body, sphere_mesh({2, -1.5F, 0}, 0.6F, 6)};
    scene.materials.resize(1);
    scene.nodes = {{"root"}, {"top", 0}, {"ball"}};
    scene.instances = {{0, 0}, {2, 1}};
    const auto track = [](int node, glm::vec3 shift, glm::vec3 angles) {
        return Track{node,
                     {{0, glm::vec3(0)}, {1, shift}},
                     {{0, glm::quat(1, 0, 0, 0)}, {1, glm::quat(angles)}},
                     {{0, glm::vec3(1)}}};
    };
    scene.animations = {{"Bend", 0, 1, {track(1, glm::vec3(0), {0, 0, 1.57F}), track(2, {0, 1, 0}, {2, 0, 0})}}};
    return scene;
}

Scene still_life() {
    Scene scene;
    Mesh ball = sphere_mesh({-0.9F, 0, 0}, 1, 64);
    for (Vertex& vertex : ball.vertices) vertex.color = {0.9F, 0.5F + 0.4F * vertex.normal.y, 0.2F, 1};
    SceneMaterial bumpy;
    bumpy.normal_map = texture_of(128, Texture::Content::data, [](float u, float v) {
        return glm::vec4(0.5F + 0.25F * std::sin(16 * console::pi * u), 0.5F + 0.25F * std::sin(20 * v), 0.9F, 1);
    });
    add_part(scene, ball, bumpy);

    SceneMaterial shiny{{.finish = {.highlight = 0.5F, .tightness = 20}}, {0.1F, 0.2F, 0.6F, 1}};
    add_part(scene, sphere_mesh({0.8F, -0.45F, 0.3F}, 0.6F, 32), shiny);
    add_part(scene, sphere_mesh({0, -0.9F, 0.8F}, 0.2F, 12), {{.finish = {.unlit = true}}, {0.2F, 0.9F, 0.2F, 1}});

    Mesh card = quad_mesh({0.3F, 0.3F, 0}, {1.2F, 0, 0}, {0, 0.9F, 0});
    for (Vertex& vertex : card.vertices) vertex.uv[0].x = 1 - vertex.uv[0].x;
    SceneMaterial holed{.alpha_mode = AlphaMode::mask};
    holed.color_map = texture_of(64, Texture::Content::color, [](float u, float v) {
        return glm::vec4(u, 0.1F, 0.3F, std::hypot(u - 0.35F, v - 0.5F) < 0.25F ? 0 : 1);
    });
    add_part(scene, card, holed);
    return scene;
}

Scene tiled_cylinder() {
    Mesh mesh = surface_mesh(64, 1, [](float u, float v) {
        return to_glm(console::direction_from(2 * console::pi * u, 0)) + glm::vec3(0, 2 * v, 0);
    });
    for (Vertex& vertex : mesh.vertices) vertex.uv[0] *= glm::vec2(16, 8);
    Scene scene;
    add_part(scene, mesh, ribbed_material(glm::vec3(0.4F)));
    return scene;
}

SceneMaterial ribbed_material(glm::vec3 color) {
    SceneMaterial material{.color = {color, 1}, .double_sided = false};
    material.normal_map = texture_of(64, Texture::Content::data, [](float, float v) {
        return glm::vec4(0.5F, 0.5F + 0.2F * std::sin(4 * console::pi * v), 0.95F, 1);
    });
    return material;
}

}  // namespace lambent::n64::test
