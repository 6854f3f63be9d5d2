#pragma once

#include <limits>

#include "gbc/engines/compiled/row_code.h"
#include "gbc/engines/compiled/row_fit.h"

namespace lambent::gbc {

struct RunCut {
    RowCoding coding{.form = RowCoding::Form::runs};
    float loss = 0;
    int cycles = 0;  // without the push
};

// The cut of a row into runs with the least loss + price * cycles. `snap` takes the mean of a run, moves it to the
// nearest entry, and returns that entry's number.
RunCut cut_into_runs(const RowFit& fit, float price, const auto& snap) {
    struct Step {
        float cost = std::numeric_limits<float>::infinity();
        float loss = 0;
        int first = 0;
        Piece piece;
    };
    RunCut cut{.cycles = row_cycles::runs_overhead(fit.row())};
    for (const int half : {0, 4}) {
        std::array<int, 4> bits{};
        int count = 0;
        for (int x = half; x < half + 4; ++x) {
            if (fit.row().lit & pixel_bit(x)) bits[count++] = pixel_bit(x);
        }
        std::array<Step, 5> best{Step{.cost = 0}};
        for (int first = 0; first < count; ++first) {
            const float before =
                best[first].cost + price * static_cast<float>(first ? row_cycles::further_run : row_cycles::first_run);
            for (int end = first + 1, mask = 0; end <= count; ++end) {
                mask |= bits[end - 1];
                if (before + Loss::rounding * static_cast<float>(end - first) >= best[end].cost) continue;
                glm::vec4 place = fit.mean(mask);
                const Piece piece{.entry = static_cast<std::int16_t>(snap(place)),
                                  .mask = static_cast<std::uint8_t>(mask)};
                const float loss = fit.loss(mask, place, glm::vec4{0});
                if (before + loss < best[end].cost) best[end] = {before + loss, loss, first, piece};
            }
        }
        for (int end = count; end > 0; end = best[end].first) {
            cut.coding.add(best[end].piece);
            cut.loss += best[end].loss;
            cut.cycles += best[end].first ? row_cycles::further_run : row_cycles::first_run;
        }
    }
    return cut;
}

}  // namespace lambent::gbc
