#include "import/model_materials.h"

#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <span>

#include "base/color.h"
#include "import/model_textures.h"

namespace lambent {
namespace {

// One of Assimp's materials, read in the conventions of its format.
class MaterialReader {
public:
    MaterialReader(const aiMaterial& source, ModelFormat format) : source_(source), format_(format) {}

    void name_textures(TextureSet& textures) const {
        for (const auto& slot : {color_slot(), normal_slot(), opacity_slot(), emission_slot(), roughness_slot()}) {
            if (slot) textures[slot->name];
        }
    }

    SceneMaterial read(const TextureSet& textures, std::vector<UvSource>& uv_sets) const {
        SceneMaterial material;
        material.name = source_.GetName().C_Str();
        material.color_map = use(color_slot(), textures, uv_sets);
        material.normal_map = use(normal_slot(), textures, uv_sets);
        material.opacity_map = use(opacity_slot(), textures, uv_sets);
        material.emission_map = use(emission_slot(), textures, uv_sets);
        // Outside glTF, a texture replaces the colour; exporters leave anything there.
        material.color = !is_gltf() && material.color_map ? glm::vec4(1) : color(AI_MATKEY_COLOR_DIFFUSE, 0.8F);
        const bool lost_emission_map = emission_slot() && !material.emission_map;
        if (!lost_emission_map) material.emission = color(AI_MATKEY_COLOR_EMISSIVE, 0);
        if (!is_gltf() && material.emission_map) material.emission = glm::vec3(1);
        if (is_gltf()) {
            material.normal_scale = number(AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0)).value_or(1);
            material.double_sided = whole_number(AI_MATKEY_TWOSIDED) != 0;
        }
        read_alpha(material);
        material.finish = finish(material, textures);
        return material;
    }

private:
    struct Slot {
        aiTextureType type;
        TextureName name;
    };

    bool is_gltf() const { return format_ == ModelFormat::gltf; }

    std::optional<float> number(const char* key, unsigned type, unsigned index) const {
        float value = 0;
        const bool found = source_.Get(key, type, index, value) == AI_SUCCESS && std::isfinite(value);
        return found ? std::optional(value) : std::nullopt;
    }

    int whole_number(const char* key, unsigned type, unsigned index) const {
        int value = 0;
        source_.Get(key, type, index, value);
        return value;
    }

    glm::vec4 color(const char* key, unsigned type, unsigned index, float grey) const {
        aiColor4D value(grey, grey, grey, 1);
        source_.Get(key, type, index, value);
        if (!std::isfinite(value.r + value.g + value.b + value.a)) return {grey, grey, grey, 1};
        return glm::clamp(glm::vec4(value.r, value.g, value.b, value.a), 0.F, 1.F);
    }

    std::optional<Slot> first_slot(std::initializer_list<aiTextureType> types, TextureRole role) const {
        for (const aiTextureType type : types) {
            aiString name;
            if (source_.GetTexture(type, 0, &name) == AI_SUCCESS && name.length > 0) {
                return Slot{type, {name.C_Str(), role}};
            }
        }
        return std::nullopt;
    }
    std::optional<Slot> color_slot() const {
        return first_slot({aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}, TextureRole::color);
    }
    std::optional<Slot> normal_slot() const {
        return first_slot({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT},
                          TextureRole::normal);
    }
    std::optional<Slot> opacity_slot() const { return first_slot({aiTextureType_OPACITY}, TextureRole::opacity); }
    std::optional<Slot> emission_slot() const { return first_slot({aiTextureType_EMISSIVE}, TextureRole::color); }
    std::optional<Slot> roughness_slot() const {
        return first_slot({is_gltf() ? aiTextureType_UNKNOWN : aiTextureType_DIFFUSE_ROUGHNESS},
                          TextureRole::roughness);
    }

