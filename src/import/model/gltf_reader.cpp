#include "import/model/gltf_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <set>

#include "base/limits.h"
#include "base/parallel.h"
#include "import/model/declared_triangles.h"
#include "import/model/gltf_animation.h"
#include "import/model/gltf_materials.h"
#include "import/model/gltf_primitive.h"
#include "import/text.h"

namespace lambent::gltf {
namespace {

void check_required_extensions(const File& file, const ImportLog& log) {
    // Those for materials that are not read refine a highlight, or the light within glass, which no console shows.
    static const std::set<std::string> known{"EXT_mesh_gpu_instancing",
                                             "EXT_meshopt_compression",
                                             "EXT_texture_webp",
                                             "KHR_animation_pointer",
                                             "KHR_draco_mesh_compression",
                                             "KHR_lights_punctual",
                                             "KHR_materials_anisotropy",
                                             "KHR_materials_clearcoat",
                                             "KHR_materials_diffuse_transmission",
                                             "KHR_materials_dispersion",
                                             "KHR_materials_emissive_strength",
                                             "KHR_materials_ior",
                                             "KHR_materials_iridescence",
                                             "KHR_materials_pbrSpecularGlossiness",
                                             "KHR_materials_sheen",
                                             "KHR_materials_specular",
                                             "KHR_materials_transmission",
                                             "KHR_materials_unlit",
                                             "KHR_materials_variants",
                                             "KHR_materials_volume",
                                             "KHR_mesh_quantization",
                                             "KHR_node_visibility",
                                             "KHR_texture_transform",
                                             "KHR_xmp_json_ld"};
    for (const Json& entry : member(file.json(), "extensionsRequired")) {
        const std::string name = entry;
        if (known.contains(name)) continue;
        const std::string fault =
            fmt::format("{}: it requires the extension {}, which Lambent does not read", file.path().string(), name);
        if (name.find("_texture_") == std::string::npos) throw Error(fault, "export it without that extension");
        log.miss(fault, "export it with PNG, JPEG or WebP textures");
    }
}

glm::dmat4 compose(glm::dvec3 translation, glm::dvec4 rotation, glm::dvec3 scale) {
    const glm::dquat turn = glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z));
    return glm::scale(glm::translate(glm::dmat4(1), translation) * glm::mat4_cast(turn), scale);
}

glm::dmat4 transform_of(const Json& node) {
    glm::dmat4 matrix =
        compose(vector_of(node, "translation", glm::dvec3(0)), vector_of(node, "rotation", glm::dvec4(0, 0, 0, 1)),
                vector_of(node, "scale", glm::dvec3(1)));
    for (int i = 0; i < 16 && node.contains("matrix"); ++i) node["matrix"].at(i).get_to(matrix[i / 4][i % 4]);
    return matrix;
}

class SceneReader {
public:
    explicit SceneReader(const File& file)
        : file_(file), materials_(file, model_), placed_(member(file.json(), "nodes").size()) {}

    SourceModel read() && {
        const std::vector<std::size_t> shown = place_nodes();
        check_triangles(shown);
        for (const Json& animation : member(file_.json(), "animations")) {
            model_.animations.push_back(read_animation(file_, animation, placed_, model_));
            for (const WeightTrack& track : model_.animations.back().weight_tracks)
                played_channels_.insert(track.channel);
        }
        for (const std::size_t index : shown) {
            add_meshes(index);
            add_light(index);
        }
        std::ranges::stable_sort(model_.instances, {}, &Instance::node);
        for_each_index(jobs_.size(), [&](std::size_t index) {
            Mesh& mesh = model_.meshes[index];
            read_primitive(file_, *jobs_[index].primitive, model_.materials[mesh.material], jobs_[index].first_channel,
                           mesh);
        });
        return std::move(model_);
    }

private:
    struct Job {
        const Json* primitive;
        int first_channel;
    };

    const Json& node(std::size_t index) const { return file_.item("nodes", index); }
    const Json& primitives(const Json& holder) const {
        return member(holder.contains("mesh") ? file_.item("meshes", holder["mesh"]) : holder, "primitives");
    }
    static const Json& copies_of(const Json& holder) {
        return member(extension(holder, "EXT_mesh_gpu_instancing"), "attributes");
    }

