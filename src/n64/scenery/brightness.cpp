#include "n64/scenery/brightness.h"

#include "base/pose.h"

namespace lambent::n64 {
namespace {

constexpr int sun_stride = console::sun_steps / judged_suns;

}  // namespace

PolygonBrightness::PolygonBrightness(const Polygon& polygon, const Sky& sky) {
    const glm::vec3 normal = unit_or(polygon.area_vector(), {0, 1, 0});
    for (int i = 0; i < judged_suns; ++i)
        direct_[i] = luminance(sky.sun_color) * std::max(glm::dot(normal, sky.sun_at(sun_stride * i)), 0.F);
}

Brightness PolygonBrightness::mixed(glm::vec3 ambient, const auto& sunshine) const {
    const float grey = luminance(ambient), dark = std::sqrt(grey);
    const float first = std::sqrt(0.5F), other = std::sqrt(0.5F / (judged_suns - 1));
    Brightness values;
    for (int i = 0; i < judged_suns; ++i) {
        const float share = sunshine[sun_stride * i];
        values[i] = (i == 0 ? first : other) * (dark + share * (std::sqrt(grey + direct_[i]) - dark));
    }
    return values;
}

Brightness PolygonBrightness::of(const LightSample& sample) const { return mixed(sample.ambient, sample.sunlit); }

Brightness PolygonBrightness::of(const BakedLight& light) const { return mixed(light.ambient, light.sunshine); }

}  // namespace lambent::n64
