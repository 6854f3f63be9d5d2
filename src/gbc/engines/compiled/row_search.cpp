#include "gbc/engines/compiled/row_search.h"

#include "gbc/engines/compiled/run_search.h"

namespace lambent::gbc {
namespace {

// Each of these trades the time to compile against codings that are never tried.
constexpr int beam_width = 4;
// Runs are taken to lose at least this many times the rounding, so rows that spans serve as well skip them.
constexpr float least_run_roundings = 1.5F;
// A span is also tried with no slope if its own, squared, is below the first, or it lies further out than the second.
constexpr float nearly_flat = 0.01F, off_centre = 0.4F;

// One way of coding the rows so far.
struct Path {
    float cost = 0;
    float loss = 0;
    RowRegisters registers;
    std::uint8_t before = 0;  // in the last row's beam
    RowCoding coding;
};

// The cheapest few paths, in order, no two of which leave the same registers.
class Beam {
public:
    std::span<const Path> paths() const { return {paths_.data(), static_cast<std::size_t>(size_)}; }

    // `slack` is the most that the next rows could save by starting from other registers than the best path's.
    float bar(float slack) const {
        if (size_ == 0) return std::numeric_limits<float>::infinity();
        return size_ < beam_width ? paths_[0].cost + slack : std::min(paths_[0].cost + slack, paths_[size_ - 1].cost);
    }

    void offer(const Path& path) {
        int place = 0;
        while (place < size_ && (paths_[place].registers.centre != path.registers.centre ||
                                 paths_[place].registers.slope != path.registers.slope)) {
            ++place;
        }
        if (place == beam_width) --place;
        if (place == size_) {
            ++size_;
        } else if (paths_[place].cost <= path.cost) {
            return;
        }
        for (; place > 0 && paths_[place - 1].cost > path.cost; --place) paths_[place] = paths_[place - 1];
        paths_[place] = path;
    }

private:
    std::array<Path, beam_width> paths_{};
    int size_ = 0;
};

struct SpanOption {
    Piece piece;
    float loss;
};

// Extends every path by one row.
class RowStep {
public:
    RowStep(const RowFit& fit, const Codebooks& codebooks, float price, const Beam& last, Beam& next)
        : fit_(fit), books_(codebooks), price_(price), last_(last.paths()), next_(next) {}

    void repeat_last_row() {
        for (std::size_t i = 0; i < last_.size(); ++i) {
            const RowCoding& coding = last_[i].coding;
            const Codebook& entries = books_[coding.form == RowCoding::Form::runs ? run_entries : centres];
            float loss = 0;
            for (const Piece& piece : coding.used())
                loss += fit_.loss(piece.mask, entries[piece.entry], slope_of(piece.slope));
            extend(i, coding, last_[i].registers, loss, 0);
        }
    }

    // `following` is the next row, if it could repeat this one.
    void try_one_span(const RowFit* following) {
        const Line& line = fit_.spans(1)[0];
        list_options(line, true);
        if (following) {
            const Line& other = following->spans(1)[0];
            const Line both{(line.mean + other.mean) / 2.F, (line.slope + other.slope) / 2.F, line.position, line.mask};
            add_option(both, books_[slopes].empty() ? Piece::flat : books_[slopes].nearest(both.slope));
        }
        const int cycles = row_cycles::first_span + row_cycles::masks(fit_.row(), true);
        for (const auto& [piece, loss] : options()) {
            std::size_t from = 0;
            const auto cost_from = [&, wanted = piece](std::size_t i) {
                return last_[i].cost + priced(load_cycles(last_[i].registers, wanted));
            };
            for (std::size_t i = 1; i < last_.size(); ++i) from = cost_from(i) < cost_from(from) ? i : from;
            extend(from, {.count = 1, .pieces = {piece}}, after(piece), loss,
                   cycles + load_cycles(last_[from].registers, piece));
        }
    }

    void try_spans(int count) {
        int cycles =
            row_cycles::first_span + (count - 1) * row_cycles::further_span + row_cycles::masks(fit_.row(), false);
        const auto lines = fit_.spans(count);
        if (lines.empty() || out_of_reach(fit_.spans_loss(count), cycles + count * row_cycles::centre)) return;
        RowCoding coding;
        RowRegisters registers = last_[0].registers;
        float loss = 0;
        for (const Line& line : lines) {
            list_options(line, false, registers.slope);
            const SpanOption best = std::ranges::min(options(), {}, [&](const SpanOption& option) {
                return option.loss + priced(load_cycles(registers, option.piece));
            });
            coding.add(best.piece);
            loss += best.loss;
            cycles += load_cycles(registers, best.piece);
            registers = after(best.piece);
        }
        extend(0, coding, registers, loss, cycles);
    }