    // Adds every node, since a joint may be outside the scene. Gives those in the scene, children before their parents.
    std::vector<std::size_t> place_nodes() {
        std::vector<bool> has_parent(placed_.size());
        for (std::size_t index = 0; index < placed_.size(); ++index) {
            for (const Json& child : member(node(index), "children")) {
                file_.item("nodes", child);
                if (has_parent[child]) file_.refuse(fmt::format("nodes[{}] has two parents", child.dump()));
                has_parent[child] = true;
            }
        }
        std::vector<std::size_t> tops;
        for (std::size_t index = 0; index < placed_.size(); ++index) {
            if (!has_parent[index]) tops.push_back(index);
        }
        std::vector<std::size_t> roots = tops;
        if (!member(file_.json(), "scenes").empty()) {
            const Json& listed = member(file_.item("scenes", file_.json().value("scene", 0)), "nodes");
            roots.assign(listed.begin(), listed.end());
        }
        const int top = model_.add_node(roots.size() > 1 ? "ROOT" : "", SourceModel::root);
        std::vector<std::pair<std::size_t, int>> queue;
        queue.reserve(placed_.size());
        for (const std::size_t index : tops) queue.emplace_back(index, top);
        for (std::size_t next = 0; next < queue.size(); ++next) {
            const auto [index, parent] = queue[next];
            place_node(index, parent);
            for (const Json& child : member(node(index), "children")) queue.emplace_back(child, placed_[index].node);
        }
        if (queue.size() < placed_.size()) file_.refuse("a node is its own ancestor");
        return visible_under(std::move(roots));
    }

    void place_node(std::size_t index, int parent) {
        const Json& source = node(index);
        std::string name = source.value("name", "");
        if (name.empty()) name = fmt::format("nodes[{}]", index);
        PlacedNode& placed =
            placed_[index] = {model_.add_node(std::move(name), parent, transform_of(source)), channels_};
        for (const Json& primitive : primitives(source)) {
            placed.targets = std::max(placed.targets, static_cast<int>(member(primitive, "targets").size()));
        }
        channels_ += placed.targets;
    }

    std::vector<std::size_t> visible_under(std::vector<std::size_t> waiting) const {
        std::vector<std::size_t> visible;
        std::vector<bool> seen(placed_.size());
        while (!waiting.empty()) {
            const std::size_t index = waiting.back();
            waiting.pop_back();
            if (!extension(node(index), "KHR_node_visibility").value("visible", true) || seen[index]) continue;
            seen[index] = true;
            visible.push_back(index);
            for (const Json& child : member(node(index), "children")) waiting.push_back(child);
        }
        std::ranges::reverse(visible);
        return visible;
    }

    std::size_t count_copies(const Json& holder) const {
        const Json& copies = copies_of(holder);
        return copies.empty() ? 1 : file_.item("accessors", copies.front()).at("count").get<std::size_t>();
    }

    void check_triangles(std::span<const std::size_t> shown) const {
        for (const Json& mesh : member(file_.json(), "meshes")) {
            for (const Json& primitive : member(mesh, "primitives"))
                check_triangle_count(triangles_in(file_, primitive), file_.path());
        }
        std::int64_t triangles = 0;
        for (const std::size_t index : shown) {
            const auto copies =
                static_cast<std::int64_t>(std::min<std::size_t>(count_copies(node(index)), limits::triangles + 1));
            for (const Json& primitive : primitives(node(index))) {
                triangles += copies * triangles_in(file_, primitive);
                check_triangle_count(triangles, file_.path());
            }
        }
    }

    std::vector<Bone> read_skin(const Json& holder) const {
        if (!holder.contains("skin")) return {};
        const Json& skin = file_.item("skins", holder["skin"]);
        const Json& joints = skin.at("joints");
        const bool is_bound = skin.contains("inverseBindMatrices");
        const Accessor matrices = is_bound ? file_.accessor(skin["inverseBindMatrices"]) : Accessor{};
        if (is_bound && (matrices.width != 16 || matrices.count < joints.size()))
            file_.refuse("a skin lacks a joint's matrix");
        std::vector<Bone> bones(joints.size());
        for (std::size_t at = 0; at < bones.size(); ++at) {
            file_.item("nodes", joints.at(at));
            bones[at].node = placed_[joints[at]].node;
            for (int i = 0; i < 16 && is_bound; ++i) bones[at].from_mesh[i / 4][i % 4] = matrices.number(at, i);
        }
        return bones;
    }

    // Those that have a weight at rest, or in an animation.
    std::vector<MorphTarget> wanted_targets(std::size_t index, const Json& primitive) const {
        const Json& source = node(index);
        const Json& weights =
            member(source.contains("weights") ? source : file_.item("meshes", source["mesh"]), "weights");
        std::vector<MorphTarget> targets;
        for (std::size_t at = 0; at < member(primitive, "targets").size(); ++at) {
            const MorphTarget target{placed_[index].first_channel + static_cast<int>(at),
                                     at < weights.size() ? weights.at(at).get<float>() : 0};
            if (target.rest_weight != 0 || played_channels_.contains(target.channel)) targets.push_back(target);
        }
        return targets;
    }

