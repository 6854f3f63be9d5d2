#include "gbc/engines/compiled/view_search.h"

#include <bit>
#include <glm/trigonometric.hpp>

#include "gbc/engines/compiled/row_search.h"
#include "gbc/engines/compiled/run_search.h"

namespace lambent::gbc {
namespace {

// A price is the loss that one cycle must save to be spent. Below the lowest, nothing visible is left to gain.
constexpr float lowest_price = 0.00045F;
constexpr float highest_price = 1;
// The first entries are chosen at no more than this, since merging too many is easier than splitting too few.
constexpr float highest_first_price = 0.005F;
// About what each row's way to VRAM costs, before there is code to count.
constexpr int copying_each_row = 12;

// More rounds of each kind take longer to compile, and come closer to the budget.
constexpr int first_guesses = 5;
constexpr int design_rounds = 5;
constexpr int early_rounds = 3;
constexpr int fitting_rounds = 8;

// The price moves by cycles / budget to this power. A higher one gets there sooner, but may swing past.
constexpr float early_eagerness = 4, late_eagerness = 3, fitting_eagerness = 7;
constexpr float steepest_cut = 0.4F, steepest_rise = 2.5F;
// Until some price meets the budget, each rise is a little more than the estimate, so that one soon does.
constexpr float overshoot = 1.02F, overshoot_each_round = 0.03F;
constexpr float desperate_step = 1.6F;

using Wishes = std::array<std::vector<Wish>, books>;

// What each row would choose if it could have any entry, at about what entries cost.
class IdealChoice {
public:
    IdealChoice(std::span<const RowFit> fits, float price, Wishes* wishes) : price_(price), wishes_(wishes) {
        for (const RowFit& fit : fits) {
            cycles_ += row_cycles::push;
            if (fit.pixels() > 0) choose(fit);
        }
    }

    int cycles() const { return cycles_; }

private:
    // What a span pays, about, to load its entries and towards lighting them.
    static constexpr int loads_and_entry_share = 44;
    static constexpr float typical_weight = 12;
    // Runs are tried only on rows that one span fits this much worse than rounding. Trying more takes longer.
    static constexpr float rough_roundings = 4;
    // Cutting a row into runs does not count their entries' cycles, so it is given a higher price.
    static constexpr float run_markup = 1.5F;
    // An error in a span's slope moves its pixels in proportion to their distance from its middle, so its weight goes
    // with the cube of the span's length.
    static constexpr float slope_weight_divisor = 192;

    void choose(const RowFit& fit) {
        int count = 0;
        int cycles = 0;
        float least = std::numeric_limits<float>::infinity();
        for (int n = 1; n <= std::min(RowFit::most_spans, fit.pixels()); ++n) {
            const int own = row_cycles::first_span + (n - 1) * row_cycles::further_span + n * loads_and_entry_share +
                            row_cycles::masks(fit.row(), n == 1);
            const float cost = fit.spans_loss(n) + price_ * static_cast<float>(own);
            if (cost < least) std::tie(least, count, cycles) = std::tuple(cost, n, own);
        }
        const bool rough =
            fit.row().curved || fit.spans_loss(1) > rough_roundings * Loss::rounding * static_cast<float>(fit.pixels());
        const RunCut cut =
            rough ? cut_into_runs(fit, run_markup * price_, [](glm::vec4& /*place*/) { return 0; }) : RunCut{};
        const int run_cycles = cut.cycles + 16 * cut.coding.count;
        if (fit.row().curved || (rough && cut.loss + price_ * static_cast<float>(run_cycles) < least)) {
            cycles_ += run_cycles;
            for (const Piece& piece : cut.coding.used()) wish(run_entries, fit.mean(piece.mask), pixels_in(piece.mask));
            return;
        }
        cycles_ += cycles;
        for (const Line& line : fit.spans(count)) {
            const float pixels = pixels_in(line.mask);
            wish(centres, line.centre_for(line.slope), pixels);
            wish(slopes, line.slope, pixels * pixels * pixels / slope_weight_divisor);
        }
    }

