#include "castle/castle.h"

#include <numbers>

#include "castle/masonry.h"

namespace lambent::example {
namespace {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;
constexpr float repeat_length = 4.4F;  // metres, like every length here
constexpr glm::vec3 upwards{0, 1, 0};

void append_shape(Shape& whole, const Shape& part) {
    for (const glm::uvec3& t : part.triangles)
        whole.triangles.push_back(t + static_cast<unsigned>(whole.positions.size()));
    whole.positions.insert(whole.positions.end(), part.positions.begin(), part.positions.end());
    whole.normals.insert(whole.normals.end(), part.normals.begin(), part.normals.end());
    whole.uvs.insert(whole.uvs.end(), part.uvs.begin(), part.uvs.end());
}

// A flat convex polygon, anticlockwise, with the texture laid on it squarely.
void add_polygon(Shape& whole, const std::vector<glm::vec3>& corners) {
    const glm::vec3 normal = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
    const glm::vec3 right =
        std::abs(normal.y) > 0.99F ? glm::vec3(1, 0, 0) : glm::normalize(glm::cross(upwards, normal));
    Shape part{corners, std::vector(corners.size(), normal)};
    for (unsigned i = 0; i < corners.size(); ++i) {
        part.uvs.push_back(glm::vec2(glm::dot(corners[i], right), glm::dot(corners[i], glm::cross(right, normal))) /
                           repeat_length);
        if (i >= 2) part.triangles.emplace_back(0, i - 1, i);
    }
    append_shape(whole, part);
}

// A band round a vertical axis, from one (radius, height) down to another.
void add_band(Shape& whole, glm::vec3 foot, glm::vec2 top, glm::vec2 bottom, int sides, int rows = 1) {
    Shape part = sheet(sides, rows, [&](float u, float v) {
        const glm::vec2 place = glm::mix(top, bottom, v);
        return foot + glm::vec3(place.x * std::sin(full_turn * u), place.y, place.x * std::cos(full_turn * u));
    });
    // Whole blocks go round, four to a repeat.
    const float repeats = std::round(4 * full_turn * glm::mix(top.x, bottom.x, 0.7F) / repeat_length) / 4;
    for (glm::vec2& uv : part.uvs) uv = {uv.x * repeats, (uv.y * glm::distance(top, bottom) - top.y) / repeat_length};
    append_shape(whole, part);
}

struct Parts {
    Shape brick, stone, roof, paving;

    void add_tower(glm::vec3 foot, float radius, float height, int sides) {
        const float crown = 1.2F * radius, eaves = height + 1.7F;
        add_band(brick, foot, {radius, height}, {1.08F * radius, 0}, sides);
        add_band(stone, foot, {crown, height + 0.5F}, {radius, height}, sides);
        add_band(stone, foot, {crown, eaves}, {crown, height + 0.5F}, sides);
        add_band(roof, foot, {0.02F, eaves + 1.9F * radius}, {crown, eaves}, sides);
    }

    // A wall on arches, with battlements.
    void add_arcade(glm::vec3 from, glm::vec3 to, int arches) {
        constexpr float height = 5.5F, spring = 2.4F, thickness = 1.1F;
        constexpr int facets = 6;
        const float length = glm::distance(from, to), bay = length / arches, radius = 0.33F * bay;
        for (const float side : {1.F, -1.F}) {
            const glm::vec3 along = side * (to - from) / length, out = 0.5F * thickness * glm::cross(along, upwards);
            const auto at = [&](float x, float y, float z = 1) {
                return (side > 0 ? from : to) + x * along + y * upwards + z * out;
            };
            for (int arch = 0; arch < arches; ++arch) {
                const float left = arch * bay, middle = left + bay / 2, right = left + bay;
                const auto rim = [&](int i, float z = 1) {
                    const float angle = full_turn / 2 * i / facets;
                    return at(middle - radius * std::cos(angle), spring + radius * std::sin(angle), z);
                };
                add_polygon(brick, {at(left, 0), at(middle - radius, 0), rim(0), at(left, height)});
                add_polygon(brick, {at(middle + radius, 0), at(right, 0), at(right, height), rim(facets)});
                add_polygon(brick, {at(left, height), rim(facets / 2), at(right, height)});
                add_polygon(stone, {at(middle - radius, 0), at(middle - radius, 0, -1), rim(0, -1), rim(0)});
                for (int i = 0; i < facets; ++i) {
                    add_polygon(brick, {rim(i), rim(i + 1), at(i < facets / 2 ? left : right, height)});
                    if (i < facets / 2) add_polygon(stone, {rim(i), rim(i, -1), rim(i + 1, -1), rim(i + 1)});
                }
                const float a = middle - radius, b = middle + radius, top = height + 0.9F;
                add_polygon(stone, {at(a, height), at(b, height), at(b, top), at(a, top)});
                add_polygon(stone, {at(a, height, -1), at(a, height), at(a, top), at(a, top, -1)});
                if (side > 0) add_polygon(stone, {at(a, top), at(b, top), at(b, top, -1), at(a, top, -1)});
                if (side > 0)
                    add_polygon(stone,
                                {at(left, height), at(right, height), at(right, height, -1), at(left, height, -1)});
            }
        }
    }

