#include "import/model/assimp_reader.h"

#include <assimp/scene.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <span>

#include "base/color.h"
#include "base/names.h"
#include "base/parallel.h"
#include "import/model/assimp_file.h"
#include "import/model/assimp_materials.h"
#include "import/model/polygon.h"

namespace lambent {
namespace {

glm::vec3 to_glm(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }
glm::quat to_glm(const aiQuaternion& turn) { return {turn.w, turn.x, turn.y, turn.z}; }
glm::mat4 to_glm(const aiMatrix4x4& matrix) { return glm::transpose(glm::make_mat4(&matrix.a1)); }

// FBX names an axis and its sign for each direction. Zero if it does not.
glm::vec3 declared_axis(const aiScene& source, const std::string& name) {
    int axis = -1, sign = 1;
    if (source.mMetaData && source.mMetaData->Get(name, axis)) source.mMetaData->Get(name + "Sign", sign);
    glm::vec3 direction(0);
    if (axis >= 0 && axis < 3) direction[axis] = sign < 0 ? -1 : 1;
    return direction;
}

Vertex assimp_vertex(const aiMesh& source, unsigned index, std::span<const unsigned> uv_channels) {
    Vertex vertex{to_glm(source.mVertices[index])};
    if (source.mNormals) vertex.normal = to_glm(source.mNormals[index]);
    for (std::size_t set = 0; set < uv_channels.size(); ++set) {
        const aiVector3D* stored =
            source.mTextureCoords[source.HasTextureCoords(uv_channels[set]) ? uv_channels[set] : 0];
        if (stored) vertex.uv[set] = {stored[index].x, 1 - stored[index].y};
    }
    if (source.mColors[0]) {
        const aiColor4D& color = source.mColors[0][index];
        vertex.color = {srgb_to_linear(color.r), srgb_to_linear(color.g), srgb_to_linear(color.b), color.a};
    }
    return vertex;
}

class AssimpScene {
public:
    AssimpScene(const aiScene& source, std::string extension) : source_(source), extension_(std::move(extension)) {}

    SourceModel read() && {
        read_axes();
        read_assimp_materials(source_, extension_, model_);
        model_.meshes.resize(source_.mNumMeshes);
        first_channels_.push_back(0);
        for (int index = 0; index < std::ssize(model_.meshes); ++index) {
            const aiMesh& mesh = *source_.mMeshes[index];
            model_.meshes[index] = {.name = name_in_file(mesh.mName.C_Str()),
                                    .material = static_cast<int>(mesh.mMaterialIndex)};
            if (mesh.HasVertexColors(0)) model_.painted_meshes.insert(index);
            first_channels_.push_back(first_channels_.back() + static_cast<int>(mesh.mNumAnimMeshes));
        }
        read_nodes();
        for (const aiAnimation* animation : std::span(source_.mAnimations, source_.mNumAnimations))
            read_animation(*animation);
        for_each_index(model_.meshes.size(), [&](std::size_t index) { read_mesh(index); });
        for (const aiLight* light : std::span(source_.mLights, source_.mNumLights)) read_light(*light);
        return std::move(model_);
    }

private:
    void read_axes() {
        static const std::set<std::string> with_z_up{".3mf", ".amf", ".blend", ".stl"};
        if (with_z_up.contains(extension_)) model_.up = {0, 0, 1};
        if (const glm::vec3 up = declared_axis(source_, "UpAxis"); up != glm::vec3(0)) model_.up = up;
        model_.front = declared_axis(source_, "FrontAxis");
    }

    void read_nodes() {
        std::vector<std::pair<const aiNode*, int>> queue{{source_.mRootNode, SourceModel::root}};
        for (std::size_t next = 0; next < queue.size(); ++next) {
            const auto [node, parent] = queue[next];
            const int index = model_.add_node(name_in_file(node->mName.C_Str()), parent, to_glm(node->mTransformation));
            // Bones are found by name, and a mesh is often named like the bone that moves it.
            const auto [named, is_new] = by_name_.try_emplace(node->mName.C_Str(), node, index);
            if (!is_new && named->second.first->mNumMeshes > 0) named->second = {node, index};
            for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes))
                model_.add_instance(index, static_cast<int>(mesh));
            for (const aiNode* child : std::span(node->mChildren, node->mNumChildren)) {
                if (child) queue.emplace_back(child, index);
            }
        }
    }

    int node_named(const aiString& name) const {
        const auto found = by_name_.find(name.C_Str());
        return found == by_name_.end() ? -1 : found->second.second;
    }

