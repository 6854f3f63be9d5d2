// Draws a compiled model on the PC, nearly as the console will: its own triangles, texels and baked light. It leaves out
// the console's fixed-point arithmetic, its antialiasing and its lighting of lamps by the vertex.
#pragma once

#include "n64/reference.h"

namespace lambent::n64 {

// The compiled model must outlive it.
class Predictor {
public:
    explicit Predictor(const Compiled& compiled);

    // A scene's sun must be where it was baked. `step` is that of ScreenRays.
    Reference picture(const console::Pose& pose, int step = 1) const;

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

// Predicted pictures against exact ones, at a sample of the pixels of a few views.
struct Fidelity {
    static constexpr double perfect_psnr = 68;  // stands for infinity

    double psnr = 0;
    double outline_share = 0;  // of the error: where only one of the two pictures shows the model
};
Fidelity estimate_fidelity(const Compiled& compiled);

}  // namespace lambent::n64
