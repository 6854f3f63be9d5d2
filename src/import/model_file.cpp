#include "import/model_file.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <set>

#include "base/color.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/names.h"
#include "base/parallel.h"
#include "base/pose.h"
#include "import/assimp_types.h"
#include "import/find_file.h"
#include "import/image_list.h"
#include "import/mesh_repair.h"
#include "import/model_materials.h"
#include "import/model_nodes.h"
#include "import/model_size.h"

namespace lambent {
namespace {

// Finds the files that a model names as we find its textures, and notes them.
class ModelFiles : public Assimp::DefaultIOSystem {
public:
    explicit ModelFiles(std::filesystem::path folder) : folder_(std::move(folder)) {}

    bool Exists(const char* name) const override { return find(name).has_value(); }

    Assimp::IOStream* Open(const char* name, const char* mode) override {
        const auto file = find(name);
        if (!file) {
            if (missing.empty()) missing = name;
            return nullptr;
        }
        check_model_file_size(*file);
        opened.insert(*file);
        return DefaultIOSystem::Open(file->c_str(), mode);
    }

    std::set<std::filesystem::path> opened;
    std::string missing;  // the first

private:
    std::optional<std::filesystem::path> find(const char* name) const {
        std::error_code absent;
        return std::filesystem::is_regular_file(name, absent) ? name : find_named_file(folder_, name);
    }

    std::filesystem::path folder_;
};

ModelFormat model_format(const std::string& extension) {
    if (extension == ".gltf" || extension == ".glb" || extension == ".vrm") return ModelFormat::gltf;
    if (extension == ".obj") return ModelFormat::obj;
    return extension == ".fbx" ? ModelFormat::fbx : ModelFormat::other;
}

UpAxis declared_up(const aiScene& source, const std::string& extension) {
    int axis = 1;
    if (source.mMetaData) source.mMetaData->Get("UpAxis", axis);
    const bool for_printing = extension == ".stl" || extension == ".3mf" || extension == ".amf";
    if (axis == 0) return UpAxis::x;
    return axis == 2 || for_printing ? UpAxis::z : UpAxis::y;
}

glm::mat4 upright_transform(UpAxis up) {
    if (up == UpAxis::x) return glm::mat3(0, 1, 0, -1, 0, 0, 0, 0, 1);
    return up == UpAxis::z ? glm::mat3(1, 0, 0, 0, 0, -1, 0, 1, 0) : glm::mat3(1);
}

Vertex import_vertex(const aiMesh& source, unsigned index, ModelFormat format, const std::vector<UvSource>& uv_sets) {
    Vertex vertex{to_glm(source.mVertices[index])};
    if (source.mNormals) vertex.normal = unit_or(to_glm(source.mNormals[index]), glm::vec3(0));
    // Only glTF says which way a stored tangent frame faces.
    if (format == ModelFormat::gltf && source.mTangents && source.mBitangents && vertex.normal != glm::vec3(0)) {
        const glm::vec3 tangent = unit_or(to_glm(source.mTangents[index]), glm::vec3(0));
        const float side = glm::dot(glm::cross(vertex.normal, tangent), to_glm(source.mBitangents[index]));
        if (std::abs(side) > 0) vertex.tangent = {tangent, side < 0 ? -1 : 1};
    }
    for (std::size_t set = 0; set < vertex.uv.size(); ++set) {
        const UvSource from = uv_sets.empty() ? UvSource{0, {1, 0, 0, -1, 0, 1}} : uv_sets[set % uv_sets.size()];
        const aiVector3D* stored = source.mTextureCoords[source.HasTextureCoords(from.channel) ? from.channel : 0];
        if (!stored) continue;
        const glm::vec2 uv = from.transform * glm::vec3(stored[index].x, stored[index].y, 1);
        if (glm::length(uv) < 1e9F) vertex.uv[set] = uv;
    }
    for (int channel = 0; channel < 4 && source.mColors[0]; ++channel) {
        const float stored = source.mColors[0][index][channel];
        const float value = std::isnan(stored) ? 1 : std::clamp(stored, 0.F, 1.F);
        vertex.color[channel] = format == ModelFormat::gltf || channel == 3 ? value : srgb_to_linear(value);
    }
    return vertex;
}

// Keeps each vertex's four strongest bones.
void import_skin(const aiMesh& source, const NodesByName& nodes, Mesh& mesh) {
    for (const aiBone* bone : std::span(source.mBones, std::min(source.mNumBones, 65535U))) {
        const auto node = nodes.find(bone->mName.C_Str());
        if (node == nodes.end()) continue;
        mesh.influences.resize(mesh.vertices.size());
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
            auto& [bones, weights] = mesh.influences[weight.mVertexId];
            int weakest = 0;
            for (int slot = 1; slot < 4; ++slot) weakest = weights[slot] < weights[weakest] ? slot : weakest;
            if (!std::isfinite(weight.mWeight) || weight.mWeight <= weights[weakest]) continue;
            weights[weakest] = weight.mWeight;
            bones[weakest] = mesh.bones.size();
        }
        mesh.bones.push_back({node->second, to_glm(bone->mOffsetMatrix)});
    }
    for (auto& [bones, weights] : mesh.influences) {
        if (weights != glm::vec4(0)) weights /= weights.x + weights.y + weights.z + weights.w;
    }
}

Mesh import_mesh(const aiMesh& source, ModelFormat format, const std::vector<UvSource>& uv_sets,
                 const NodesByName& nodes) {
    Mesh mesh{.name = source.mName.C_Str(), .material = static_cast<int>(source.mMaterialIndex)};
    mesh.vertices.reserve(source.mNumVertices);
    for (unsigned index = 0; index < source.mNumVertices; ++index) {
        mesh.vertices.push_back(import_vertex(source, index, format, uv_sets));
    }
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        if (face.mNumIndices == 3) mesh.triangles.emplace_back(face.mIndices[0], face.mIndices[1], face.mIndices[2]);
    }
    import_skin(source, nodes, mesh);
    return mesh;
}