    void try_runs() {
        const Codebook& entries = books_[run_entries];
        const float least_loss = least_run_roundings * Loss::rounding * static_cast<float>(fit_.pixels());
        const int least_cycles =
            row_cycles::runs_overhead(fit_.row()) + 2 * row_cycles::first_run + row_cycles::further_run;
        if (entries.empty() || out_of_reach(least_loss, fit_.pixels() > 4 ? least_cycles : least_cycles / 2)) return;
        const RunCut cut = cut_into_runs(fit_, price_, [&](glm::vec4& place) {
            const int entry = entries.nearest(place);
            place = entries[entry];
            return entry;
        });
        extend(0, cut.coding, {}, cut.loss, cut.cycles);
    }

private:
    float priced(int cycles) const { return price_ * static_cast<float>(cycles); }
    glm::vec4 slope_of(int slope) const { return slope == Piece::flat ? glm::vec4{0} : books_[slopes][slope]; }
    RowRegisters after(const Piece& piece) const { return {piece.entry, piece.slope, fit_.row().phase}; }
    std::span<const SpanOption> options() const { return {options_.data(), option_count_}; }

    int load_cycles(RowRegisters registers, const Piece& piece) const {
        return row_cycles::slope(registers, piece.slope, fit_.row().phase) +
               (registers.centre == piece.entry ? 0 : row_cycles::centre);
    }

    bool out_of_reach(float loss, int cycles) const { return last_[0].cost + loss + priced(cycles) >= next_.bar(0); }

    void extend(std::size_t from, const RowCoding& coding, RowRegisters registers, float loss, int cycles) {
        const float cost = last_[from].cost + loss + priced(cycles);
        if (cost >= next_.bar(priced(64))) return;
        next_.offer({cost, last_[from].loss + loss, registers, static_cast<std::uint8_t>(from), coding});
    }

    void add_option(int mask, int centre, int slope) {
        const Piece piece{static_cast<std::int16_t>(centre), static_cast<std::int16_t>(slope),
                          static_cast<std::uint8_t>(mask)};
        if (std::ranges::count(options(), piece, &SpanOption::piece) > 0) return;
        options_[option_count_++] = {piece, fit_.loss(mask, books_[centres][centre], slope_of(slope))};
    }

    void add_option(const Line& line, int slope) {
        add_option(line.mask, books_[centres].nearest(line.centre_for(slope_of(slope))), slope);
    }

    // Slopes worth trying are the nearest, none, and any that is in a register already; centres likewise.
    void list_options(const Line& line, bool from_all_paths, int slope_at_hand = RowRegisters::unknown) {
        option_count_ = 0;
        const auto try_slope = [&](int slope) {
            const auto same = [&](const SpanOption& option) { return option.piece.slope == slope; };
            if (slope != RowRegisters::unknown && std::ranges::none_of(options(), same)) add_option(line, slope);
        };
        if (!books_[slopes].empty()) try_slope(books_[slopes].nearest(line.slope));
        if (books_[slopes].empty() || glm::dot(line.slope, line.slope) < nearly_flat ||
            std::abs(line.position) > off_centre) {
            try_slope(Piece::flat);
        }
        try_slope(slope_at_hand);
        if (!from_all_paths) return;
        for (const Path& path : last_) try_slope(path.registers.slope);
        for (const Path& path : last_) {
            if (path.registers.centre != RowRegisters::unknown)
                add_option(line.mask, path.registers.centre, path.registers.slope);
        }
    }

    const RowFit& fit_;
    const Codebooks& books_;
    float price_;
    std::span<const Path> last_;
    Beam& next_;
    std::array<SpanOption, 2 * beam_width + 4> options_;
    std::size_t option_count_ = 0;
};

}  // namespace

ChosenRows choose_rows(std::span<const RowFit> fits, const Codebooks& codebooks, float price) {
    // Rows with no lit pixel leave H and L alone, so the search passes over them.
    std::vector<std::size_t> lit_rows;
    for (std::size_t r = 0; r < fits.size(); ++r) {
        if (fits[r].pixels() > 0) lit_rows.push_back(r);
    }
    std::vector<Beam> beams(lit_rows.size() + 1);
    beams[0].offer({});
    for (std::size_t i = 0; i < lit_rows.size(); ++i) {
        const std::size_t r = lit_rows[i];
        const auto repeats = [&](std::size_t row) {
            return row > 0 && row < fits.size() && may_repeat(fits[row - 1].row(), fits[row].row());
        };
        RowStep step(fits[r], codebooks, price, beams[i], beams[i + 1]);
        if (repeats(r)) step.repeat_last_row();
        if (!fits[r].row().curved) {
            step.try_one_span(repeats(r + 1) ? &fits[r + 1] : nullptr);
            for (int count = 2; count <= RowFit::most_spans; ++count) step.try_spans(count);
        }
        step.try_runs();
    }

    ChosenRows chosen{std::vector<RowCoding>(fits.size()), beams.back().paths()[0].loss};
    for (std::size_t i = lit_rows.size(), path = 0; i > 0; --i) {
        chosen.rows[lit_rows[i - 1]] = beams[i].paths()[path].coding;
        path = beams[i].paths()[path].before;
    }
    return chosen;
}

}  // namespace lambent::gbc
