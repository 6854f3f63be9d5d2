#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "bake/parts.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/pose.h"

namespace lambent {
namespace {

// Right, up and out, for the plane that the part most nearly lies in.
glm::mat3 plane_of(std::span<const Mesh> meshes) {
    glm::vec3 largest(0, 0, 1e-30F), sum(0);
    for (const bool summing : {false, true}) {
        for (const Mesh& mesh : meshes) {
            for (const glm::uvec3 t : mesh.triangles) {
                const glm::vec3 corner = mesh.vertices[t.x].position;
                const glm::vec3 area =
                    glm::cross(mesh.vertices[t.y].position - corner, mesh.vertices[t.z].position - corner);
                // A closed slab's faces would cancel, so the side of its largest, frontmost face is taken.
                if (summing && glm::dot(area, largest) > 0) sum += area;
                const auto rank = [](glm::vec3 a) { return glm::length(a) + 0.1F * a.z + 0.05F * a.y; };
                if (!summing && rank(area) > rank(largest)) largest = area;
            }
        }
    }
    const glm::vec3 out = unit_or(sum, {0, 0, 1});
    const glm::vec3 right = perpendicular_to(out);
    return {right, glm::cross(out, right), out};
}

// Projects the second input flat onto the part, whatever its own UVs. The part's colour map stays behind it.
void show_on_instances(Scene& scene, int material, const std::filesystem::path& input, const LoadInset& load_inset) {
    std::vector<Mesh> posed = pose(scene);
    std::vector<std::size_t> instances;
    std::vector<Mesh> part;
    for (std::size_t index = 0; index < posed.size(); ++index) {
        if (posed[index].material != material) continue;
        instances.push_back(index);
        part.push_back(std::move(posed[index]));
    }
    const glm::mat3 plane = plane_of(part);
    Bounds bounds;
    for (const Mesh& mesh : part) {
        for (const Vertex& vertex : mesh.vertices) bounds.add(vertex.position * plane);
    }
    if (!(bounds.size().x > 0 && bounds.size().y > 0)) return;
    const auto inset = std::make_shared<Subject>(load_inset(input, inset_size(bounds.size().x, bounds.size().y)));
    const glm::vec2 pixels(inset->views[0].width, inset->views[0].height);
    const glm::vec2 extent = inset_fill * pixels * std::min(bounds.size().x / pixels.x, bounds.size().y / pixels.y);
    for (std::size_t index = 0; index < part.size(); ++index) {
        Instance& instance = scene.instances[instances[index]];
        Mesh mesh = scene.meshes[instance.mesh];
        for (std::size_t at = 0; at < mesh.vertices.size(); ++at) {
            Vertex& vertex = mesh.vertices[at];
            const Vertex& placed = part[index].vertices[at];
            const glm::vec3 offset = placed.position * plane - bounds.centre();
            vertex.uv[1] = 0.5F + glm::vec2(offset.x, -offset.y) / extent;
            // The plane's right, measured in the placed tangent frame, and rebuilt in the mesh's own.
            const auto across = [](const Vertex& v) {
                return v.tangent.w * glm::cross(v.normal, glm::vec3(v.tangent));
            };
            const glm::vec3 right = glm::dot(plane[0], glm::vec3(placed.tangent)) * glm::vec3(vertex.tangent) +
                                    glm::dot(plane[0], across(placed)) * across(vertex);
            vertex.tangent = {unit_or(right, vertex.tangent), vertex.tangent.w * placed.tangent.w};
        }
        instance.mesh = static_cast<int>(scene.meshes.size());
        scene.meshes.push_back(std::move(mesh));
    }
    SceneMaterial& screen = scene.materials[material];
    screen.normal_map = {};
    for (TextureUse* use : {&screen.color_map, &screen.opacity_map, &screen.emission_map}) {
        if (use->uv_set == 1) *use = {};
    }
    screen.inset = inset;
    screen.first_inset_material = static_cast<int>(scene.materials.size());
    for (const Material& shown : inset->materials) scene.materials.push_back({shown});
    scene.has_albedo |= inset->has_albedo;
}

SceneMaterial material_with(SceneMaterial material, const PartOptions& part) {
    if (part.color) {
        // A cut-out keeps its shape; glass that is given a colour is meant to be seen.
        if (material.alpha_mode == AlphaMode::blend) material.alpha_mode = AlphaMode::opaque;
        if (!material.opacity_map) material.opacity_map = material.color_map;
        material.color = {to_linear(*part.color), material.color.a};
        material.uses_vertex_colors = false;
        material.color_map = material.emission_map = {};
        material.emission = glm::vec3(0);
    }
    if (!part.show.empty()) material.alpha_mode = AlphaMode::opaque;
    material.finish = finish_with(material.finish, part);
    return material;
}

}  // namespace

PartNames part_names(const Scene& scene) {
    PartNames names;
    for (const Instance& instance : scene.instances) {
        auto& entry = names.emplace_back(1, scene.materials[instance.material].name);
        for (int node = instance.node; node >= 0; node = scene.nodes[node].parent)
            entry.push_back(scene.nodes[node].name);
    }
    return names;
}

std::vector<Finish> apply_parts(Scene& scene, const InputOptions& options, const LoadInset& load_inset) {
    for (const PartOptions& part : options.parts) {
        if (part.mask.empty()) continue;
        throw Error(fmt::format("the part '{}' has a mask, which only images can use", part.name),
                    "name one of the model's materials or objects instead");
    }
    const auto matched = match_parts(options, part_names(scene));
    // Settings for an object must not reach the other users of its material, so each combination gets a copy.
    std::map<std::pair<int, std::vector<std::string>>, int> copies;
    std::map<int, std::filesystem::path> screens;
    std::vector<Instance> shown;
    std::vector<Finish> stated(scene.materials.size());
    for (std::size_t index = 0; index < matched.size(); ++index) {
        const PartOptions part = merge_parts(matched[index]);
        if (part.hidden) continue;
        Instance& instance = shown.emplace_back(scene.instances[index]);
        const SceneMaterial& before = scene.materials[instance.material];
        if (!part.color && part.show.empty() && finish_with(before.finish, part) == before.finish && !part.highlight &&
            !part.tightness)
            continue;
        std::vector<std::string> names;
        for (const PartOptions& each : matched[index]) names.push_back(each.name);
        const auto [copy, is_new] = copies.emplace(std::pair(instance.material, names), scene.materials.size());
        if (is_new) {
            scene.materials.push_back(material_with(before, part));
            stated.push_back(finish_with({}, part));
        }
        instance.material = copy->second;
        scene.has_albedo |= part.color.has_value();
        if (!part.show.empty()) screens[instance.material] = part.show;
    }
    if (shown.empty()) throw Error("every part is hidden", "leave at least one");
    scene.instances = std::move(shown);
    for (const auto& [material, input] : screens) show_on_instances(scene, material, input, load_inset);
    check_material_count(scene.materials.size(), "the model");
    for (const SceneMaterial& inset : std::span(scene.materials).subspan(stated.size())) stated.push_back(inset.finish);
    return stated;
}

}  // namespace lambent