    void add_island(float radius) {
        constexpr int sides = 20;
        add_band(paving, {}, {0, 0}, {radius, 0}, sides, 2);
        for (std::size_t i = 0; i < paving.uvs.size(); ++i)
            paving.uvs[i] = glm::vec2(paving.positions[i].x, paving.positions[i].z) / (1.4F * repeat_length);
        add_band(stone, {}, {radius, 0}, {radius + 0.5F, -2.2F}, sides);
    }
};

void add_lamp(GltfWriter& gltf, glm::vec3 position, glm::vec3 color) {
    nlohmann::json& lights = gltf.json["extensions"]["KHR_lights_punctual"]["lights"];
    const std::string name = "lamp " + std::to_string(lights.size());
    nlohmann::json node{{"name", name}, {"translation", {position.x, position.y, position.z}}};
    node["extensions"]["KHR_lights_punctual"]["light"] = lights.size();
    lights.push_back({{"type", "point"}, {"name", name}, {"color", {color.r, color.g, color.b}}, {"intensity", 100}});
    gltf.json["scenes"][0]["nodes"].push_back(gltf.json["nodes"].size());
    gltf.json["nodes"].push_back(node);
    gltf.json["extensionsUsed"] = {"KHR_lights_punctual"};
}

}  // namespace

Bytes castle() {
    const glm::vec3 west{-8, 0, 4.8F}, east{8, 0, 4.8F}, keep{0, 0, -7.5F};
    Parts parts;
    parts.add_island(13);
    parts.add_tower(west, 2, 6.6F, 12);
    parts.add_tower(east, 2, 6.6F, 12);
    parts.add_tower(keep, 2.9F, 8.8F, 16);
    const auto join = [&](glm::vec3 from, float from_radius, glm::vec3 to, float to_radius) {
        const glm::vec3 along = glm::normalize(to - from);
        parts.add_arcade(from + 0.85F * from_radius * along, to - 0.85F * to_radius * along, 3);
    };
    join(west, 2, east, 2);
    join(east, 2, keep, 2.9F);
    join(keep, 2.9F, west, 2);

    GltfWriter gltf;
    gltf.add_object("walls", parts.brick,
                    add_masonry(gltf, "brick", {4, 8, 0.028F, 0, {190, 112, 78}, {160, 84, 62}, {150, 128, 108}}));
    gltf.add_object("dressings", parts.stone,
                    add_masonry(gltf, "stone", {4, 8, 0.026F, 0, {192, 178, 150}, {168, 156, 134}, {130, 120, 104}}));
    gltf.add_object("roofs", parts.roof,
                    add_masonry(gltf, "slate", {4, 6, 0.022F, 0.03F, {70, 118, 140}, {56, 92, 122}, {44, 66, 88}}));
    gltf.add_object("ground", parts.paving,
                    add_masonry(gltf, "paving", {4, 4, 0.035F, 0, {168, 162, 144}, {142, 140, 128}, {96, 116, 76}}));
    add_lamp(gltf, {0, 1.8F, -2.2F}, {1, 0.45F, 0.1F});
    add_lamp(gltf, {4.4F, 1.8F, 7.6F}, {1, 0.35F, 0.08F});
    add_lamp(gltf, {7.6F, 1.8F, -3.2F}, {0.1F, 0.45F, 1});
    add_lamp(gltf, {-7.6F, 1.8F, -3.2F}, {0.7F, 0.15F, 1});
    return gltf.glb();
}

}  // namespace lambent::example
