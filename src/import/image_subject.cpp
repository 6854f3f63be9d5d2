#include "import/image_subject.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>

#include "base/error.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "import/image_file.h"
#include "import/image_list.h"

namespace lambent {
namespace {

glm::vec3 to_light_space(glm::vec3 n, NormalSpace space) {
    if (space == NormalSpace::camera_dx) return {n.x, -n.y, n.z};
    if (space == NormalSpace::camera_z_away) return {n.x, n.y, -n.z};
    if (space == NormalSpace::world_z_up) return {n.x, n.z, -n.y};
    return n;
}

Surface read_normal_map(const std::filesystem::path& path, NormalSpace space) {
    const Image image = load_image(path);
    if (image.width > limits::view_width || image.height > limits::view_height) {
        throw Error(
            fmt::format("{}: {}x{} is larger than the 160x144 screen", path.string(), image.width, image.height),
            "save it smaller");
    }
    Surface surface(image.width, image.height);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const glm::vec4 stored = image(x, y);
            const glm::vec3 vector = 2.F * glm::vec3(stored) - 1.F;
            const float length = glm::length(vector);
            if (length <= 0.7F) continue;
            Texel& texel = surface(x, y);
            texel.coverage = stored.a;
            if (length < 1.42F) {
                texel.normal = to_light_space(vector / length, space);
            } else {
                texel.material = 1;
                texel.albedo = glm::vec3(1);
            }
        }
    }
    return surface;
}

}  // namespace

ImageViews import_images(const std::vector<std::filesystem::path>& inputs, const InputOptions& options,
                         const ImportLog& log) {
    const auto files = list_images(inputs);
    log.files_read.insert(log.files_read.end(), files.begin(), files.end());
    if (files.size() > limits::views) throw Error(fmt::format("{} views is more than the limit of 256", files.size()));
    Subject subject{.views = std::vector<Surface>(files.size()), .materials = {{"lit"}, {"unlit", {.unlit = true}}}};
    for_each_index(files.size(),
                   [&](std::size_t view) { subject.views[view] = read_normal_map(files[view], options.normals); });
    for (std::size_t view = 0; view < files.size(); ++view) {
        if (subject.views[view].width != subject.views[0].width ||
            subject.views[view].height != subject.views[0].height) {
            throw Error(files[view].string() + ": its size differs from the first frame's");
        }
    }
    return {std::move(subject), {{"lit"}, {"unlit"}}};
}

}  // namespace lambent