    static float pixels_in(unsigned mask) { return static_cast<float>(std::popcount(mask)); }

    void wish(Book book, glm::vec4 place, float pixels) {
        if (wishes_) (*wishes_)[book].push_back({place, typical_weight * pixels});
    }

    float price_;
    Wishes* wishes_;
    int cycles_ = 0;
};

// Each pixel weighs what the loss's slope is at its present error, so that least squares lowers the loss itself.
Wishes gather_wishes(std::span<const RowFit> fits, const std::vector<RowCoding>& rows, const Codebooks& codebooks,
                     Loss loss) {
    Wishes wishes;
    for (std::size_t r = 0; r < fits.size(); ++r) {
        const Book book = rows[r].form == RowCoding::Form::runs ? run_entries : centres;
        for (const Piece& piece : rows[r].used()) {
            const glm::vec4 centre = codebooks[book][piece.entry];
            const glm::vec4 slope = piece.slope == Piece::flat ? glm::vec4{0} : codebooks[slopes][piece.slope];
            glm::vec4 errors{0};
            glm::vec4 moments{0};
            float weight = 0, lever = 0, inertia = 0;
            for (int x = 0; x < 8; ++x) {
                if (!(piece.mask & pixel_bit(x))) continue;
                const float position = row_position(x);
                const glm::vec4 error = fits[r].response(x) - centre - slope * position;
                const float own = loss.slope_at(glm::dot(error, error));
                errors += error * own;
                moments += error * own * position;
                weight += own;
                lever += own * position;
                inertia += own * position * position;
            }
            wishes[book].push_back({centre + errors / weight, weight, piece.entry});
            // The centre moves too, and takes part of the error with it.
            if (piece.slope != Piece::flat) {
                wishes[slopes].push_back(
                    {slope + (moments - 0.5F * errors * lever / weight) / inertia, inertia, piece.slope});
            }
        }
    }
    return wishes;
}

// Each run entry shines as most of its pixels do.
std::vector<int> vote_glosses(std::span<const RowFit> fits, const ViewCoding& coding) {
    std::vector<std::array<int, 1 + Glosses::most>> votes(coding.entries[run_entries].size());
    for (std::size_t r = 0; r < fits.size(); ++r) {
        if (coding.rows[r].form != RowCoding::Form::runs) continue;
        for (const Piece& piece : coding.rows[r].used()) {
            for (int x = 0; x < 8; ++x)
                votes[piece.entry][1 + fits[r].row().glosses[x]] += (piece.mask & pixel_bit(x)) != 0;
        }
    }
    std::vector<int> glosses;
    glosses.reserve(votes.size());
    for (const auto& counts : votes)
        glosses.push_back(static_cast<int>(std::ranges::max_element(counts) - counts.begin()) - 1);
    return glosses;
}

class ViewSearch {
public:
    ViewSearch(const std::vector<ShadeRow>& rows, const Ramp& ramp, int budget,
               const std::function<int(const ViewCoding&)>& cycles_of)
        : loss_{ramp.phases() > 1 ? 3.F : 0.5F},
          phases_(ramp.phases()),
          z_gain_(z_gain(ramp.zenith(), std::cos(glm::radians(ramp.zenith_degrees())))),
          budget_(budget),
          cycles_of_(cycles_of) {
        fits_.reserve(rows.size());
        for (const ShadeRow& row : rows) fits_.emplace_back(row, loss_);
    }

