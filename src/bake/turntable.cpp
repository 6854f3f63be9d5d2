#include "bake/turntable.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <glm/gtc/matrix_transform.hpp>

#include "bake/render_view.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/parallel.h"

namespace lambent {
namespace {

// Rays are most exact near the origin and at sizes near 1. Gives the scale that was applied.
float bring_to_unit_size(Scene& scene, const Bounds& bounds, glm::vec3 centre) {
    const float scale = 1 / std::max({bounds.size().x, bounds.size().y, bounds.size().z});
    const glm::mat4 change = glm::translate(glm::scale(glm::mat4(1), glm::vec3(scale)), -centre);
    for (Node& node : scene.nodes) {
        if (node.parent < 0) node.transform = change * node.transform;
    }
    return scale;
}

// The camera for each view, row by row.
std::vector<glm::mat3> view_rotations(const InputOptions& options, int run, int rows, const Bounds& bounds) {
    const bool animated = !options.animation.empty();
    std::vector<float> tilts = options.tilt.empty() ? std::vector{natural_tilt(bounds)} : options.tilt;
    if (tilts.size() == 2 && rows == 1) throw Error("two tilts need more than one row", "add --rows, such as --rows 3");
    const bool rows_turn = animated && tilts.size() == 1;
    // The first row is the usual view, and the others climb towards the top.
    if (!animated && tilts.size() == 1) tilts.push_back(tilts[0] + std::min(20.F * (rows - 1), 80.F));
    const float first = options.turn.value_or(natural_turn(bounds, animated && rows == 1));
    std::vector<glm::mat3> rotations;
    for (int row = 0; row < rows; ++row) {
        const float tilt = glm::mix(tilts.front(), tilts.back(), row / std::max(rows - 1.F, 1.F));
        for (int step = 0; step < run; ++step) {
            const float turned = !animated ? 360.F * step / run : rows_turn ? 360.F * row / rows : 0;
            rotations.push_back(camera_rotation(first + turned, tilt));
        }
    }
    return rotations;
}

}  // namespace

Subject render_turntable(Scene scene, const InputOptions& options, const Progress& progress,
                         const AfterView& after_view) {
    const int rows = options.rows.value_or(options.tilt.size() == 2 ? 3 : 1);
    const int run = options.views.value_or(std::min(32, limits::views / rows));
    if (run * rows > limits::views) {
        throw Error(fmt::format("{} rows of {} views is more than the limit of {} views", rows, run, limits::views),
                    "lower --views or --rows");
    }
    const Animation* animation = find_animation(scene, options.animation);
    const float duration = animation ? animation->end - animation->start : 0;
    const auto pose_at = [&](int step) {
        return pose(scene, animation, animation ? animation->start + duration * step / run : 0);
    };
    const int poses = animation ? run : 1;

    Bounds bounds;
    glm::vec3 centre = scene.origin;
    for (int step = 0; step < poses; ++step) {
        const std::vector<Mesh> meshes = pose_at(step);
        bounds.add(bounds_of(meshes));
        if (!options.span) centre = animation ? bounds.centre() : turning_centre(meshes);
    }
    if (bounds.empty()) throw Error("the model has no triangle with an area", "check its scale, and what is hidden");
    const std::vector<glm::mat3> rotations = view_rotations(options, run, rows, bounds);
    const float scale = bring_to_unit_size(scene, bounds, centre);

    RayScene rays(scene.materials, pose_at(0));
    Bounds swept = swept_bounds(rays.meshes(), {}, animation ? std::vector<glm::mat3>{} : rotations);
    for (int step = 0; animation && step < run; ++step) {
        std::vector<glm::mat3> of_pose(rows);
        for (int row = 0; row < rows; ++row) of_pose[row] = rotations[row * run + step];
        swept.add(swept_bounds(pose_at(step), {}, of_pose));
    }
    if (swept.empty()) throw Error("the model has no triangle with an area", "check its scale");
    Camera camera{.size = options.size.value_or(Size{limits::view_width, limits::view_height})};
    for (const glm::mat3& rotation : rotations) camera.views.push_back(glm::vec3(0, 0, -1) * rotation);
    camera.window = fit_window(swept, camera.size);
    if (options.span) camera.window = {{0, 0}, *options.span * scale / camera.size.width, camera.window.front};

    Subject subject{std::vector<Surface>(rotations.size()),
                    {scene.materials.begin(), scene.materials.end()},
                    scene.has_albedo,
                    rows,
                    duration > 0 ? run / duration : 0};
    const auto camera_for = [&](std::size_t view) {
        Camera turned = camera;
        turned.rotation = rotations[view];
        return turned;
    };
    std::atomic<int> done = 0;
    for (int step = 0; step < poses; ++step) {
        if (step > 0) rays.replace_meshes(pose_at(step));
        for_each_index(rotations.size() / poses, [&](std::size_t index) {
            const std::size_t view = index * poses + step;
            subject.views[view] = render_view(rays, camera_for(view), static_cast<float>(view % run) / run);
            progress("rendering views", static_cast<double>(++done) / rotations.size());
        });
        for (std::size_t view = step; after_view && view < rotations.size(); view += poses)
            after_view(rays, camera_for(view), subject.views[view]);
    }
    return subject;
}

}  // namespace lambent
