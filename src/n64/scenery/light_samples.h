// Traces the light that reaches points all over a scene's polygons.
#pragma once

#include <bitset>

#include "base/progress.h"
#include "formats/scenery.h"
#include "n64/scenery/polygons.h"
#include "n64/sky.h"

namespace lambent::n64 {

struct LightSample {
    glm::vec3 weights{0};  // of its polygon's corners
    float area = 0;        // that it stands for; less if it is buried inside something
    glm::vec3 ambient{0};  // from the sky and from one bounce
    glm::vec3 encoded{0};  // the same, as it looks on the screen
    glm::vec3 lean{0};     // how its luminance grows as the normal tilts, for each unit of tilt
    std::bitset<console::sun_steps> sunlit;
};

struct SampledPolygon {
    Polygon polygon;
    std::vector<LightSample> samples;

    // For a polygon too small to have a sample of its own.
    void borrow(LightSample sample) {
        sample.weights = glm::vec3(1.F / 3);
        sample.area = polygon.area();
        samples.push_back(sample);
    }
};

// The samples lie on the full model and are shaded by it, so details that the polygons have lost still count.
// `error` is about how far the polygons stray from it. There are samples enough to split them into `budget` polygons.
std::vector<SampledPolygon> sample_light(const Model& model, std::span<const Polygon> polygons, float error,
                                         const Sky& sky, int budget, const Progress& progress);

}  // namespace lambent::n64