    // Assimp's v grows upwards.
    glm::mat3x2 uv_transform(aiTextureType type) const {
        aiUVTransform stored;
        source_.Get(AI_MATKEY_UVTRANSFORM(type, 0), stored);
        const glm::vec2 scale(stored.mScaling.x, stored.mScaling.y),
            shift(stored.mTranslation.x, stored.mTranslation.y);
        if (!is_gltf()) return {scale.x, 0, 0, -scale.y, shift.x, 1 - shift.y};
        // Recovers KHR_texture_transform's own offset, which Assimp has moved to suit a turn about the centre.
        const float cosine = std::cos(-stored.mRotation), sine = std::sin(-stored.mRotation);
        const glm::vec2 offset(shift.x - 0.5F * scale.x * (1 - cosine + sine),
                               0.5F * scale.y * (sine + cosine - 1) + 1 - scale.y - shift.y);
        const glm::vec2 along_u = scale.x * glm::vec2(cosine, -sine), along_v = scale.y * glm::vec2(sine, cosine);
        return {along_u, -along_v, along_v + offset};
    }

    TextureUse use(const std::optional<Slot>& slot, const TextureSet& textures, std::vector<UvSource>& uv_sets) const {
        if (!slot || !textures.at(slot->name)) return {};
        const UvSource wanted{static_cast<unsigned>(whole_number(AI_MATKEY_UVWSRC(slot->type, 0))),
                              uv_transform(slot->type)};
        const int set = static_cast<int>(std::ranges::find(uv_sets, wanted) - uv_sets.begin());
        if (set == 2) return {};
        if (set == std::ssize(uv_sets)) uv_sets.push_back(wanted);
        const auto wrap = [](int mode) {
            if (mode == aiTextureMapMode_Wrap) return Wrap::repeat;
            return mode == aiTextureMapMode_Mirror ? Wrap::mirror : Wrap::clamp;
        };
        constexpr int gl_nearest = 9728;
        return {textures.at(slot->name),
                set,
                {{wrap(whole_number(AI_MATKEY_MAPPINGMODE_U(slot->type, 0))),
                  wrap(whole_number(AI_MATKEY_MAPPINGMODE_V(slot->type, 0)))},
                 whole_number(AI_MATKEY_GLTF_MAPPINGFILTER_MAG(slot->type, 0)) == gl_nearest}};
    }

    void read_alpha(SceneMaterial& material) const {
        if (!is_gltf()) {
            // Exporters disagree on whether 0 is clear or solid, and nobody models a wholly clear part.
            const float opacity = number(AI_MATKEY_OPACITY).value_or(1);
            material.color.a = opacity > 0 && !material.opacity_map ? std::min(opacity, 1.F) : 1;
            if (material.opacity_map) material.alpha_mode = AlphaMode::mask;
            if (material.color.a < 1) material.alpha_mode = AlphaMode::blend;
            return;
        }
        aiString mode;
        source_.Get(AI_MATKEY_GLTF_ALPHAMODE, mode);
        if (mode == aiString("BLEND")) material.alpha_mode = AlphaMode::blend;
        if (mode == aiString("MASK")) {
            material.alpha_mode = AlphaMode::mask;
            material.alpha_cutoff = number(AI_MATKEY_GLTF_ALPHACUTOFF).value_or(0.5F);
        }
        const float transmission = number(AI_MATKEY_TRANSMISSION_FACTOR).value_or(0);
        if (transmission > 0 && source_.GetTextureCount(aiTextureType_TRANSMISSION) == 0) {
            material.alpha_mode = AlphaMode::blend;
            material.color.a *= 1 - std::min(transmission, 1.F);
        }
    }

