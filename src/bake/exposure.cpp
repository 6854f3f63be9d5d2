#include "bake/exposure.h"

#include <algorithm>
#include <cmath>

namespace lambent {
namespace {

// Subjects are raised until a tenth of their pixels have a channel above this. Higher, and dark things look grey.
constexpr float bright_albedo = 0.42F;
constexpr float most_exposure = 4;

float brightest_channel(glm::vec3 color) { return std::max({color.r, color.g, color.b}); }

}  // namespace

float natural_exposure(const Subject& subject) {
    std::vector<float> sample;
    for (const Surface& view : subject.views) {
        for (std::size_t i = 0; i < view.cells.size(); i += 7) {
            if (subject.is_lit(view.cells[i])) sample.push_back(brightest_channel(view.cells[i].albedo));
        }
    }
    if (sample.empty()) return 1;
    const auto bright = sample.begin() + std::ssize(sample) * 9 / 10;
    std::ranges::nth_element(sample, bright);
    // In tenths, so that the summary's figure gives the same picture.
    return std::round(10 * std::clamp(bright_albedo / std::max(*bright, 1e-3F), 1.F, most_exposure)) / 10;
}

void expose(Subject& subject, float exposure) {
    for (Surface& view : subject.views) {
        for (Texel& texel : view.cells) {
            if (subject.is_lit(texel))
                texel.albedo *= std::min(exposure, 1 / std::max(brightest_channel(texel.albedo), 1e-6F));
        }
    }
}

}  // namespace lambent
