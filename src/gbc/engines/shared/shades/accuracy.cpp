#include "gbc/engines/shared/shades/accuracy.h"

#include <bit>
#include <glm/trigonometric.hpp>
#include <numeric>

#include "base/parallel.h"

namespace lambent::gbc {

double wrong_shade(const ShadedViews& shaded, std::span<const int> views, const RowPrediction& predict) {
    std::vector<std::int64_t> wrong(views.size());
    std::vector<std::int64_t> lit(views.size());
    for_each_index(views.size(), [&](std::size_t i) {
        const auto& rows = shaded.rows(views[i]);
        for (int azimuth = 0; azimuth < 256; azimuth += 8) {
            const auto planes = predict(views[i], {azimuth, shaded.ramp().zenith()});
            const glm::vec3 light =
                direction_at(azimuth * radians_per_step, glm::radians(shaded.ramp().zenith_degrees()));
            for (std::size_t r = 0; r < rows.size(); ++r) {
                const unsigned differences = planes[r] ^ rows[r].exact(light, azimuth, shaded.ramp(), shaded.curves());
                wrong[i] += std::popcount((differences | differences >> 8) & 255);
                lit[i] += std::popcount(rows[r].lit);
            }
        }
    });
    return static_cast<double>(std::reduce(wrong.begin(), wrong.end())) /
           static_cast<double>(std::max<std::int64_t>(std::reduce(lit.begin(), lit.end()), 1));
}

double wrong_shade(const ShadedViews& shaded, const RowPrediction& predict) {
    return wrong_shade(shaded, spread_views(shaded.views(), shaded.views()), predict);
}

}  // namespace lambent::gbc
