#include "import/model/assimp_materials.h"

#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "import/image/image_file.h"

namespace lambent {
namespace {

class AssimpImages {
public:
    AssimpImages(const aiScene& source, SourceModel& model) : source_(source), model_(model) {}

    int named(const std::string& name) {
        const aiTexture* texture = source_.GetEmbeddedTexture(name.c_str());
        if (!texture) return model_.image_named(name);
        const auto [entry, is_new] = embedded_.emplace(texture, model_.images.size());
        if (is_new)
            model_.images.push_back(
                copy_of(*texture, texture->mFilename.length > 0 ? texture->mFilename.C_Str() : name));
        return entry->second;
    }

private:
    static SourceImage copy_of(const aiTexture& texture, const std::string& name) {
        // A height of 0 is Assimp's mark for a whole image file.
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(texture.pcData);
        if (texture.mHeight == 0) return {name, Bytes(bytes, bytes + texture.mWidth)};
        check_image_size(texture.mWidth, texture.mHeight, name);
        Image::Bytes8 pixels;
        for (const aiTexel& texel : std::span(texture.pcData, std::size_t{texture.mWidth} * texture.mHeight)) {
            pixels.emplace_back(texel.r, texel.g, texel.b, texel.a);
        }
        return {name, Image{static_cast<int>(texture.mWidth), static_cast<int>(texture.mHeight), std::move(pixels)}};
    }

    const aiScene& source_;
    SourceModel& model_;
    std::map<const aiTexture*, int> embedded_;
};

class AssimpMaterial {
public:
    AssimpMaterial(const aiMaterial& source, AssimpImages& images) : source_(source), images_(images) {}

    SourceMaterial read(bool is_fbx) const {
        SourceMaterial material{.name = source_.GetName().C_Str()};
        material.color = {color(AI_MATKEY_COLOR_DIFFUSE, material.color.r), 1};
        material.specular = color(AI_MATKEY_COLOR_SPECULAR, 0);
        material.emission = color(AI_MATKEY_COLOR_EMISSIVE, 0);
        material.is_mirror = number(AI_MATKEY_REFLECTIVITY) > 0.5F || number(AI_MATKEY_METALLIC_FACTOR) > 0.5F;
        material.color_map = map({aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR});
        material.specular_map = map({aiTextureType_SPECULAR});
        material.normal_map = map({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT});
        material.opacity_map = map({aiTextureType_OPACITY});
        material.emission_map = map({aiTextureType_EMISSIVE});
        material.roughness_map = map({aiTextureType_DIFFUSE_ROUGHNESS});
        if (is_fbx && source_.GetTextureCount(aiTextureType_NORMAL_CAMERA) == 0)
            material.normal_scale = number(AI_MATKEY_BUMPSCALING).value_or(1);
        material.is_stand_in = material.name == AI_DEFAULT_MATERIAL_NAME && !material.color_map;
        material.set_opacity(number(AI_MATKEY_OPACITY).value_or(1));
        material.set_shininess(number(AI_MATKEY_SHININESS).value_or(0), 100);
        if (const auto gloss = number(AI_MATKEY_GLOSSINESS_FACTOR)) material.roughness = 1 - *gloss;
        return material;
    }

private:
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

    glm::vec3 color(const char* key, unsigned type, unsigned index, float grey) const {
        aiColor4D value(grey, grey, grey, 1);
        source_.Get(key, type, index, value);
        return std::isfinite(value.r + value.g + value.b) ? glm::vec3(value.r, value.g, value.b) : glm::vec3(grey);
    }

    // The first of these that the material has.
    SourceMap map(std::initializer_list<aiTextureType> types) const {
        const auto wrap = [](int mode) {
            if (mode == aiTextureMapMode_Wrap) return Wrap::repeat;
            return mode == aiTextureMapMode_Mirror ? Wrap::mirror : Wrap::clamp;
        };
        for (const aiTextureType type : types) {
            aiString name;
            if (source_.GetTexture(type, 0, &name) != AI_SUCCESS || name.length == 0) continue;
            aiUVTransform transform;
            source_.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
            return {images_.named(name.C_Str()),
                    static_cast<unsigned>(whole_number(AI_MATKEY_UVWSRC(type, 0))),
                    upward_uv_transform({transform.mScaling.x, transform.mScaling.y},
                                        {transform.mTranslation.x, transform.mTranslation.y}),
                    {{wrap(whole_number(AI_MATKEY_MAPPINGMODE_U(type, 0))),
                      wrap(whole_number(AI_MATKEY_MAPPINGMODE_V(type, 0)))}}};
        }
        return {};
    }

    const aiMaterial& source_;
    AssimpImages& images_;
};

bool has_more_than_white(const aiMesh& mesh) {
    return mesh.HasVertexColors(0) &&
           std::any_of(mesh.mColors[0], mesh.mColors[0] + mesh.mNumVertices,
                       [](const aiColor4D& color) { return color.r + color.g + color.b < 3; });
}

}  // namespace

void read_assimp_materials(const aiScene& source, const std::string& extension, SourceModel& model) {
    AssimpImages images(source, model);
    for (const aiMaterial* stored : std::span(source.mMaterials, source.mNumMaterials)) {
        SourceMaterial& material =
            model.materials.emplace_back(AssimpMaterial(*stored, images).read(extension == ".fbx"));
        if (material.is_stand_in) material.name = "default";
        if (material.name.empty()) material.name = fmt::format("material {}", model.materials.size());
    }
    // In formats for scans and printing, a vertex's colour is the colour, and Assimp makes a material up.
    if (extension == ".fbx" || extension == ".dae") return;
    for (const aiMesh* mesh : std::span(source.mMeshes, source.mNumMeshes)) {
        glm::vec4& color = model.materials[mesh->mMaterialIndex].color;
        if (has_more_than_white(*mesh)) color = {1, 1, 1, color.a};
    }
}

}  // namespace lambent
