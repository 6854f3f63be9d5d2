#include "gbc/engines/hicolor/shared_entries.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "base/parallel.h"
#include "cluster/kmeans.h"
#include "gbc/engines/hicolor/entry_choice.h"

namespace lambent::gbc {
namespace {

constexpr int trial_views = 2;
// Time is planned for highlights on normals that face the viewer this much. More buys entries, and costs highlights.
constexpr float usual_shining_z = 0.7F;

struct WeightedFeatures {
    std::vector<float> coordinates, weights;

    void add(const Feature& feature, float weight) {
        coordinates.insert(coordinates.end(), feature.begin(), feature.end());
        weights.push_back(weight);
    }
    Points points() const { return {coordinates, feature_size}; }
};

// The centres of the clusters in use.
std::vector<float> used_centres(const Clusters& clusters) {
    std::vector<float> centres;
    std::vector<char> seen(clusters.centres.size() / feature_size);
    for (const int label : clusters.labels) {
        const auto centre = clusters.centres.begin() + label * feature_size;
        if (!std::exchange(seen[label], 1)) centres.insert(centres.end(), centre, centre + feature_size);
    }
    return centres;
}

std::vector<ColorEntry> encode_centres(const ColorScene& scene, std::span<const float> centres) {
    std::vector<ColorEntry> entries;
    for (; !centres.empty(); centres = centres.subspan(feature_size)) {
        Feature centre;
        std::ranges::copy(centres.first(feature_size), centre.begin());
        const Swatch swatch = scene.features.swatch(centre);
        entries.push_back(scene.tables.encode(swatch));
        if (swatch.point.normal.z < usual_shining_z) entries.back().gloss = -1;
    }
    return entries;
}

// Calls visit(view, the colour's place among the view's, its centre, its weight) for each colour that pixels use.
void for_each_color(std::span<PaletteFit> fits, auto visit) {
    for (std::size_t view = 0; view < fits.size(); ++view) {
        int first = 0;
        for (Subpalette& subpalette : fits[view].subpalettes()) {
            for (int i = 0; i < subpalette.count; ++i)
                visit(view, first + subpalette.background + i, subpalette.centres[i], subpalette.weights[i]);
            first += palette_colors;
        }
    }
}

WeightedFeatures lit_colors(std::span<PaletteFit> fits) {
    WeightedFeatures lit;
    for_each_color(fits, [&](std::size_t, int, const Feature& centre, float weight) {
        if (!FeatureSpace::is_unlit(centre)) lit.add(centre, std::max(weight, 0.5F));
    });
    return lit;
}

// Fits each entry to the pixels that show it, and keeps as many highlights as there is time for.
void fit_to_members(const ColorScene& scene, std::span<const PaletteFit> fits, std::span<const float> centres,
                    SharedEntries& shared, const std::function<bool(std::span<const ColorEntry>)>& fit) {
    const std::size_t count = shared.entries.size();
    std::vector<Members> members(count);
    for (std::size_t view = 0; view < fits.size(); ++view) {
        fits[view].for_each_texel([&](int place, const Feature&, const Texel* texel) {
            const StripColor color = shared.views[view][place];
            if (color.kind == StripColor::Kind::lit) members[color.value].texels.push_back(texel);
        });
    }
    std::vector<FittedSwatch> swatches(count);
    for_each_index(count, [&](std::size_t i) {
        Feature centre;
        std::copy_n(&centres[i * feature_size], feature_size, centre.begin());
        swatches[i] = scene.swatch(centre, members[i]);
    });
    std::vector<std::size_t> by_worth(count);
    std::iota(by_worth.begin(), by_worth.end(), 0);
    std::ranges::stable_sort(by_worth, {}, [&](std::size_t i) { return swatches[i].highlight_worth; });
    // First highlights go, and then whole fits. The entries that are left at the end are known to have time.
    const std::vector<ColorEntry> rough = shared.entries;
    const auto give_up = [&](std::size_t steps) {
        for (std::size_t rank = 0; rank < count; ++rank) {
            const std::size_t i = by_worth[rank];
            shared.entries[i] = rank + count < steps
                                    ? rough[i]
                                    : scene.tables.encode(rank < steps ? swatches[i].matte : swatches[i].best);
        }
        return fit(shared.entries);
    };
    std::size_t too_few = 0, enough = give_up(0) ? 0 : give_up(count) ? count : 2 * count;
    while (enough > too_few + 1) {
        const std::size_t middle = (too_few + enough) / 2;
        (give_up(middle) ? enough : too_few) = middle;
    }
    give_up(enough);
}

}  // namespace

double trial_error(const ColorScene& scene, const Strips& strips, int count) {
    std::vector<PaletteFit> fits;
    double error = 0;
    for (const int view : spread_views(scene.placement->views(), trial_views))
        error += fits.emplace_back(scene.start_fit(view, strips)).error();
    const WeightedFeatures lit = lit_colors(fits);
    return lit.weights.empty() ? error
                               : error + kmeans(lit.points(), count, {.weights = lit.weights, .iterations = 4}).error;
}

std::vector<ColorEntry> sample_entries(const ColorScene& scene, int count) {
    WeightedFeatures sample;
    for (const int view : spread_views(scene.placement->views(), trial_views)) {
        for (const ColorTile& tile : scene.tiles(view)) {
            for (int pixel = 0; pixel < 64; pixel += 9) {
                if (tile.covers(pixel) && !FeatureSpace::is_unlit(tile.features[pixel]))
                    sample.add(tile.features[pixel], 1);
            }
        }
    }
    if (sample.weights.empty()) return {};
    return encode_centres(scene, used_centres(kmeans(sample.points(), count, {.iterations = 2})));
}

SharedEntries share_entries(const ColorScene& scene, std::span<PaletteFit> fits, int count,
                            const std::function<bool(std::span<const ColorEntry>)>& fit) {
    const WeightedFeatures lit = lit_colors(fits);
    SharedEntries shared;
    std::vector<float> centres;
    for (; !lit.weights.empty(); count -= 1 + count / 32) {
        if (count < 1) throw std::logic_error("no time is left for lighting");
        centres = used_centres(kmeans(lit.points(), count, {.weights = lit.weights, .relocations = 2}));
        shared.entries = encode_centres(scene, centres);
        if (fit(shared.entries)) break;
    }
    Matches entry_of_color;
    if (!centres.empty()) {
        for_each_index(fits.size(), [&](std::size_t view) {
            choose_entries(fits[view], {centres, feature_size});
            fits[view].choose_palettes();
        });
        entry_of_color = nearest_centres(lit_colors(fits).points(), {centres, feature_size});
    }

    const Color15 background = *scene.tables.background().fixed;
    for (const PaletteFit& view : fits) {
        auto& colors = shared.views.emplace_back(view.subpalettes().size() * palette_colors);
        for (std::size_t strip = 0; strip < view.subpalettes().size(); ++strip) {
            if (view.subpalettes()[strip].background)
                colors[strip * palette_colors] = {StripColor::Kind::fixed, background};
        }
    }
    std::size_t next = 0;
    for_each_color(fits, [&](std::size_t view, int place, const Feature& centre, float) {
        if (FeatureSpace::is_unlit(centre)) {
            shared.views[view][place] = {StripColor::Kind::fixed,
                                         *scene.tables.encode(scene.features.swatch(centre)).fixed};
            return;
        }
        shared.views[view][place] = {StripColor::Kind::lit, entry_of_color.labels[next++]};
    });
    if (scene.responses.matter()) fit_to_members(scene, fits, centres, shared, fit);
    return shared;
}

}  // namespace lambent::gbc
