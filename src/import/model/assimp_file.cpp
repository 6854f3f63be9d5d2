#include "import/model/assimp_file.h"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <map>
#include <set>
#include <stdexcept>

#include "base/names.h"
#include "import/find_file.h"
#include "import/model/model_file.h"
#include "import/model/source_model.h"
#include "import/text.h"

namespace lambent {
namespace {

// Some of Assimp's readers ask for ever for the rest of a file that is cut short.
class EndingStream : public Assimp::MemoryIOStream {
public:
    explicit EndingStream(const Bytes& bytes) : MemoryIOStream(bytes.data(), bytes.size()) {}

    std::size_t Read(void* into, std::size_t size, std::size_t count) override {
        constexpr int patience = 10'000;
        const std::size_t items = size == 0 || count == 0 ? 0 : MemoryIOStream::Read(into, size, count);
        empty_reads_ = items == 0 ? empty_reads_ + 1 : 0;
        if (empty_reads_ > patience) throw std::runtime_error("it is cut short");
        return items;
    }

private:
    int empty_reads_ = 0;
};

// Gives Assimp the model, and finds the files that it names as we find its textures.
class ModelFiles : public Assimp::IOSystem {
public:
    ModelFiles(const std::filesystem::path& model, Bytes bytes, const ImportLog& log)
        : folder_(model.parent_path()), log_(log) {
        contents_[model] = std::move(bytes);
    }

    bool Exists(const char* name) const override { return find(name).has_value(); }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const auto file = find(name);
        if (!file) {
            if (missing.empty()) missing = name;
            return nullptr;
        }
        if (!contents_.contains(*file)) {
            log_.progress(std::string(assimp_stage) + file->string(), 0);
            contents_[*file] = log_.files.read(*file);
        }
        return new EndingStream(contents_[*file]);
    }

    std::string missing;  // the first

private:
    std::optional<std::filesystem::path> find(const char* name) const {
        return log_.files.is_file(name) ? name : find_named_file(log_.files, folder_, name);
    }

    std::filesystem::path folder_;
    const ImportLog& log_;
    std::map<std::filesystem::path, Bytes> contents_;
};

// A save that was broken off leaves a start and then nothing, or zeros. Assimp reads past the end of many such files.
void refuse_if_half_written(std::string_view contents, const std::filesystem::path& path) {
    if (contents.starts_with("ply") && contents.find("end_header") == std::string_view::npos)
        throw damaged_model(path, "its header does not end");
    constexpr std::size_t more_than_padding = 32, ten_stl_facets = 500;
    const std::size_t end = contents.find_last_not_of('\0') + 1, zeros = contents.size() - end;
    const bool is_text = contents.find('\0') == end;
    if (is_text ? zeros > more_than_padding : zeros > ten_stl_facets && extension_of(path) == ".stl")
        throw damaged_model(path, fmt::format("its last {} bytes are zero", zeros));
}

// FBX joins its objects by number, but Assimp joins bones and animations to nodes by name. Each node's name comes with
// its class, "Model", which Assimp strips. A serial number in its place stays on the name, and keeps all offsets.
constexpr std::string_view fbx_class = "Model";

void number_fbx_nodes(Bytes& bytes) {
    using namespace std::string_view_literals;
    const std::string_view text = as_text(bytes);
    const std::string_view marker = text.starts_with("Kaydara FBX Binary") ? "\0\1Model"sv : "\"Model::"sv;
    constexpr int numbers = 100'000;
    int number = 0;
    for (std::size_t at = text.find(marker); at != std::string_view::npos; at = text.find(marker, at + 1)) {
        std::ranges::copy(fmt::format("{:05}", number++ % numbers), &bytes[at + marker.find(fbx_class)]);
    }
}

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

}  // namespace

std::shared_ptr<const aiScene> open_with_assimp(const std::filesystem::path& path, Bytes bytes, const ImportLog& log) {
    const std::string extension = extension_of(path);
    refuse_if_half_written(as_text(bytes), path);
    if (extension == ".fbx") number_fbx_nodes(bytes);
    const auto importer = std::make_shared<Assimp::Importer>();
    auto* files = new ModelFiles(path, std::move(bytes), log);
    importer->SetIOHandler(files);  // takes ownership
    // Assimp draws a stick figure for a file without meshes, which is right only for motion capture.
    importer->SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, extension != ".bvh" && extension != ".csm");
    // Assimp 6 would stand the model upright before we do.
    importer->SetPropertyBool("AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION", true);
    const std::string stage = std::string(assimp_stage) + path.string();
    log.progress(stage, 0);
    const aiScene* scene = importer->ReadFile(path.string(), 0);
    const bool is_unsound = scene && !is_sound_scene(*scene);
    if (scene && !is_unsound) scene = importer->ApplyPostProcessing(aiProcess_GenUVCoords);
    log.progress(stage, 1);
    if (is_unsound) throw damaged_model(path, "it refers to a vertex, mesh or material that it lacks");
    if (scene) return {importer, scene};
    const std::string_view fault = importer->GetErrorString();
    if (fault == std::bad_alloc().what()) throw std::bad_alloc();
    const Error damaged = damaged_model(path, as_utf8(std::string(fault)));
    if (!files->missing.empty())
        throw Error(damaged.what(), fmt::format("it needs {}, which is missing", files->missing));
    throw Error(damaged.what(), fault.starts_with("No suitable reader")
                                    ? "save models as glTF 2, GLB, OBJ or FBX, and images as PNG, JPEG or OpenEXR"
                                    : damaged.help());
}

std::string name_in_file(std::string name) {
    const std::size_t digits = name.find_first_not_of("0123456789");
    if (digits == fbx_class.size() && name.compare(digits, 2, "::") == 0) name.erase(0, digits + 2);
    return name;
}

}  // namespace lambent
