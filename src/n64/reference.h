// Ray-traces what the viewer should show: the full model, lit at each pixel in floating point.
#pragma once

#include "bake/ray_scene.h"
#include "n64/compile.h"

namespace lambent::n64 {

struct Reference {
    Picture picture;
    Grid<std::uint8_t> covered;  // 1 where the model shows
    bool has_sky = false;
};

// The viewer's camera in the model's space, for a picture of every `step`th pixel of every `step`th row.
class ScreenRays {
public:
    ScreenRays(const Presentation& presentation, const console::Pose& pose, int step);

    int width() const;
    int height() const;
    // Its direction is a focal length long, so a hit's distance is the width of a pixel there.
    Ray at(int x, int y) const;

private:
    glm::mat3 camera_;
    glm::vec3 eye_;
    float focal_length_;
    int step_;
};

// The viewer's light and lamps, at a point of the model.
Lighting lighting_at(glm::vec3 position, const Presentation& presentation, const console::Pose& pose);

Reference trace_reference(const Compiled& compiled, const console::Pose& pose);
// Quicker for several poses. `rays` holds the compiled model.
Reference trace_reference(const Compiled& compiled, const RayScene& rays, const console::Pose& pose, int step = 1);

// Uncovers the pixels at the edge of the model.
Reference without_outline(Reference reference);

// Squared errors in sRGB, from 0 to 1, over the pixels that the model covers: in either picture, or against a sky, in
// the expected one.
struct PictureError {
    double color = 0, brightness = 0, pixels = 0;

    void add(const Reference& expected, const Picture& actual);
    double psnr() const;
};

// Expected, actual and their difference, side by side.
Picture comparison(const Picture& expected, const Picture& actual);

}  // namespace lambent::n64