    void read_mesh(std::size_t index) {
        const aiMesh& source = *source_.mMeshes[index];
        Mesh& mesh = model_.meshes[index];
        const std::vector<unsigned> uv_channels = model_.materials[mesh.material].uv_channels();
        mesh.vertices.reserve(source.mNumVertices);
        for (unsigned at = 0; at < source.mNumVertices; ++at)
            mesh.vertices.push_back(assimp_vertex(source, at, uv_channels));
        for (const aiFace& face : std::span(source.mFaces, source.mNumFaces))
            add_polygon(mesh, {face.mIndices, face.mNumIndices});
        for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
            const int node = node_named(bone->mName);
            if (node < 0) continue;
            mesh.influences.resize(mesh.vertices.size());
            for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
                add_influence(mesh.influences[weight.mVertexId], static_cast<int>(mesh.bones.size()), weight.mWeight);
            mesh.bones.push_back({node, to_glm(bone->mOffsetMatrix)});
        }
        // Assimp does not give a shape key's weight at rest.
        for (int channel = first_channels_[index]; channel < first_channels_[index + 1]; ++channel) {
            const aiAnimMesh* shape = source.mAnimMeshes[channel - first_channels_[index]];
            if (!played_channels_.contains(channel) || !shape || !shape->mVertices ||
                shape->mNumVertices != source.mNumVertices)
                continue;
            MorphTarget& target = mesh.targets.emplace_back(MorphTarget{channel});
            for (unsigned at = 0; at < source.mNumVertices; ++at)
                target.positions.push_back(to_glm(shape->mVertices[at] - source.mVertices[at]));
        }
    }

    void read_animation(const aiAnimation& source) {
        constexpr double assimp_usual_rate = 25;
        const double rate = source.mTicksPerSecond > 0 ? source.mTicksPerSecond : assimp_usual_rate;
        Animation& animation = model_.animations.emplace_back(Animation{source.mName.C_Str()});
        const auto read_keys = [&](const auto* stored, unsigned count, auto& keys) {
            if (count == 0 || !stored) return;
            keys.clear();
            for (const auto& key : std::span(stored, count))
                keys.push_back({static_cast<float>(key.mTime / rate), to_glm(key.mValue)});
        };
        for (const aiNodeAnim* channel : std::span(source.mChannels, source.mNumChannels)) {
            const int node = node_named(channel->mNodeName);
            if (node < 0) continue;
            Track& track = animation.tracks.emplace_back(still_track(node, model_.nodes[node].transform));
            read_keys(channel->mPositionKeys, channel->mNumPositionKeys, track.positions);
            read_keys(channel->mRotationKeys, channel->mNumRotationKeys, track.rotations);
            read_keys(channel->mScalingKeys, channel->mNumScalingKeys, track.scales);
        }
        for (const aiMeshMorphAnim* channel : std::span(source.mMorphMeshChannels, source.mNumMorphMeshChannels)) {
            if (channel) read_weights(*channel, rate, animation);
        }
    }

    // Its name is its node's, then a star and a number.
    void read_weights(const aiMeshMorphAnim& source, double rate, Animation& animation) {
        const std::string name = source.mName.C_Str();
        const auto found = by_name_.find(name.substr(0, name.rfind('*')));
        if (found == by_name_.end()) return;
        std::map<unsigned, std::vector<Key<float>>> of_shapes;
        for (const aiMeshMorphKey& key : std::span(source.mKeys, source.mNumKeys)) {
            for (unsigned at = 0; at < key.mNumValuesAndWeights; ++at)
                of_shapes[key.mValues[at]].push_back(
                    {static_cast<float>(key.mTime / rate), static_cast<float>(key.mWeights[at])});
        }
        const aiNode& node = *found->second.first;
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
            for (const auto& [shape, keys] : of_shapes) {
                if (shape >= source_.mMeshes[mesh]->mNumAnimMeshes) continue;
                animation.weight_tracks.push_back({first_channels_[mesh] + static_cast<int>(shape), keys});
                played_channels_.insert(animation.weight_tracks.back().channel);
            }
        }
    }

    void read_light(const aiLight& light) {
        static const std::map<aiLightSourceType, SceneLight::Kind> kinds{
            {aiLightSource_DIRECTIONAL, SceneLight::Kind::sun},
            {aiLightSource_POINT, SceneLight::Kind::point},
            {aiLightSource_SPOT, SceneLight::Kind::spot}};
        const int node = node_named(light.mName);
        if (node < 0 || !kinds.contains(light.mType)) return;
        const aiColor3D& color = light.mColorDiffuse;
        model_.lights.push_back(
            {node,
             {kinds.at(light.mType), to_glm(light.mPosition), -to_glm(light.mDirection), {color.r, color.g, color.b}}});
    }

    const aiScene& source_;
    std::string extension_;
    SourceModel model_;
    std::map<std::string, std::pair<const aiNode*, int>> by_name_;
    std::vector<int> first_channels_;  // of each mesh's shape keys, and past the last
    std::set<int> played_channels_;
};

}  // namespace

SourceModel read_with_assimp(const std::filesystem::path& path, Bytes bytes, const ImportLog& log) {
    const std::shared_ptr<const aiScene> source = open_with_assimp(path, std::move(bytes), log);
    return AssimpScene(*source, extension_of(path)).read();
}

}  // namespace lambent
