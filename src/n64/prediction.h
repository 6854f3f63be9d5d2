// Draws a compiled model on the PC, nearly as the console will: its own triangles, texels and baked light. It leaves
// out the console's fixed-point arithmetic, its antialiasing and its lighting of lamps by the vertex.
#pragma once

#include "n64/reference.h"

namespace lambent::n64 {

// The compiled model must outlive it.
class Predictor {
public:
    explicit Predictor(const Compiled& compiled);

    // A scene's sun must be where it was baked. `step` is that of ScreenRays.
    Picture picture(const console::Pose& pose, int step = 1) const;

private:
    // In sRGB, from 0 to 255. Nothing, where the texture is cut out.
    std::optional<glm::vec3> color_at(const Ray& ray, const Hit& hit, const console::Pose& pose) const;

    const Compiled* compiled_;
    std::vector<Polygon> polygons_;
    SceneMaterial one_sided_;
    RayScene rays_;
};

// The viewer's first pose, after a share of a turn of the object, or of a walk round the scene.
console::Pose pose_turned(const Compiled& compiled, float share);

// The PSNR of predicted pictures against exact ones, at a sample of the pixels of a few views.
double estimate_psnr(const Compiled& compiled);

}  // namespace lambent::n64
