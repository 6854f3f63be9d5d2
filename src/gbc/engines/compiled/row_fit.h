#pragma once

#include <cmath>
#include <glm/geometric.hpp>

#include "gbc/engines/compiled/coding.h"
#include "gbc/engines/shared/shades/shaded_views.h"

namespace lambent::gbc {

// The search measures responses in these units, so that their distance is the typical error in N.L. The light's z is
// smaller than its x and y are at their peaks, and w counts in full under every light.
constexpr glm::vec4 response_weights{1, 1, 0.6F, 1.5F};

// What an error costs. The chance of a wrong shade grows in proportion to it, down to the console's own rounding.
struct Loss {
    static constexpr float rounding = 0.016F;
    // The eye minds one large error more than many small ones.
    float squared_share;

    float operator()(float squared) const { return std::sqrt(squared + rounding * rounding) + squared_share * squared; }
    float slope_at(float squared) const { return 0.5F / std::sqrt(squared + rounding * rounding) + squared_share; }
};

// A straight line through the responses of some pixels.
struct Line {
    glm::vec4 mean{0};
    glm::vec4 slope{0};
    float position = 0;  // of the mean
    std::uint8_t mask = 0;

    glm::vec4 centre_for(glm::vec4 other_slope) const { return mean - other_slope * position; }
};

// A row, and the best ways to cut it up if every entry could be had.
class RowFit {
public:
    static constexpr int most_spans = 3;

    RowFit(const ShadeRow& row, Loss loss);

    const ShadeRow& row() const { return *row_; }
    // The best cut into `count` spans, and its loss. It is empty if there are fewer pixels than that.
    std::span<const Line> spans(int count) const {
        return {lines_.data() + count * (count - 1) / 2, count <= pixels_ ? static_cast<std::size_t>(count) : 0};
    }
    float spans_loss(int count) const { return spans_losses_[count - 1]; }
    int pixels() const { return pixels_; }

    glm::vec4 response(int x) const { return {axes_[0][x], axes_[1][x], axes_[2][x], axes_[3][x]}; }
    glm::vec4 mean(int mask) const;
    float loss(int mask, glm::vec4 centre, glm::vec4 slope) const;

private:
    const ShadeRow* row_;
    Loss loss_;
    int pixels_ = 0;
    std::array<std::array<float, 8>, 4> axes_{};
    std::array<Line, most_spans*(most_spans + 1) / 2> lines_{};
    std::array<float, most_spans> spans_losses_{};
};

}  // namespace lambent::gbc
