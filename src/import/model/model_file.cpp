#include "import/model/model_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/limits.h"
#include "base/names.h"
#include "base/parallel.h"
#include "base/pose.h"
#include "import/image/image_file.h"
#include "import/image/image_list.h"
#include "import/model/assimp_reader.h"
#include "import/model/declared_triangles.h"
#include "import/model/gltf_reader.h"
#include "import/model/mesh_repair.h"
#include "import/model/model_materials.h"
#include "import/model/model_nodes.h"
#include "import/model/obj_reader.h"
#include "import/text.h"

namespace lambent {
namespace {

// More are a scan or a sculpt and no low-poly style. Their facets would be noise, and would triple the vertices.
constexpr std::int64_t most_faceted_triangles = 5000;

SourceModel read_model(const std::filesystem::path& path, const ImportLog& log) {
    const std::uintmax_t size = log.files.size(path);
    if (size > limits::file_bytes) {
        throw Error(fmt::format("{}: {} bytes is more than the limit of {}", path.string(), size, limits::file_bytes),
                    "export it with fewer triangles or smaller textures");
    }
    if (size == 0) throw damaged_model(path, "it is empty");
    // A header may be enough to refuse a file that would be slow to read.
    constexpr std::size_t header_bytes = 1 << 16;
    check_triangle_count(declared_triangles(as_text(log.files.read_start(path, header_bytes)), size, path), path);
    Bytes bytes = log.files.read(path);
    // In text, a triangle takes at least a digit and a space; FBX may be compressed.
    if (size > 2 * limits::triangles || extension_of(path) == ".fbx")
        check_triangle_count(declared_triangles(as_text(bytes), size, path), path);
    const std::string extension = extension_of(path);
    if (extension == ".gltf" || extension == ".glb" || as_text(bytes).starts_with("glTF")) {
        if (auto model = read_gltf(path, bytes, log)) return std::move(*model);
    }
    return extension == ".obj" ? read_obj(path, bytes, log) : read_with_assimp(path, std::move(bytes), log);
}

void name_in_utf8(SourceModel& source) {
    const auto convert = [](auto& items) {
        for (auto& item : items) item.name = as_utf8(item.name);
    };
    convert(source.nodes);
    convert(source.meshes);
    convert(source.materials);
    convert(source.animations);
}

void place_maps(Mesh& mesh, std::span<const UvSource> sources) {
    if (sources.empty()) return;
    for (Vertex& vertex : mesh.vertices) {
        const auto stored = vertex.uv;
        vertex.uv = {};
        for (std::size_t set = 0; set < sources.size(); ++set)
            vertex.uv[set] = sources[set].transform * glm::vec3(stored[sources[set].set], 1);
    }
}

glm::vec3 direction_of(UpAxis up) {
    const int number = static_cast<int>(up);
    return glm::mat3(up < UpAxis::minus_x ? 1 : -1)[number % 3];
}

std::string axis_name(glm::vec3 axis) {
    return fmt::format("{}{}", axis.x + axis.y + axis.z < 0 ? "-" : "", axis.x != 0 ? 'X' : axis.y != 0 ? 'Y' : 'Z');
}

void list_animations(const Scene& scene, Report& report) {
    std::vector<std::string_view> names;
    for (const Animation& animation : scene.animations) names.push_back(animation.name);
    constexpr std::size_t most_listed = 8;
    if (names.size() > most_listed) {
        names.resize(most_listed);
        names.back() = "...";
    }
    if (!names.empty()) report.say("animations", fmt::to_string(fmt::join(names, ", ")));
}

}  // namespace

bool is_model_file(Files& files, const std::filesystem::path& path) {
    return !has_image_extension(path) && files.is_file(path) && !starts_like_image(files, path);
}

Scene import_model(const std::filesystem::path& path, const ModelOptions& options, ImportLog log) {
    log.skips_missing = options.skip_missing;
    log.progress("reading the model", 0);
    SourceModel source = read_model(path, log);
    name_in_utf8(source);
    std::int64_t triangles = 0;
    for (const Instance& instance : source.instances) triangles += std::ssize(source.meshes[instance.mesh].triangles);
    check_triangle_count(triangles, path);

    const auto has_normal_map = [](const SourceMaterial& material) { return static_cast<bool>(material.normal_map); };
    if (options.green_down && std::ranges::none_of(source.materials, has_normal_map))
        throw UsageError(path.string() + ": --green has no effect, since the model has no normal map", "leave it out");

    Scene scene;
    ModelTextures textures(source.images, path, options.green_down, log);
    const std::vector<std::vector<UvSource>> uv_sources = import_materials(source, textures, scene);
    source.images.clear();
    std::set<int> played_channels;
    for (const Animation& animation : source.animations) {
        for (const WeightTrack& track : animation.weight_tracks) played_channels.insert(track.channel);
    }
    for_each_index(source.meshes.size(), [&](std::size_t index) {
        Mesh& mesh = source.meshes[index];
        place_maps(mesh, uv_sources[mesh.material]);
        for (const MorphTarget& target : mesh.targets) add_morph(mesh.vertices, target, target.rest_weight);
        std::erase_if(mesh.targets,
                      [&](const MorphTarget& target) { return !played_channels.contains(target.channel); });
        repair_mesh(mesh, scene.materials[mesh.material].normal_map.uv_set,
                    triangles <= most_faceted_triangles && source.faceted_meshes.contains(static_cast<int>(index)));
    });
    std::erase_if(source.instances,
                  [&](const Instance& placed) { return source.meshes[placed.mesh].triangles.empty(); });
    if (source.instances.empty()) {
        throw Error(path.string() + ": the model has no triangles",
                    "export its faces, not only points, lines or bones");
    }
    if (options.up) {
        source.up = direction_of(*options.up);
        source.front = {};
    }
    log.report.say("model", fmt::format("{} triangles, {} up (--up changes that)", triangles, axis_name(source.up)));
    place_model(std::move(source), scene);
    list_animations(scene, log.report);
    return scene;
}

}  // namespace lambent
