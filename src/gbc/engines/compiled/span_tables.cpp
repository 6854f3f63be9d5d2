#include "gbc/engines/compiled/span_tables.h"

#include <algorithm>
#include <cmath>

namespace lambent::gbc {
namespace {

// What bank 0 has room for, with the curves.
constexpr int table_pages = 40;

// The steepest slope in the tables. A steeper one serves creases, but spreads the steps, so it needs many of them.
constexpr int many_slope_steps = 10;
constexpr float steepest_of_many = 1.1F, steepest_of_few = 0.9F, steepest_of_fewest = 0.68F;
// Where each bank has a copy of the tables. This halves the banks, and puts about 0.3% more pixels in the wrong shade.
constexpr int fewest_slope_steps = 5;
// The steps near flat are this share of even ones.
constexpr float gentle_spacing = 0.25F;

// Gentle slopes are the common ones, and an error in them moves a shade's edge furthest, so they lie closest.
float tabled_slope(int step, int steps) {
    const float steepest = steps > many_slope_steps     ? steepest_of_many
                           : steps > fewest_slope_steps ? steepest_of_few
                                                        : steepest_of_fewest;
    const float share = static_cast<float>(std::abs(step)) / static_cast<float>(steps);
    return std::copysign(steepest * (gentle_spacing + (1 - gentle_spacing) * share) * share, static_cast<float>(step));
}

Planes span_planes(const Ramp& ramp, float centre, float slope, int phase) {
    Planes planes = 0;
    for (int x = 0; x < 8; ++x) planes |= planes_of(ramp.shade(centre + slope * row_position(x), phase, x), x);
    return planes;
}

}  // namespace

SpanTables::SpanTables(const Ramp& ramp, const Curves& of_views, Home home) : curves(of_views) {
    const int span_pages = table_pages - static_cast<int>(curves.pages().size() / 256);
    const int steps =
        std::min((span_pages / ramp.phases() - 1) / 2, home == Home::each_bank ? fewest_slope_steps : span_pages);
    flat_page = steps * ramp.phases();
    for (int step = -steps; step <= steps; ++step) {
        for (int phase = 0; phase < ramp.phases(); ++phase) {
            for (int value = 0; value < 256; value += 2) {
                const Planes planes =
                    span_planes(ramp, cosine_of_value(value + 0.5F), tabled_slope(step, steps), phase);
                spans.push_back(planes & 255);
                spans.push_back(planes >> 8);
            }
        }
    }
    for (int value = 0, step = -steps; value < 256; ++value) {
        const auto distance = [&](int to) { return std::abs(tabled_slope(to, steps) - cosine_of_value(value)); };
        while (step < steps && distance(step + 1) < distance(step)) ++step;
        page_of_slope.push_back(flat_page + step * ramp.phases());
    }
    for (int phase = 0; phase < ramp.phases(); ++phase) {
        for (int value = 0; value < 256; ++value) {
            const Planes planes = span_planes(ramp, cosine_of_value(value), 0, phase);
            nibbles.push_back((planes >> 8 & 0xF0) | (planes & 0x0F));
        }
    }
}

std::vector<Planes> SpanTables::predict(const std::vector<ShadeRow>& rows, const ViewCoding& coding,
                                        LightAngles light) const {
    const LightSteps steps = light_steps(light);
    std::array<std::vector<int>, books> values;
    for (int book = 0; book < books; ++book) {
        for (const LatticePoint& entry : coding.entries[book]) values[book].push_back(entry.value(steps));
    }
    for (std::size_t i = 0; i < coding.glosses.size(); ++i) {
        values[run_entries][i] =
            curves.apply(coding.entries[run_entries][i], coding.glosses[i], values[run_entries][i], light);
    }
    const auto span_of = [&](const Piece& piece, int phase) {
        const int page = piece.slope == Piece::flat ? flat_page : page_of_slope[values[slopes][piece.slope]];
        const int index = (page + phase) * 256 + (values[centres][piece.entry] & ~1);
        return spans[index] | spans[index + 1] << 8;
    };
    const auto run_of = [&](const Piece& piece, int phase) {
        const int both = nibbles[phase * 256 + values[run_entries][piece.entry]];
        return (both & 15) * 0x11 | (both >> 4) * 0x1100;
    };
    std::vector<Planes> planes(rows.size());
    for (std::size_t r = 0; r < rows.size(); ++r) {
        planes[r] = rows[r].fixed;
        const bool runs = coding.rows[r].form == RowCoding::Form::runs;
        for (const Piece& piece : coding.rows[r].used()) {
            planes[r] |= (runs ? run_of(piece, rows[r].phase) : span_of(piece, rows[r].phase)) & piece.mask * 0x101;
        }
    }
    return planes;
}

}  // namespace lambent::gbc