    CodedView run() {
        start();
        for (int round = 0; round < design_rounds; ++round) {
            try_price();
            adjust_price(round < early_rounds ? early_eagerness : late_eagerness);
            revise_codebooks();
        }
        fit_budget();
        // A budget near the least possible takes more rounds, at ever higher prices.
        while (best_.cycles > budget_ && price_ < highest_price) {
            price_ *= desperate_step;
            revise_codebooks();
            try_price();
        }
        return std::move(best_);
    }

private:
    void start() {
        const int copying = static_cast<int>(fits_.size()) * copying_each_row;
        float low = lowest_price, high = highest_price;
        for (int step = 0; step < first_guesses; ++step) {
            price_ = std::sqrt(low * high);
            (IdealChoice(fits_, price_, nullptr).cycles() + copying > budget_ ? low : high) = price_;
        }
        price_ = std::min(std::sqrt(low * high), highest_first_price);
        Wishes wishes;
        IdealChoice(fits_, price_, &wishes);
        if (wishes[centres].empty()) wishes[centres].push_back({{0, 0, response_weights.z, 0}, 1});
        for (const Book book : {centres, slopes, run_entries}) {
            const int size = 1 + static_cast<int>(wishes[book].size()) / (book == slopes ? 8 : 2);
            codebooks_[book] = Codebook(wishes[book], std::min(size, book_limits[book]), z_gain_);
        }
    }

    void try_price() {
        ChosenRows chosen = choose_rows(fits_, codebooks_, price_);
        latest_.rows = std::move(chosen.rows);
        for (int book = 0; book < books; ++book) latest_.entries[book] = codebooks_[book].points();
        latest_.glosses = vote_glosses(fits_, latest_);
        cycles_ = cycles_of_(latest_);
        const bool better =
            cycles_ <= budget_ ? best_.cycles > budget_ || chosen.loss < best_loss_ : cycles_ < best_.cycles;
        best_.saturated |= price_ <= lowest_price && cycles_ <= budget_;
        if (!better) return;
        best_ = {latest_, cycles_, best_.saturated};
        best_loss_ = chosen.loss;
    }

    void adjust_price(float eagerness) {
        const float excess = static_cast<float>(cycles_) / static_cast<float>(budget_);
        price_ = std::clamp(price_ * std::clamp(std::pow(excess, eagerness), steepest_cut, steepest_rise), lowest_price,
                            highest_price);
    }

    void revise_codebooks() {
        const Wishes wishes = gather_wishes(fits_, latest_.rows, codebooks_, loss_);
        for (const Book book : {centres, slopes, run_entries}) {
            if (book == centres && wishes[book].empty()) continue;
            codebooks_[book].revise(wishes[book], price_ * static_cast<float>(entry_cycles(book, phases_)),
                                    book_limits[book]);
        }
    }

    // With the entries settled, closes in on the price that just meets the budget.
    void fit_budget() {
        std::optional<float> too_slow, quick_enough;
        for (int round = 0; round < fitting_rounds; ++round) {
            try_price();
            if (cycles_ <= budget_ && (cycles_ > budget_ - budget_ / 100 || price_ <= lowest_price || round >= 3))
                return;
            (cycles_ > budget_ ? too_slow : quick_enough) = price_;
            if (too_slow && quick_enough) {
                price_ = std::sqrt(*too_slow * *quick_enough);
            } else {
                adjust_price(fitting_eagerness);
                if (too_slow) price_ *= overshoot + overshoot_each_round * static_cast<float>(round);
            }
        }
    }

    Loss loss_;
    int phases_;
    float z_gain_;
    int budget_;
    const std::function<int(const ViewCoding&)>& cycles_of_;
    std::vector<RowFit> fits_;
    Codebooks codebooks_;
    float price_ = 0;

    ViewCoding latest_;
    int cycles_ = 0;
    CodedView best_{.cycles = std::numeric_limits<int>::max()};
    float best_loss_ = 0;
};

}  // namespace

CodedView code_view(const std::vector<ShadeRow>& rows, const Ramp& ramp, int budget,
                    const std::function<int(const ViewCoding&)>& cycles_of) {
    CodedView coded = ViewSearch(rows, ramp, budget, cycles_of).run();
    // A search for speed alone ends at the same figure whatever the budget was, so the user can rely on it.
    return coded.cycles <= budget ? coded : ViewSearch(rows, ramp, 1, cycles_of).run();
}

}  // namespace lambent::gbc
