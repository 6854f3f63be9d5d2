// K-means on two levels: sets choose palettes, and samples choose colours. It leaves local minima by giving the least
// useful palette or colour to the set that is served worst.
#include "gbc/engines/lamp/color_search.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <numeric>
#include <random>
#include <utility>

#include "base/color.h"
#include "base/parallel.h"

namespace lambent::gbc::lamp {
namespace {

// How much a seam within one surface counts, against a wrong colour. More hides the cells, and costs accuracy.
constexpr float seam_weight = 1.5F;
// The search's effort, in samples visited. It keeps a build's time level, whatever the tileset.
constexpr double search_effort = 1.2e7;
// Before this, a colour may serve lit and unlit pixels alike, which leaves the search more ways out of a poor choice.
constexpr int free_trials_percent = 60;
// A trial goes on while its excess error is under this share, over the square of its rounds.
constexpr float hope = 0.5F;
constexpr int rounds_a_trial = 4, settling_rounds = 12, searches = 2;
// A colour is made to ignore the lamp if unlit samples have this share of its weight.
constexpr float least_unlit_share = 0.15F;
// Colours this near in sRGB become one. More hides more seams, and costs accuracy.
constexpr float twin_gap = 0.06F;
constexpr float forbidden = 1e12F;

// A ring of the wrong hue is worse than one of the wrong brightness, by this factor.
constexpr float chroma_weight = 1.3F;

glm::vec3 with_chroma(glm::vec3 color, float factor) {
    const float grey = (color.r + color.g + color.b) / 3;
    return grey + factor * (color - grey);
}

class ColorSearch {
public:
    ColorSearch(std::span<const SampleSet> sets, std::vector<FittedPalette> start, int unlit_palettes,
                glm::vec3 ambient)
        : choice{std::move(start), std::vector<int>(sets.size())},
          sets_(sets),
          unlit_palettes_(unlit_palettes),
          ambient_(ambient),
          errors_(sets.size()) {}

    // Gives a palette the colours that suit one set.
    void seed(int palette, const SampleSet& set) {
        FittedPalette& seeded = choice.palettes[palette];
        const Appearance& commonest = std::ranges::max_element(set.samples, {}, [](const Sample& s) {
                                          return s.night_weight + s.day_weight;
                                      })->wanted;
        for (int color = 0; color < 4; ++color) {
            if (!pinned[palette][color]) seeded.colors[color] = commonest;
        }
        for (int color = 1; color < 4; ++color) {
            if (!pinned[palette][color]) seeded.colors[color] = worst_sample(set, seeded).wanted;
        }
        seeded.ignores_lamp.fill(set.is_unlit && is_settling_);
    }

    void seed_all(std::mt19937& random) {
        for (int palette = 0; palette < std::ssize(choice.palettes); ++palette)
            seed(palette, sets_[random() % sets_.size()]);
    }

    // Makes one change that rounds alone would never make.
    void disturb(std::mt19937& random) {
        double share = error * (static_cast<double>(random()) / std::mt19937::max());
        std::size_t index = 0;
        while (index + 1 < sets_.size() && (share -= errors_[index]) > 0) ++index;
        const SampleSet& set = sets_[index];
        const int end = set.is_unlit ? unlit_palettes_ : static_cast<int>(choice.palettes.size());
        const int own = choice.palette_of[index];
        const std::size_t color = random() % 4;
        if (!pinned[own][color] && random() % 2) {
            FittedPalette& palette = choice.palettes[own];
            palette.colors[color] = worst_sample(set, palette).wanted;
            palette.ignores_lamp[color] = set.is_unlit && is_settling_;
        } else {
            seed(static_cast<int>(random() % end), set);
        }
    }

    void run(int rounds) {
        for (int round = 0; round < rounds; ++round) run_round();
    }

    // From now on, unlit sets keep to colours that ignore the lamp, and swatches are matched.
    void settle() {
        for (int palette = 0; palette < unlit_palettes_; ++palette) {
            for (int color = 0; color < 4; ++color) {
                const Sums& sums = sums_[palette][color];
                choice.palettes[palette].ignores_lamp[color] = sums.unlit > least_unlit_share * sums.night_weight;
            }
        }
        if (unlit_palettes_ > 0 && std::ranges::none_of(choice.palettes, [](const auto& p) {
                return std::ranges::count(p.ignores_lamp, true) > 0;
            })) {
            choice.palettes[0].ignores_lamp[0] = true;
        }
        is_settling_ = true;
        run(settling_rounds);
    }

