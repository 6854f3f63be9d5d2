#include "n64_export/tiny3d_model.h"

#include <fmt/format.h>

#include <map>

#include "n64_export/tiny3d_skeleton.h"

namespace lambent::n64 {
namespace {

using Json = nlohmann::json;

// The importer raises red, green and blue to this power, and then truncates all four channels to bytes.
constexpr double importer_exponent = 0.4545;

glm::vec4 color_for_importer(glm::u8vec4 bytes) {
    const glm::dvec4 middle = glm::min((glm::dvec4(bytes) + 0.5) / 255.0, 1.0);
    return {glm::pow(glm::dvec3(middle), glm::dvec3(1 / importer_exponent)), middle.a};
}

// What the importer requires of Fast64's data. It takes the texture's size from here. The texture is a reference, so
// tiny3d loads nothing by itself.
Json fast64_material(const GameTexture& texture, int group) {
    constexpr int texel = 1, shade = 4, zero_b = 15, zero_d = 7, zero_alpha = 7, bilinear = 2, opaque_layer = 1;
    const Json combiner{{"A", texel},
                        {"B", zero_b},
                        {"C", shade},
                        {"D", zero_d},
                        {"A_alpha", zero_alpha},
                        {"B_alpha", zero_alpha},
                        {"C_alpha", zero_alpha},
                        {"D_alpha", texel}};
    const Json settings{{"g_mdsft_cycletype", 0},
                        {"g_mdsft_text_filt", bilinear},
                        {"g_cull_back", 1},
                        {"g_cull_front", 0},
                        {"g_fog", 0},
                        {"g_tex_gen", 0},
                        {"set_rendermode", 0}};
    const Json reference{{"use_tex_reference", 1},
                         {"tex_reference", std::to_string(group + 1)},
                         {"tex_reference_size", {texture.indices.width, texture.indices.height}}};
    return {{"combiner1", combiner},
            {"combiner2", combiner},
            {"rdp_settings", settings},
            {"draw_layer", {{"sm64", opaque_layer}}},
            {"tex0", reference}};
}

int add_preview_texture(GltfWriter& file, const lambent_texture& layout, std::size_t number) {
    constexpr int clamped = 33071, mirrored = 33648, repeated = 10497;
    const auto wrap = [&](bool is_mirrored) { return !layout.repeats ? clamped : is_mirrored ? mirrored : repeated; };
    const int sampler =
        file.append("samplers", {{"wrapS", wrap(layout.mirrored_s)}, {"wrapT", wrap(layout.mirrored_t)}});
    return file.append("textures",
                       {{"source", file.append("images", {{"uri", png_name(number)}})}, {"sampler", sampler}});
}

GltfMesh mesh_of(const GamePart& part, const GameTexture& texture) {
    GltfMesh mesh{.normals = part.normals, .triangles = part.triangles};
    const glm::vec2 size(texture.indices.width, texture.indices.height);
    for (const console::Vertex& vertex : part.vertices) {
        mesh.positions.push_back(glm::vec3(vertex.x, vertex.y, vertex.z) / console::position_unit);
        mesh.uvs.push_back((glm::vec2(vertex.s, vertex.t) / console::texel_unit + 0.5F) / size);
    }
    for (const glm::u8vec4 color : part.colors) mesh.colors.push_back(color_for_importer(color));
    return mesh;
}

}  // namespace

std::string png_name(std::size_t texture) { return fmt::format("{:03}.png", texture); }

Bytes tiny3d_model(const GameAsset& asset) {
    GltfWriter file;
    file.json["asset"]["generator"] = "Lambent";
    std::map<int, int> previews, materials;
    for (std::size_t i = 0; i < asset.parts.size(); ++i) {
        const GamePart& part = asset.parts[i];
        const int number = part.fields.texture;
        const GameTexture& texture = asset.textures[number];
        if (!previews.contains(number)) previews.emplace(number, add_preview_texture(file, texture.layout, number));
        if (!materials.contains(part.group)) {
            const Json color{{"baseColorTexture", {{"index", previews[number]}}}, {"metallicFactor", 0}};
            materials[part.group] =
                file.append("materials", {{"name", fmt::format("group{:04}", part.group)},
                                          {"pbrMetallicRoughness", color},
                                          {"extras", {{"f3d_mat", fast64_material(texture, part.group)}}}});
        }
        // The importer shares the start of one name with another, so all are equally long.
        file.add_mesh(fmt::format("part{:05}", i), mesh_of(part, texture), materials[part.group]);
    }
    if (asset.skeleton) add_skeleton(file, asset.skeleton->rig);
    return file.glb();
}

}  // namespace lambent::n64
