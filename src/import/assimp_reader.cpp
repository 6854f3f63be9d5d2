#include "import/assimp_reader.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <set>
#include <span>

#include "base/error.h"
#include "base/names.h"
#include "import/find_file.h"
#include "import/model_size.h"

namespace lambent {
namespace {

// Finds the files that a model names as we find its textures, and notes them.
class ModelFiles : public Assimp::DefaultIOSystem {
public:
    ModelFiles(Files& files, std::filesystem::path folder, const Artifacts& substitutes)
        : files_(files), folder_(std::move(folder)), substitutes_(substitutes) {}

    bool Exists(const char* name) const override { return find(name).has_value(); }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        for (const auto& [path, bytes] : substitutes_) {
            if (path.filename() == std::filesystem::path(name).filename())
                return new Assimp::MemoryIOStream(bytes.data(), bytes.size());
        }
        const auto file = find(name);
        if (!file || (extension_of(*file) == ".mtl" && files_.size(*file) == 0)) {
            if (missing.empty()) missing = name;
            return nullptr;
        }
        check_model_file_size(*file);
        opened.insert(*file);
        const auto [held, is_new] = held_.try_emplace(*file);
        if (is_new) held->second = files_.read(*file);
        return new Assimp::MemoryIOStream(held->second.data(), held->second.size());
    }

    std::set<std::filesystem::path> opened;
    std::string missing;  // the first

private:
    std::optional<std::filesystem::path> find(const char* name) const {
        return files_.is_file(name) ? name : find_named_file(files_, folder_, name);
    }

    Files& files_;
    Artifacts held_;
    std::filesystem::path folder_;
    const Artifacts& substitutes_;
};

template <class Item, class Test>
bool all_sound(const Item* items, unsigned count, const Test& is_sound) {
    return count == 0 || (items && std::all_of(items, items + count, is_sound));
}

bool is_sound_mesh(const aiMesh* mesh, unsigned materials) {
    if (!mesh || mesh->mMaterialIndex >= materials || (mesh->mNumVertices > 0 && !mesh->mVertices)) return false;
    const auto is_vertex = [&](unsigned index) { return index < mesh->mNumVertices; };
    const auto is_sound_face = [&](const aiFace& face) {
        return face.mNumIndices > 0 && all_sound(face.mIndices, face.mNumIndices, is_vertex);
    };
    const auto is_sound_bone = [&](const aiBone* bone) {
        return bone &&
               all_sound(bone->mWeights, bone->mNumWeights, [&](const auto& w) { return is_vertex(w.mVertexId); });
    };
    return all_sound(mesh->mFaces, mesh->mNumFaces, is_sound_face) &&
           all_sound(mesh->mBones, mesh->mNumBones, is_sound_bone);
}

// Assimp's own validation also refuses a whole model for an empty mesh or a stray light.
bool is_sound_scene(const aiScene& scene) {
    std::vector<const aiNode*> nodes{scene.mRootNode};
    std::set<const aiNode*> seen;
    while (!nodes.empty()) {
        const aiNode* node = nodes.back();
        nodes.pop_back();
        if (!node) continue;
        if (!seen.insert(node).second || (node->mNumChildren > 0 && !node->mChildren)) return false;
        if (!all_sound(node->mMeshes, node->mNumMeshes, [&](unsigned mesh) { return mesh < scene.mNumMeshes; }))
            return false;
        nodes.insert(nodes.end(), node->mChildren, node->mChildren + node->mNumChildren);
    }
    const auto exists = [](const void* item) { return item != nullptr; };
    const auto is_sound_animation = [&](const aiAnimation* a) {
        return a && all_sound(a->mChannels, a->mNumChannels, exists);
    };
    return scene.mRootNode && all_sound(scene.mMaterials, scene.mNumMaterials, exists) &&
           all_sound(scene.mTextures, scene.mNumTextures, exists) &&
           all_sound(scene.mLights, scene.mNumLights, exists) &&
           all_sound(scene.mAnimations, scene.mNumAnimations, is_sound_animation) &&
           all_sound(scene.mMeshes, scene.mNumMeshes,
                     [&](const aiMesh* mesh) { return is_sound_mesh(mesh, scene.mNumMaterials); });
}

// Exporters name a library of materials even for a model that has none.
bool names_a_material(const aiScene& scene) {
    return std::any_of(scene.mMeshes, scene.mMeshes + scene.mNumMeshes, [&](const aiMesh* mesh) {
        const std::string name = scene.mMaterials[mesh->mMaterialIndex]->GetName().C_Str();
        return name != AI_DEFAULT_MATERIAL_NAME && name != "None" && name != "(null)";
    });
}

}  // namespace

std::shared_ptr<const aiScene> read_with_assimp(const std::filesystem::path& path, const Artifacts& substitutes,
                                                const ImportLog& log) {
    const auto importer = std::make_shared<Assimp::Importer>();
    auto* files = new ModelFiles(log.files, path.parent_path(), substitutes);
    files->opened.insert(path);
    importer->SetIOHandler(files);  // takes ownership
    // Assimp draws a stick figure for a file without meshes, which is right only for motion capture.
    const std::string extension = extension_of(path);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, extension != ".bvh" && extension != ".csm");
    const aiScene* scene = importer->ReadFile(path.string(), 0);
    if (scene && !is_sound_scene(*scene)) {
        throw Error(path.string() + ": it refers to a vertex, mesh or material that it does not hold",
                    "export it again");
    }
    if (scene) scene = importer->ApplyPostProcessing(aiProcess_Triangulate | aiProcess_GenUVCoords);
    if (!scene && importer->GetErrorString() == std::string_view(std::bad_alloc().what())) throw std::bad_alloc();
    if (!scene) {
        throw Error(fmt::format("{}: cannot read it as a model: {}", path.string(), importer->GetErrorString()),
                    files->missing.empty()
                        ? "save models as glTF 2, GLB, OBJ or FBX, and images as PNG, JPEG or OpenEXR"
                        : fmt::format("it needs {}, which is missing", files->missing));
    }
    if (lower_case(files->missing).ends_with(".mtl") && files->opened.size() == 1 && names_a_material(*scene)) {
        log.miss(fmt::format("{}: its materials are in {}, which is missing or empty", path.string(), files->missing),
                 "put that beside the model");
    }
    return {importer, scene};
}

}  // namespace lambent