    // Colours of two palettes that are nearly alike stand for the same thing, and any difference shows the cells.
    void join_twins() {
        std::vector<std::pair<int, int>> colors;
        colors.reserve(4 * choice.palettes.size());
        for (int i = 0; i < 4 * std::ssize(choice.palettes); ++i) colors.emplace_back(i / 4, i % 4);
        const auto weight = [&](std::pair<int, int> at) {
            return sums_[at.first][at.second].night_weight + sums_[at.first][at.second].day_weight;
        };
        std::ranges::stable_sort(colors, std::greater(), weight);
        std::vector<bool> is_joined(colors.size());
        for (std::size_t i = 0; i < colors.size(); ++i) {
            const auto [palette, color] = colors[i];
            for (std::size_t other = i + 1; other < colors.size() && !is_joined[i]; ++other) {
                FittedPalette &own = choice.palettes[palette], &theirs = choice.palettes[colors[other].first];
                Appearance& twin = theirs.colors[colors[other].second];
                const bool is_lit = !own.ignores_lamp[color];
                const bool is_alike = is_lit ? glm::distance(twin.night, own.colors[color].night) < twin_gap &&
                                                   glm::distance(twin.day, own.colors[color].day) < 3 * twin_gap
                                             : glm::distance(twin.day, own.colors[color].day) < twin_gap / 2;
                if (is_joined[other] || &own == &theirs || !is_alike ||
                    theirs.ignores_lamp[colors[other].second] != own.ignores_lamp[color])
                    continue;
                twin = own.colors[color];
                is_joined[other] = true;
            }
        }
    }

    ColorChoice choice;
    double error = 0;
    std::array<std::array<bool, 4>, most_palettes> pinned{};  // colours that may drift, but are never seeded

private:
    struct Sums {
        Appearance total;
        float night_weight = 0, day_weight = 0, unlit = 0;

        void add(const Sample& sample, const Appearance& value) {
            total.night += sample.night_weight * value.night;
            total.day += sample.day_weight * value.day;
            night_weight += sample.night_weight;
            day_weight += sample.day_weight;
        }
        Appearance mean_or(const Appearance& unused) const {
            return {night_weight > 0 ? total.night / night_weight : unused.night,
                    day_weight > 0 ? total.day / day_weight : unused.day};
        }
    };

    static const Sample& worst_sample(const SampleSet& set, const FittedPalette& palette) {
        return *std::ranges::max_element(
            set.samples, {}, [&](const Sample& s) { return error_of(s, palette.colors[palette.nearest(s, false)]); });
    }

    // The palettes side by side, so that the compiler can try them all at once.
    struct Lanes {
        using Lane = std::array<float, most_palettes>;
        std::array<std::array<Lane, 6>, 4> channels{};
        std::array<std::array<Lane, 4>, 2> penalties{};  // for lit and unlit sets
    };

    Lanes lanes() const {
        Lanes lanes;
        for (int palette = 0; palette < most_palettes; ++palette) {
            for (int color = 0; color < 4; ++color) {
                const bool exists = palette < std::ssize(choice.palettes);
                lanes.penalties[0][color][palette] = exists ? 0 : forbidden;
                const bool suits_unlit =
                    palette < unlit_palettes_ && (!is_settling_ || choice.palettes[palette].ignores_lamp[color]);
                lanes.penalties[1][color][palette] = suits_unlit ? 0 : forbidden;
                for (int channel = 0; channel < 3 && exists; ++channel) {
                    lanes.channels[color][channel][palette] = choice.palettes[palette].colors[color].night[channel];
                    lanes.channels[color][3 + channel][palette] = choice.palettes[palette].colors[color].day[channel];
                }
            }
        }
        return lanes;
    }

