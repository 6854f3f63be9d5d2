#pragma once

#include <array>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <memory>
#include <string>
#include <vector>

#include "base/surface.h"
#include "base/texture.h"

// A model, in glTF's conventions whatever file it came from: y is up, the front faces +z, front faces wind
// anticlockwise, and texture coordinates start at the top left. Every number is finite.
namespace lambent {

// Enough for a material's colour, normal, opacity and emission maps each to lie their own way.
constexpr int uv_sets = 4;

struct Vertex {
    glm::vec3 position{0};
    glm::vec3 normal{0};   // unit
    glm::vec4 tangent{0};  // unit, along the normal map's red; its green is along w * cross(normal, tangent)
    std::array<glm::vec2, uv_sets> uv{};  // with any texture transform applied
    glm::vec4 color{1};                   // linear; multiplies the material's

    bool operator==(const Vertex&) const = default;
};

struct Bone {
    int node = 0;
    glm::mat4 from_mesh{1};  // the inverse bind matrix
};

struct Influence {
    glm::u16vec4 bones{0};
    glm::vec4 weights{0};
};

// A shape key. A mesh's vertices already hold it at its weight at rest.
struct MorphTarget {
    int channel = 0;  // the WeightTrack that plays it
    float rest_weight = 0;
    std::vector<glm::vec3> positions;  // what each vertex gains from a weight of 1
    std::vector<glm::vec3> normals;
};

struct Mesh {
    std::string name;
    std::vector<Vertex> vertices;
    std::vector<glm::uvec3> triangles;
    int material = 0;
    std::vector<Bone> bones;
    std::vector<Influence> influences;  // one for each vertex, if there are bones
    std::vector<MorphTarget> targets;   // only those that an animation plays
};

struct TextureUse {
    std::shared_ptr<const Texture> texture;  // shared by the materials that use one image
    int uv_set = 0;
    Sampler sampler;

    explicit operator bool() const { return texture != nullptr; }
};

enum class AlphaMode { opaque, mask, blend };

struct SceneMaterial : Material {
    glm::vec4 color{0.8F, 0.8F, 0.8F, 1};  // linear; multiplies the texture's
    bool uses_vertex_colors = true;
    TextureUse color_map;
    TextureUse normal_map;  // tangent space, green up
    float normal_scale = 1;
    TextureUse opacity_map;  // in its alpha; multiplies the colour's
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;  // rays pass through lower alpha, unless the mode is opaque
    bool double_sided = true;

    glm::vec3 emission{0};  // added to the albedo; multiplies the map's
    TextureUse emission_map;
    int glowing_material = -1;  // stands in for this material where the emission map is bright

    // A second input shown on this part, across 0..1 of uv[1]. Its materials follow on from `first_inset_material`.
    std::shared_ptr<const Subject> inset;
    int first_inset_material = 0;
};

struct Node {
    std::string name;
    int parent = -1;  // always an earlier node
    glm::mat4 transform{1};
    glm::vec3 residue{0};  // what its translation lost in becoming floats, which shows far from the origin
};

// A mesh placed at a node.
struct Instance {
    int node = 0;
    int mesh = 0;
    int material = 0;  // replaces the mesh's
};

enum class Interpolation { linear, step, cubic };

template <class Value>
struct Key {
    float seconds = 0;
    Value value;
    Interpolation onwards = Interpolation::linear;
    Value in_slope{}, out_slope{};  // of a cubic, for each second
};

// Replaces a node's transform. Each list has at least one key.
struct Track {
    int node = 0;
    std::vector<Key<glm::vec3>> positions;
    std::vector<Key<glm::quat>> rotations;
    std::vector<Key<glm::vec3>> scales;
};

// Replaces the weight of the morph targets on one channel. It has at least one key.
struct WeightTrack {
    int channel = 0;
    std::vector<Key<float>> weights;
};

struct Animation {
    std::string name;
    float start = 0;  // in seconds
    float end = 0;
    std::vector<Track> tracks;
    std::vector<WeightTrack> weight_tracks;
};

// In world space, at rest.
struct SceneLight {
    enum class Kind { sun, point, spot };
    Kind kind = Kind::sun;
    glm::vec3 position{0};
    glm::vec3 direction{0, 1, 0};  // unit, towards the light
    glm::vec3 color{1};            // times the intensity, in the file's units
};

struct Scene {
    std::vector<Mesh> meshes;  // in their own spaces: `pose` places them
    std::vector<SceneMaterial> materials;
    std::vector<Node> nodes;
    std::vector<Instance> instances;
    std::vector<Animation> animations;
    std::vector<SceneLight> lights;
    bool has_albedo = false;  // false if the model names no colour
    glm::vec3 origin{0};  // the file's own. It is elsewhere only if a distant model was brought near, for precision.
};

}  // namespace lambent