    // The node itself, or a child of it for each copy.
    std::vector<int> add_copies(std::size_t index) {
        const Json& copies = copies_of(node(index));
        if (copies.empty()) return {placed_[index].node};
        const auto attribute = [&](const char* name) {
            return copies.contains(name) ? file_.accessor(copies[name]) : Accessor{};
        };
        const Accessor translations = attribute("TRANSLATION"), rotations = attribute("ROTATION"),
                       scales = attribute("SCALE");
        std::vector<int> nodes(count_copies(node(index)));
        for (std::size_t at = 0; at < nodes.size(); ++at) {
            const auto value = [&](const Accessor& from, glm::vec4 usual) {
                return at < from.count ? from.vector(at) : usual;
            };
            nodes[at] = model_.add_node("", placed_[index].node,
                                        compose(value(translations, glm::vec4(0)), value(rotations, {0, 0, 0, 1}),
                                                value(scales, glm::vec4(1))));
        }
        return nodes;
    }

    void add_meshes(std::size_t index) {
        const Json& source = node(index);
        std::vector<int> nodes;
        for (const Json& primitive : primitives(source)) {
            if (triangles_in(file_, primitive) == 0 || !member(primitive, "attributes").contains("POSITION")) continue;
            std::vector<MorphTarget> targets = wanted_targets(index, primitive);
            // Nodes share a mesh, unless they bend it in their own ways.
            const auto [entry, is_new] = meshes_.emplace(
                std::tuple(&primitive, source.value("skin", -1), targets.empty() ? -1 : placed_[index].node),
                model_.meshes.size());
            if (is_new) {
                jobs_.push_back({&primitive, placed_[index].first_channel});
                model_.meshes.push_back(
                    {.name = file_.item("meshes", source["mesh"]).value("name", ""),
                     .material = materials_.of_primitive(primitive),
                     .bones = primitive["attributes"].contains("JOINTS_0") ? read_skin(source) : std::vector<Bone>(),
                     .targets = std::move(targets)});
                if (primitive["attributes"].contains("COLOR_0")) model_.painted_meshes.insert(entry->second);
                if (!primitive["attributes"].contains("NORMAL")) model_.faceted_meshes.insert(entry->second);
            }
            if (nodes.empty()) nodes = add_copies(index);
            for (const int place : nodes) model_.add_instance(place, entry->second);
        }
    }

    void add_light(std::size_t index) {
        const Json& use = extension(node(index), "KHR_lights_punctual");
        if (!use.contains("light")) return;
        const Json& light =
            extension(file_.json(), "KHR_lights_punctual").at("lights").at(use["light"].get<std::size_t>());
        const std::string type = light.at("type");
        using Kind = SceneLight::Kind;
        model_.lights.push_back({placed_[index].node,
                                 {.kind = type == "directional" ? Kind::sun
                                          : type == "spot"      ? Kind::spot
                                                                : Kind::point,
                                  .direction = {0, 0, 1},
                                  .color = light.value("intensity", 1.F) * vector_of(light, "color", glm::vec3(1))}});
    }

    const File& file_;
    SourceModel model_;
    Materials materials_;
    std::vector<PlacedNode> placed_;
    int channels_ = 0;
    std::set<int> played_channels_;
    std::map<std::tuple<const Json*, int, int>, int> meshes_;
    std::vector<Job> jobs_;  // one for each mesh
};

}  // namespace
}  // namespace lambent::gltf

namespace lambent {

std::optional<SourceModel> read_gltf(const std::filesystem::path& path, const Bytes& bytes, const ImportLog& log) {
    if (as_text(bytes).starts_with("glTF\1")) return std::nullopt;
    try {
        const gltf::File file(log.files, path, bytes);
        const gltf::Json& meshes = gltf::member(file.json(), "meshes");
        if (meshes.is_object() && !meshes.empty()) return std::nullopt;
        gltf::check_required_extensions(file, log);
        return gltf::SceneReader(file).read();
    } catch (const gltf::Json::exception& wrong) {
        // Its text starts with a code in brackets, and may end by quoting megabytes.
        const std::string_view text = wrong.what();
        throw damaged_model(path, text.substr(0, text.find("; last read")).substr(text.find("] ") + 2));
    }
}

}  // namespace lambent