    static void add_errors(const Sample& sample, const Lanes& lanes, bool unlit, Lanes::Lane& totals) {
        Lanes::Lane least;
        least.fill(forbidden);
        const glm::vec3 night = sample.wanted.night, day = sample.wanted.day;
        for (int color = 0; color < 4; ++color) {
            const auto& c = lanes.channels[color];
            for (int p = 0; p < most_palettes; ++p) {
                const auto square = [](float gap) { return gap * gap; };
                const float gap =
                    sample.night_weight *
                        (square(c[0][p] - night.r) + square(c[1][p] - night.g) + square(c[2][p] - night.b)) +
                    sample.day_weight * (square(c[3][p] - day.r) + square(c[4][p] - day.g) + square(c[5][p] - day.b)) +
                    lanes.penalties[unlit][color][p];
                least[p] = gap < least[p] ? gap : least[p];
            }
        }
        for (int p = 0; p < most_palettes; ++p) totals[p] += least[p];
    }

    void run_round() {
        const Lanes side_by_side = lanes();
        sums_ = {};
        error = 0;
        std::vector<Sums> swatches;
        for (std::size_t index = 0; index < sets_.size(); ++index) {
            const SampleSet& set = sets_[index];
            Lanes::Lane totals{};
            for (const Sample& sample : set.samples)
                add_errors(choice.matched(sample), side_by_side, set.is_unlit, totals);
            const auto palette = choice.palette_of[index] =
                static_cast<int>(std::ranges::min_element(totals) - totals.begin());
            error += errors_[index] = totals[palette];
            for (const Sample& own : set.samples) {
                const Sample sample = choice.matched(own);
                const int color = choice.palettes[palette].nearest(sample, set.is_unlit && is_settling_);
                sums_[palette][color].add(sample, sample.wanted);
                if (set.is_unlit) sums_[palette][color].unlit += sample.night_weight;
                if (own.swatch < 0 || !is_settling_) continue;
                if (own.swatch >= std::ssize(swatches)) swatches.resize(own.swatch + 1);
                swatches[own.swatch].add(own, choice.palettes[palette].colors[color]);
            }
        }
        for (std::size_t palette = 0; palette < choice.palettes.size(); ++palette) {
            for (int color = 0; color < 4; ++color) {
                Appearance& fitted = choice.palettes[palette].colors[color];
                if (sums_[palette][color].unlit == 0 && sums_[palette][color].night_weight > 0)
                    choice.palettes[palette].ignores_lamp[color] = false;
                fitted = sums_[palette][color].mean_or(fitted);
                if (choice.palettes[palette].ignores_lamp[color]) fitted.night = seen(linear_of(fitted.day) * ambient_);
            }
        }
        choice.swatches.clear();
        for (const Sums& sums : swatches) choice.swatches.push_back(sums.mean_or({}));
    }

