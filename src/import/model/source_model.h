#pragma once

#include <filesystem>
#include <glm/mat3x2.hpp>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "base/artifacts.h"
#include "base/error.h"
#include "base/scene.h"

// What each format's reader gives: the model as its file states it, with every index checked. `import_model` does the
// rest, which is the same for all formats.
namespace lambent {

struct SourceImage {
    std::string name;                                     // a path as the model gives it, unless the image is embedded
    std::variant<std::monostate, Bytes, Image> embedded;  // an image file's bytes, or its pixels
};

struct SourceMap {
    int image = -1;
    unsigned uv_channel = 0;
    glm::mat3x2 uv_transform{1};  // with v growing downwards, before and after
    Sampler sampler;

    explicit operator bool() const { return image >= 0; }
};

// The transform of a format whose v grows upwards.
glm::mat3x2 upward_uv_transform(glm::vec2 scale, glm::vec2 offset);

struct SourceMaterial {
    std::string name;
    bool is_stand_in = false;  // for faces that name no material
    // Outside glTF, a map replaces its colour; exporters leave anything there.
    bool maps_replace_colors = true;
    // Whether `specular` is a true reflectance. Phong's is as often just the highlight of a plastic.
    bool is_physical = false;
    bool is_mirror = false;

    glm::vec4 color{0.8F, 0.8F, 0.8F, 1};
    glm::vec3 specular{0};
    glm::vec3 emission{0};
    float normal_scale = 1;
    std::optional<float> roughness;   // multiplies its map's green
    std::optional<float> glossiness;  // multiplies the specular map's alpha
    SourceMap color_map, specular_map, normal_map, opacity_map, emission_map, roughness_map;

    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = true;
    bool unlit = false;

    // The file's channels that a reader puts in each vertex's `uv`, in this order.
    std::vector<unsigned> uv_channels() const;
    // For formats that have one opacity and no alpha mode. The maps must be set first.
    void set_opacity(float opacity);
    // Inverts what Blender's exporters do, where a mirror has a shininess of `highest`.
    void set_shininess(float shininess, float highest);
};

struct SourceLight {
    int node = 0;
    SceneLight light;  // in the node's space
};

struct SourceModel {
    // The first two nodes are for `import_model`, to stand the model upright and to bring it near the origin.
    static constexpr int root = 1;

    std::vector<Node> nodes{{"", -1}, {"", 0}};
    // Normals and tangents may be zero. Morph targets have yet to be applied; those without normals will be given some.
    std::vector<Mesh> meshes;
    std::vector<Instance> instances;
    std::vector<Animation> animations;  // their keys in any order; their start and end not yet set
    std::vector<SourceLight> lights;
    std::vector<SourceMaterial> materials;
    std::vector<SourceImage> images;
    std::set<int> painted_meshes;  // those with vertex colours
    std::set<int> faceted_meshes;  // those that have no normals, in a format where that means flat faces
    glm::vec3 up{0, 1, 0};
    glm::vec3 front{0};  // zero if the file does not say

    int add_node(std::string name, int parent, const glm::dmat4& transform = glm::dmat4(1));
    void add_instance(int node, int mesh) { instances.push_back({node, mesh, meshes[mesh].material}); }
    // One index for each name.
    int image_named(const std::string& name);
};

// Keeps a vertex's four strongest bones.
void add_influence(Influence& influence, int bone, float weight);

// A track that holds a node where it is.
Track still_track(int node, const glm::mat4& transform);

// For a file that breaks its format's rules, as a half-written one does.
Error damaged_model(const std::filesystem::path& path, std::string_view fault);

}  // namespace lambent