const aiScene& read_with_assimp(Assimp::Importer& importer, const std::filesystem::path& path, const ImportLog& log) {
    auto* files = new ModelFiles(path.parent_path());
    importer.SetIOHandler(files);  // takes ownership
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
    const aiScene* source = importer.ReadFile(
        path.string(), aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_GenUVCoords);
    if (!source || !source->mRootNode) {
        throw Error(fmt::format("{}: cannot read it as a model: {}", path.string(), importer.GetErrorString()),
                    files->missing.empty() ? "export it again, as glTF 2, GLB, OBJ or FBX"
                                           : fmt::format("it needs {}, which is missing", files->missing));
    }
    log.files_read.insert(log.files_read.end(), files->opened.begin(), files->opened.end());
    if (lower_case(files->missing).ends_with(".mtl") && files->opened.size() == 1) {
        log.report.say("warning", fmt::format("{} is missing, so the model has no colours", files->missing));
    }
    return *source;
}

}  // namespace

bool is_model_file(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    if (extension.empty() || has_image_extension(path) || is_directory(path)) return false;
    return model_format(extension) != ModelFormat::other || Assimp::Importer().IsExtensionSupported(extension);
}

Scene import_model(const std::filesystem::path& path, std::optional<UpAxis> up, const ImportLog& log) {
    const std::string extension = lower_case(path.extension().string());
    const ModelFormat format = model_format(extension);
    check_declared_model_size(path, format);
    log.progress("reading the model", 0);
    Assimp::Importer importer;
    const aiScene& source = read_with_assimp(importer, path, log);

    Scene scene;
    if (!up) up = declared_up(source, extension);
    const NodesByName nodes = import_nodes(source, upright_transform(*up), scene);
    std::int64_t triangles = 0;
    for (const Instance& instance : scene.instances) triangles += source.mMeshes[instance.mesh]->mNumFaces;
    check_triangle_count(triangles, path);

    const auto uv_sets = import_materials(source, format, path, scene, log);
    scene.meshes.resize(source.mNumMeshes);
    for_each_index(scene.meshes.size(), [&](std::size_t index) {
        const unsigned material = source.mMeshes[index]->mMaterialIndex;
        scene.meshes[index] = import_mesh(*source.mMeshes[index], format, uv_sets[material], nodes);
        repair_mesh(scene.meshes[index], scene.materials[material].normal_map.uv_set);
    });
    std::erase_if(scene.instances, [&](const Instance& placed) { return scene.meshes[placed.mesh].triangles.empty(); });
    if (scene.instances.empty()) {
        throw Error(path.string() + ": the model has no triangles",
                    "export its faces, not only points, lines or bones");
    }
    log.report.say("model",
                   fmt::format("{} triangles, {} up (--up changes that)", triangles, "XYZ"[static_cast<int>(*up)]));
    return scene;
}

}  // namespace lambent
