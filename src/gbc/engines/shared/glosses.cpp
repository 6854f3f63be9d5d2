#include "gbc/engines/shared/glosses.h"

#include <algorithm>
#include <cmath>

#include "cluster/kmeans.h"
#include "gbc/engines/shared/lattice.h"

namespace lambent::gbc {
namespace {

// Weaker highlights do not show in five bits, and are not worth their cycles.
constexpr float faintest_highlight = 0.07F;
constexpr float places_per_unit = value_scale * coarse_step;

}  // namespace

Glosses::Glosses(const Subject& subject, const Lighting& lighting) : by_material_(subject.materials.size(), none) {
    std::vector<std::size_t> glossy;
    std::vector<float> coordinates;
    for (std::size_t i = 0; i < subject.materials.size() && !lighting.lights.empty(); ++i) {
        const Finish& finish = subject.materials[i].finish;
        if (finish.unlit || lighting.strength_on(finish) < faintest_highlight) continue;
        glossy.push_back(i);
        coordinates.push_back(std::log2(lighting.strength_on(finish)));
        coordinates.push_back(std::log2(lighting.tightness_on(finish)));
    }
    if (glossy.empty()) return;
    const Clusters clusters = kmeans({coordinates, 2}, most);
    std::vector<int> labels;
    for (std::size_t i = 0; i < glossy.size(); ++i) {
        const int label = clusters.labels[i];
        if (std::ranges::count(labels, label) == 0) {
            labels.push_back(label);
            kinds_.push_back({std::exp2(clusters.centres[2 * label]), std::exp2(clusters.centres[2 * label + 1])});
        }
        by_material_[glossy[i]] = static_cast<int>(std::ranges::find(labels, label) - labels.begin());
    }
}

GlossPlace gloss_place(glm::vec3 normal) {
    return {static_cast<int>(std::lround(normal.x * places_per_unit)),
            static_cast<int>(std::lround(normal.y * places_per_unit))};
}

GlossPlace half_vector_place(LightAngles light) {
    const LightSteps steps = light_steps(light.half_vector());
    return {steps[0], steps[1]};
}

float gloss_falloff(const Gloss& gloss, int difference) {
    const float distance = static_cast<std::int8_t>(difference) / places_per_unit;
    return std::exp(-gloss.tightness * distance * distance / 2);
}

}  // namespace lambent::gbc
