#include "import/model_file.h"

#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>

#include "base/color.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/names.h"
#include "base/parallel.h"
#include "base/pose.h"
#include "import/assimp_reader.h"
#include "import/assimp_types.h"
#include "import/declared_triangles.h"
#include "import/gltf_preflight.h"
#include "import/image/image_file.h"
#include "import/image/image_list.h"
#include "import/mesh_repair.h"
#include "import/model_materials.h"
#include "import/model_nodes.h"
#include "import/model_size.h"

namespace lambent {
namespace {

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

}  // namespace

bool is_model_file(Files& files, const std::filesystem::path& path) {
    return !has_image_extension(path) && files.is_file(path) && !starts_like_image(files, path);
}

Scene import_model(const std::filesystem::path& path, const InputOptions& options, ImportLog log) {
    const std::string extension = extension_of(path);
    const ModelFormat format = model_format(extension);
    log.skips_missing = options.skip_missing;
    log.progress("reading the model", 0);
    check_model_file_size(path);
    check_triangle_count(declared_triangles(path, limits::triangles), path);
    const Artifacts substitutes = format == ModelFormat::gltf ? preflight_gltf(log.files, path) : Artifacts{};
    const std::shared_ptr<const aiScene> read = read_with_assimp(path, substitutes, log);
    const aiScene& source = *read;

    Scene scene;
    const UpAxis up = options.up.value_or(declared_up(source, extension));
    const NodesByName nodes = import_nodes(source, upright_transform(up), scene);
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
                   fmt::format("{} triangles, {} up (--up changes that)", triangles, "XYZ"[static_cast<int>(up)]));
    std::vector<std::string_view> animations;
    for (const Animation& animation : scene.animations) animations.push_back(animation.name);
    constexpr std::size_t most_listed = 8;
    if (animations.size() > most_listed) {
        animations.resize(most_listed);
        animations.back() = "...";
    }
    if (!animations.empty()) log.report.say("animations", fmt::format("{}", fmt::join(animations, ", ")));
    return scene;
}

}  // namespace lambent
