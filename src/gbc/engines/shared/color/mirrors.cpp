#include "gbc/engines/shared/color/mirrors.h"

#include <glm/glm.hpp>

namespace lambent::gbc {
namespace {

// Rendering and eight-bit maps leave small differences, and a few larger ones where parts meet. These limits are on
// squared distances, of normals and of albedos' roots. Looser ones would flip a detail that only one side has.
constexpr float most_at_a_pixel = 0.1F, most_on_average = 0.001F;
constexpr float normal_weight = 0.25F;

bool is_mirror_image(const Subject& subject, const Surface& view, const Surface& original) {
    float sum = 0, pixels = 0;
    for (int y = 0; y < view.height; ++y) {
        for (int x = 0; x < view.width; ++x) {
            const Texel &one = view(x, y), &other = original(view.width - 1 - x, y);
            if (one.covered() != other.covered()) return false;
            if (!one.covered()) continue;
            const Finish &finish = subject.materials[one.material].finish,
                         &others = subject.materials[other.material].finish;
            const glm::vec3 turned = one.normal - other.normal * glm::vec3(-1, 1, 1);
            const glm::vec3 painted = glm::sqrt(one.albedo) - glm::sqrt(other.albedo);
            const float distance = normal_weight * glm::dot(turned, turned) + glm::dot(painted, painted);
            if (distance > most_at_a_pixel || finish.unlit != others.unlit || finish.glow != others.glow) return false;
            sum += distance;
            pixels += 1;
        }
    }
    return pixels > 0 && sum <= most_on_average * pixels;
}

}  // namespace

Mirrors::Mirrors(const Placement& placement) : originals_(placement.views()) {
    const Subject& subject = placement.subject();
    const int both_edges = 2 * placement.left() + subject.views[0].width;
    if (both_edges % 8 != 0) return;
    last_column_ = both_edges / 8 - 1;
    for (int view = 0; view < placement.views(); ++view) {
        if (placement.first_like(view) != view) {
            originals_[view] = originals_[placement.first_like(view)];
            continue;
        }
        for (int other = 0; other < view && !originals_[view]; ++other) {
            if (!originals_[other] && placement.first_like(other) == other &&
                placement.cells(other).size() == placement.cells(view).size() &&
                is_mirror_image(subject, subject.views[view], subject.views[other]))
                originals_[view] = other;
        }
    }
}

}  // namespace lambent::gbc