    std::optional<float> roughness(const TextureSet& textures) const {
        if (const auto slot = roughness_slot(); slot && textures.at(slot->name)) {
            const float factor = is_gltf() ? number(AI_MATKEY_ROUGHNESS_FACTOR).value_or(1) : 1;
            return factor * textures.at(slot->name)->image()(0, 0).g;
        }
        if (const auto gloss = number(AI_MATKEY_GLOSSINESS_FACTOR)) return 1 - *gloss;
        if (is_gltf()) return number(AI_MATKEY_ROUGHNESS_FACTOR);
        // These invert what Blender's exporters do.
        const float shininess = number(AI_MATKEY_SHININESS).value_or(0);
        if (shininess <= 0) return std::nullopt;
        return 1 - std::sqrt(shininess / (format_ == ModelFormat::obj ? 1000 : 100));
    }

    Finish finish(const SceneMaterial& material, const TextureSet& textures) const {
        Finish result{.unlit = is_gltf() && whole_number(AI_MATKEY_SHADING_MODEL) == aiShadingMode_Unlit};
        if (const auto found = roughness(textures)) {
            // In tenths, so that like materials share their palettes and tables.
            const float rough = std::round(10 * std::clamp(*found, 0.1F, 1.F)) / 10;
            result.highlight = std::max(0.8F - rough, 0.F);
            // The Blinn-Phong exponent that matches GGX, kept wide enough to cover a few pixels.
            result.tightness = std::round(std::clamp(2 / std::pow(rough, 4.F) - 2, 8.F, 64.F));
        }
        if (!material.emission_map && material.emission != glm::vec3(0)) {
            const glm::vec3 albedo = glm::min(glm::vec3(material.color) + material.emission, 1.F);
            result.glow = luminance(material.emission) / luminance(albedo);
        }
        return result;
    }

    const aiMaterial& source_;
    ModelFormat format_;
};

// Glass is left out so that what lies behind it shows, unless glass is all there is.
void keep_lone_glass(std::vector<SceneMaterial>& materials, const std::vector<bool>& used) {
    for (std::size_t index = 0; index < used.size(); ++index) {
        const SceneMaterial& material = materials[index];
        if (used[index] && (material.alpha_mode != AlphaMode::blend || material.color.a >= 0.5F)) return;
    }
    for (SceneMaterial& material : materials) material.color.a = 1;
}

}  // namespace

std::vector<std::vector<UvSource>> import_materials(const aiScene& source, ModelFormat format,
                                                    const std::filesystem::path& model, Scene& scene,
                                                    const ImportLog& log) {
    const unsigned count = source.mNumMaterials;
    std::vector<bool> used(count);
    std::vector<bool> painted(count);
    for (const aiMesh* mesh : std::span(source.mMeshes, source.mNumMeshes)) {
        used[mesh->mMaterialIndex] = true;
        if (mesh->HasVertexColors(0)) painted[mesh->mMaterialIndex] = true;
    }
    TextureSet textures;
    for (unsigned index = 0; index < count; ++index) {
        if (used[index]) MaterialReader(*source.mMaterials[index], format).name_textures(textures);
    }
    load_textures(textures, source, model, log);

    std::vector<std::vector<UvSource>> uv_sets(count);
    scene.materials.resize(count);
    for (unsigned index = 0; index < count; ++index) {
        if (!used[index]) continue;
        SceneMaterial material = MaterialReader(*source.mMaterials[index], format).read(textures, uv_sets[index]);
        const bool is_stand_in =
            format == ModelFormat::gltf ? index == count - 1 : material.name == AI_DEFAULT_MATERIAL_NAME;
        if (is_stand_in && !material.color_map) material = {{"default"}};
        if (painted[index] && (is_stand_in || format != ModelFormat::gltf))
            material.color = {1, 1, 1, material.color.a};
        scene.has_albedo |= !is_stand_in || painted[index] || material.color_map;
        if (material.name.empty()) material.name = fmt::format("material {}", index + 1);
        if (material.emission_map) {
            material.glowing_material = static_cast<int>(scene.materials.size());
            scene.materials.push_back({{material.name, {.highlight = 0, .glow = 1}}});
        }
        scene.materials[index] = std::move(material);
    }
    keep_lone_glass(scene.materials, used);
    return uv_sets;
}

}  // namespace lambent
