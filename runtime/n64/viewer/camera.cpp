#include "viewer/camera.h"

#include "formats/memory_map.h"

namespace console {

Camera::Camera(const Pose& pose, float focal_length_pixels) : focal_length(focal_length_pixels) {
    const float azimuth = pose.camera_azimuth - pose.turn;
    forward = -1 * direction_from(azimuth, pose.camera_elevation);
    right = direction_from(azimuth + pi / 2, 0);
    down = direction_from(azimuth, pose.camera_elevation - pi / 2);
    eye = pose.focus - pose.distance * forward;
    // The farther the near plane, the finer the depth buffer.
    nearest = greater(0.005F, 0.9F * (-dot(eye, forward) - 1));
}

bool Camera::may_see(const Batch& batch) const {
    if (!batch_faces(batch, eye)) return false;
    const Vector offset = batch.centre - eye;
    const float depth = dot(offset, forward);
    const auto is_within = [&](Vector axis, float half_screen) {
        const float outside = __builtin_fabsf(dot(offset, axis)) * focal_length - depth * half_screen;
        const float squared_scale = focal_length * focal_length + half_screen * half_screen;
        return outside < 0 || outside * outside < batch.radius * batch.radius * squared_scale;
    };
    return depth + batch.radius > nearest && is_within(right, 0.5F * screen_width + 1) &&
           is_within(down, 0.5F * screen_height + 1);
}

bool Camera::is_clear_of_edges(const Batch& batch) const {
    const Vector offset = batch.centre - eye;
    const float depth = dot(offset, forward) - batch.radius;
    const float reach = greater(__builtin_fabsf(dot(offset, right)), __builtin_fabsf(dot(offset, down))) + batch.radius;
    return depth > nearest && reach * focal_length < guard_band * depth;
}

}  // namespace console