    std::span<const SampleSet> sets_;
    int unlit_palettes_;
    glm::vec3 ambient_;
    bool is_settling_ = false;
    std::vector<float> errors_;
    std::array<std::array<Sums, 4>, most_palettes> sums_{};
};

ColorChoice search_colors(std::span<const SampleSet> sets, const ColorSearch& start, bool joins_twins) {
    constexpr double most_trials = 400;
    const auto add_size = [](double sum, const SampleSet& set) {
        return sum + static_cast<double>(set.samples.size());
    };
    const double samples = std::accumulate(sets.begin(), sets.end(), 0.0, add_size);
    const auto trials = static_cast<int>(std::min(most_trials, search_effort / samples / rounds_a_trial / searches));
    std::vector<ColorSearch> results(searches, start);
    for_each_index(searches, [&](std::size_t index) {
        std::mt19937 random(index);
        ColorSearch& best = results[index];
        best.seed_all(random);
        best.run(2 * rounds_a_trial);
        for (int trial = 0; trial < trials && best.error > 0; ++trial) {
            if (trial == trials * free_trials_percent / 100) best.settle();
            ColorSearch tried = best;
            tried.disturb(random);
            tried.run(1);
            // A change that has ruined things seldom recovers, and one that is nearly even is worth more rounds.
            for (int round = 1; round < 2 * rounds_a_trial &&
                                tried.error < best.error * (1 + hope / static_cast<float>(round * round));
                 ++round)
                tried.run(1);
            if (tried.error < best.error) best = std::move(tried);
        }
        best.settle();
    });
    ColorSearch& best = *std::ranges::min_element(results, {}, &ColorSearch::error);
    if (joins_twins && !best.choice.swatches.empty()) best.join_twins();
    return best.choice;
}

}  // namespace

glm::vec3 seen(glm::vec3 linear) {
    constexpr int steps = 1023;
    // Indexed by the square root, which is close enough to sRGB to need no interpolation.
    static const auto table = [] {
        std::array<float, steps + 1> values{};
        for (int i = 0; i <= steps; ++i) values[i] = linear_to_srgb(static_cast<float>(i * i) / (steps * steps));
        return values;
    }();
    const glm::ivec3 index = glm::round(glm::sqrt(glm::clamp(linear, 0.F, 1.F)) * float{steps});
    return with_chroma({table[index.r], table[index.g], table[index.b]}, chroma_weight);
}

glm::vec3 linear_of(glm::vec3 appearance) {
    const glm::vec3 srgb = glm::max(with_chroma(appearance, 1 / chroma_weight), 0.F);
    return {srgb_to_linear(srgb.r), srgb_to_linear(srgb.g), srgb_to_linear(srgb.b)};
}

float error_of(const Sample& sample, const Appearance& shown) {
    const glm::vec3 night = sample.wanted.night - shown.night, day = sample.wanted.day - shown.day;
    return sample.night_weight * glm::dot(night, night) + sample.day_weight * glm::dot(day, day);
}

int FittedPalette::nearest(const Sample& sample, bool unlit) const {
    int best = 0;
    float least = forbidden;
    for (int color = 0; color < 4; ++color) {
        const float gap = unlit && !ignores_lamp[color] ? forbidden : error_of(sample, colors[color]);
        if (gap < least) std::tie(best, least) = std::pair(color, gap);
    }
    return best;
}

Sample ColorChoice::matched(Sample sample) const {
    if (sample.swatch < 0 || sample.swatch >= std::ssize(swatches)) return sample;
    const float pull = seam_weight / (1 + seam_weight);
    sample.wanted.night += pull * (swatches[sample.swatch].night - sample.wanted.night);
    sample.wanted.day += pull * (swatches[sample.swatch].day - sample.wanted.day);
    sample.night_weight *= 1 + seam_weight;
    sample.day_weight *= 1 + seam_weight;
    return sample;
}

ColorChoice choose_night_colors(std::span<const SampleSet> sets, int palettes, int unlit_palettes, glm::vec3 ambient) {
    ColorChoice choice =
        search_colors(sets, {sets, std::vector<FittedPalette>(palettes), unlit_palettes, ambient}, true);
    // From bright to dark, so plain tiles share their sheets, and a sprite behind a cell shows through its lightest.
    for (FittedPalette& palette : choice.palettes) {
        std::array order{0, 1, 2, 3};
        std::ranges::stable_sort(order, std::greater(),
                                 [&](int color) { return luminance(palette.colors[color].night); });
        const FittedPalette found = palette;
        for (int i = 0; i < 4; ++i) {
            palette.colors[i] = found.colors[order[i]];
            palette.ignores_lamp[i] = found.ignores_lamp[order[i]];
        }
    }
    return choice;
}

ColorChoice choose_day_colors(std::span<const SampleSet> sets, const std::vector<FittedPalette>& night) {
    ColorSearch start(sets, night, 0, glm::vec3(1));
    for (std::size_t palette = 0; palette < night.size(); ++palette)
        start.pinned[palette] = std::exchange(start.choice.palettes[palette].ignores_lamp, {});
    ColorChoice choice = search_colors(sets, start, false);
    // The lightest comes first by day too, unless the night's first is pinned.
    for (std::size_t palette = 0; palette < night.size(); ++palette) {
        auto& colors = choice.palettes[palette].colors;
        for (int i = 1; i < 4 && !start.pinned[palette][0]; ++i) {
            if (!start.pinned[palette][i] && luminance(colors[i].day) > luminance(colors[0].day))
                std::swap(colors[0], colors[i]);
        }
    }
    return choice;
}

}  // namespace lambent::gbc::lamp
