// Traces the light that reaches points all over a scene's facets.
#pragma once

#include <bitset>

#include "base/progress.h"
#include "n64/scenery/facets.h"
#include "n64/scenery/sky.h"
#include "viewer/scenery_format.h"

namespace lambent::n64 {

struct LightSample {
    glm::vec3 weights{0};  // of its facet's corners
    float area = 0;        // that it stands for; less if it is buried inside something
    glm::vec3 ambient{0};  // from the sky and from one bounce
    glm::vec3 lean{0};     // how its luminance grows as the normal tilts, for each unit of tilt
    std::bitset<console::sun_steps> sunlit;
};

struct SampledFacet {
    Facet facet;
    std::vector<LightSample> samples;

    // For a facet too small to have a sample of its own.
    void borrow(LightSample sample) {
        sample.weights = glm::vec3(1.F / 3);
        sample.area = facet.area();
        samples.push_back(sample);
    }
};

// The samples lie on the full model and are shaded by it, so details that the facets have lost still count.
// `error` is about how far the facets stray from it. There are samples enough to split them into `budget` facets.
std::vector<SampledFacet> sample_light(const Model& model, std::span<const Facet> facets, float error, const Sky& sky,
                                       int budget, const Progress& progress);

}  // namespace lambent::n64
