#include "gbc/engines/compiled/row_fit.h"

#include <bit>
#include <limits>

namespace lambent::gbc {
namespace {

constexpr auto lanes_of_mask = [] {
    std::array<std::array<float, 8>, 256> lanes{};
    for (int mask = 0; mask < 256; ++mask) {
        for (int x = 0; x < 8; ++x) lanes[mask][x] = mask & pixel_bit(x) ? 1 : 0;
    }
    return lanes;
}();

// Least squares, a pixel at a time.
class LineSums {
public:
    void add(int x, glm::vec4 response) {
        const float position = row_position(x);
        mask_ |= pixel_bit(x);
        count_ += 1;
        positions_ += position;
        squares_ += position * position;
        responses_ += response;
        products_ += response * position;
    }

    // A steep line far from the row's centre would reach it out of range, so such lines are held back a little.
    Line line() const {
        const float position = positions_ / count_;
        constexpr float damping = 0.002F, damping_off_centre = 0.02F;
        const float spread = squares_ - position * positions_ + damping + damping_off_centre * position * positions_;
        return {responses_ / count_, (products_ - responses_ * position) / spread, position, mask_};
    }

private:
    std::uint8_t mask_ = 0;
    float count_ = 0, positions_ = 0, squares_ = 0;
    glm::vec4 responses_{0}, products_{0};
};

}  // namespace

RowFit::RowFit(const ShadeRow& row, Loss loss) : row_(&row), loss_(loss) {
    std::array<int, 8> lit{};
    for (int x = 0; x < 8; ++x) {
        for (int axis = 0; axis < 4; ++axis) axes_[axis][x] = row.responses[axis][x] * response_weights[axis];
        if (row.lit & pixel_bit(x)) lit[pixels_++] = x;
    }

    // best[n][end] covers the lit pixels before `end` with n spans, of which the last starts at `first`.
    struct Cut {
        float loss = std::numeric_limits<float>::infinity();
        int first = 0;
        Line last;
    };
    std::array<std::array<Cut, 9>, most_spans + 1> best{};
    best[0][0].loss = 0;
    for (int first = 0; first < pixels_; ++first) {
        LineSums sums;
        for (int end = first + 1; end <= pixels_; ++end) {
            sums.add(lit[end - 1], response(lit[end - 1]));
            const Line line = sums.line();
            const float own = this->loss(line.mask, line.centre_for(line.slope), line.slope);
            for (int count = 1; count <= most_spans; ++count) {
                const float total = best[count - 1][first].loss + own;
                if (total < best[count][end].loss) best[count][end] = {total, first, line};
            }
        }
    }
    for (int count = 1; count <= std::min(most_spans, pixels_); ++count) {
        spans_losses_[count - 1] = best[count][pixels_].loss;
        for (int n = count, end = pixels_; n > 0; end = best[n--][end].first) {
            lines_[count * (count - 1) / 2 + n - 1] = best[n][end].last;
        }
    }
}

glm::vec4 RowFit::mean(int mask) const {
    glm::vec4 sum{0};
    float count = 0;
    for (unsigned left = mask; left; left &= left - 1, ++count) sum += response(7 - std::countr_zero(left));
    return sum / count;
}

// Written over all eight lanes, so that the compiler uses vector instructions.
float RowFit::loss(int mask, glm::vec4 centre, glm::vec4 slope) const {
    constexpr std::array positions{row_position(0), row_position(1), row_position(2), row_position(3),
                                   row_position(4), row_position(5), row_position(6), row_position(7)};
    const Loss of = loss_;
    std::array<float, 8> losses{};
    for (int x = 0; x < 8; ++x) {
        const float dx = axes_[0][x] - centre.x - slope.x * positions[x];
        const float dy = axes_[1][x] - centre.y - slope.y * positions[x];
        const float dz = axes_[2][x] - centre.z - slope.z * positions[x];
        const float dw = axes_[3][x] - centre.w - slope.w * positions[x];
        losses[x] = lanes_of_mask[mask][x] * of(dx * dx + dy * dy + dz * dz + dw * dw);
    }
    return ((losses[0] + losses[4]) + (losses[1] + losses[5])) + ((losses[2] + losses[6]) + (losses[3] + losses[7]));
}

}  // namespace lambent::gbc
