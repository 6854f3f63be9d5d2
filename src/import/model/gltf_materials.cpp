#include "import/model/gltf_materials.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lambent::gltf {
namespace {

Sampler read_sampler(const Json& source) {
    constexpr int gl_nearest = 9728, gl_clamp_to_edge = 33071, gl_mirrored_repeat = 33648;
    const auto wrap = [&](const char* key) {
        const int mode = source.value(key, 0);
        if (mode == gl_clamp_to_edge) return Wrap::clamp;
        return mode == gl_mirrored_repeat ? Wrap::mirror : Wrap::repeat;
    };
    return {{wrap("wrapS"), wrap("wrapT")}, source.value("magFilter", 0) == gl_nearest};
}

glm::mat3x2 read_uv_transform(const Json& source) {
    const glm::vec2 scale = vector_of(source, "scale", glm::vec2(1));
    const float angle = source.value("rotation", 0.F), cosine = std::cos(angle), sine = std::sin(angle);
    return {scale.x * glm::vec2(cosine, -sine), scale.y * glm::vec2(sine, cosine),
            vector_of(source, "offset", glm::vec2(0))};
}

// The share of light that passes through all of the material. None passes through metal.
float transmission_of(const Json& material) {
    const Json &glass = extension(material, "KHR_materials_transmission"),
               &base = member(material, "pbrMetallicRoughness");
    if (glass.contains("transmissionTexture")) return 0;
    const float metal = base.contains("metallicRoughnessTexture") ? 0 : base.value("metallicFactor", 1.F);
    return glass.value("transmissionFactor", 0.F) * (1 - metal);
}

// Velvet may be black under its sheen, and so have no other colour.
glm::vec3 with_sheen(glm::vec3 color, const Json& sheen) {
    constexpr float share_if_roughest = 0.3F;  // of the light that the fibres reflect, over all directions
    if (sheen.contains("sheenColorTexture")) return color;
    const glm::vec3 reflected = share_if_roughest * sheen.value("sheenRoughnessFactor", 0.F) *
                                vector_of(sheen, "sheenColorFactor", glm::vec3(0));
    return color * (1 - std::max({reflected.r, reflected.g, reflected.b})) + reflected;
}

}  // namespace

int Materials::of_primitive(const Json& primitive) {
    const int index = primitive.value("material", -1);
    const auto [entry, is_new] = materials_.emplace(index, model_.materials.size());
    if (is_new) {
        model_.materials.push_back(index < 0 ? SourceMaterial{.is_stand_in = true}
                                             : read(file_.item("materials", index)));
    }
    return entry->second;
}

SourceMaterial Materials::read(const Json& source) {
    SourceMaterial material{.name = source.value("name", ""), .maps_replace_colors = false, .is_physical = true};
    ++named_;
    if (material.name.empty()) material.name = fmt::format("material {}", named_);
    read_reflectance(source, material);
    if (!material.color_map)
        material.color = {with_sheen(material.color, extension(source, "KHR_materials_sheen")), material.color.a};
    material.normal_map = map(source, "normalTexture");
    material.normal_scale = member(source, "normalTexture").value("scale", 1.F);
    material.emission_map = map(source, "emissiveTexture");
    const glm::vec3 emission = vector_of(source, "emissiveFactor", glm::vec3(0)) *
                               extension(source, "KHR_materials_emissive_strength").value("emissiveStrength", 1.F);
    material.emission = emission / std::max({emission.r, emission.g, emission.b, 1.F});
    material.double_sided = source.value("doubleSided", false);
    material.unlit = member(source, "extensions").contains("KHR_materials_unlit");

    const std::string mode = source.value("alphaMode", "");
    if (mode == "BLEND") material.alpha_mode = AlphaMode::blend;
    if (mode == "MASK") {
        material.alpha_mode = AlphaMode::mask;
        material.alpha_cutoff = source.value("alphaCutoff", material.alpha_cutoff);
    }
    if (const float clear = transmission_of(source); clear > 0) {
        material.alpha_mode = AlphaMode::blend;
        material.color.a *= 1 - std::min(clear, 1.F);
    }
    return material;
}

void Materials::read_reflectance(const Json& source, SourceMaterial& material) {
    if (member(source, "extensions").contains("KHR_materials_pbrSpecularGlossiness")) {
        const Json& glossy = extension(source, "KHR_materials_pbrSpecularGlossiness");
        material.color = vector_of(glossy, "diffuseFactor", glm::vec4(1));
        material.color_map = map(glossy, "diffuseTexture");
        material.specular = vector_of(glossy, "specularFactor", glm::vec3(1));
        material.specular_map = map(glossy, "specularGlossinessTexture");
        material.glossiness = glossy.value("glossinessFactor", 1.F);
        // A painted model that is a perfect mirror all over has only been left with the default.
        if (material.color_map && !material.specular_map && material.specular == glm::vec3(1)) material.specular = {};
        return;
    }
    const Json& metallic = member(source, "pbrMetallicRoughness");
    material.color = vector_of(metallic, "baseColorFactor", glm::vec4(1));
    material.color_map = map(metallic, "baseColorTexture");
    material.roughness = metallic.value("roughnessFactor", 1.F);
    material.roughness_map = map(metallic, "metallicRoughnessTexture");
    // Converters from specular-glossiness keep a metal's colour here, with an index of refraction of 0 or 1000.
    const float ior = extension(source, "KHR_materials_ior").value("ior", 1.5F);
    const float reflectance = std::pow((ior - 1) / (ior + 1), 2.F);
    if (constexpr float above_any_gem = 0.5F; reflectance > above_any_gem) {
        const Json& tint = extension(source, "KHR_materials_specular");
        material.specular =
            reflectance * tint.value("specularFactor", 1.F) * vector_of(tint, "specularColorFactor", glm::vec3(1));
        material.specular_map = map(tint, "specularColorTexture");
    }
}

SourceMap Materials::map(const Json& owner, const char* key) {
    const Json& use = member(owner, key);
    if (!use.contains("index")) return {};
    const Json& texture = file_.item("textures", use["index"]);
    // Ours first. The formats that cannot be read are still named, so that they are not passed over in silence.
    for (const Json* holder :
         {&extension(texture, "EXT_texture_webp"), &texture, &extension(texture, "KHR_texture_basisu"),
          &extension(texture, "EXT_texture_avif"), &extension(texture, "MSFT_texture_dds")}) {
        if (!holder->contains("source")) continue;
        const Json& transform = extension(use, "KHR_texture_transform");
        return {image(holder->at("source")), transform.value("texCoord", use.value("texCoord", 0U)),
                read_uv_transform(transform),
                texture.contains("sampler") ? read_sampler(file_.item("samplers", texture["sampler"])) : Sampler{}};
    }
    return {};
}

int Materials::image(const Json& index) {
    const Json& source = file_.item("images", index);
    const bool is_in_view = source.contains("bufferView");
    const std::string_view uri = is_in_view ? "" : std::string_view(source.at("uri").get_ref<const std::string&>());
    if (!is_in_view && !uri.starts_with("data:")) return model_.image_named(std::string(uri));
    const auto [entry, is_new] = images_.emplace(index, model_.images.size());
    if (!is_new) return entry->second;
    const auto bytes = is_in_view ? file_.view(source["bufferView"]) : std::span<const std::uint8_t>();
    model_.images.push_back({source.value("name", fmt::format("images[{}]", index.dump())),
                             is_in_view ? Bytes(bytes.begin(), bytes.end()) : decode_data_uri(uri)});
    return entry->second;
}

}  // namespace lambent::gltf
