#include "gbc/hicolor/shared_entries.h"

#include <stdexcept>

#include "base/parallel.h"
#include "cluster/kmeans.h"

namespace lambent::gbc {
namespace {

constexpr int trial_views = 3;

struct WeightedFeatures {
    std::vector<float> coordinates, weights;

    void add(const Feature& feature, float weight) {
        coordinates.insert(coordinates.end(), feature.begin(), feature.end());
        weights.push_back(weight);
    }
    Points points() const { return {coordinates, feature_size}; }
};

Feature centre_of(const Clusters& clusters, int label) {
    Feature centre;
    std::copy_n(clusters.centres.begin() + label * feature_size, feature_size, centre.begin());
    return centre;
}

// The clusters in use as lit entries, and each one's number among them.
std::pair<std::vector<ColorEntry>, std::vector<int>> encode_clusters(const ColorScene& scene,
                                                                     const Clusters& clusters) {
    std::vector<ColorEntry> entries;
    std::vector<int> numbers(clusters.centres.size() / feature_size, -1);
    for (const int label : clusters.labels) {
        if (numbers[label] >= 0) continue;
        numbers[label] = static_cast<int>(entries.size());
        Swatch swatch = scene.features.swatch(centre_of(clusters, label));
        swatch.finish.unlit = false;
        entries.push_back(scene.tables.encode(swatch));
    }
    return {entries, numbers};
}

// Calls visit(view, the colour's place among the view's, its centre, its weight) for each colour that pixels use.
void for_each_color(std::span<PaletteFit> fits, auto visit) {
    for (std::size_t view = 0; view < fits.size(); ++view) {
        int first = 0;
        for (Quartet& quartet : fits[view].quartets()) {
            for (int i = 0; i < quartet.count; ++i)
                visit(view, first + quartet.background + i, quartet.centres[i], quartet.weights[i]);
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
        for (const ColorTile& tile : scene.features.tiles(view)) {
            for (int pixel = 0; pixel < 64; pixel += 9) {
                if (tile.covers(pixel) && !FeatureSpace::is_unlit(tile.features[pixel]))
                    sample.add(tile.features[pixel], 1);
            }
        }
    }
    if (sample.weights.empty()) return {};
    return encode_clusters(scene, kmeans(sample.points(), count, {.iterations = 2})).first;
}

SharedEntries share_entries(const ColorScene& scene, std::span<PaletteFit> fits, int count,
                            const std::function<bool(std::span<const ColorEntry>)>& fit) {
    const WeightedFeatures lit = lit_colors(fits);
    SharedEntries shared;
    Clusters clusters;
    std::vector<int> numbers;
    for (; !lit.weights.empty(); count -= 1 + count / 32) {
        if (count < 1) throw std::logic_error("no time is left for lighting");
        clusters = kmeans(lit.points(), count, {.weights = lit.weights, .relocations = 2});
        std::tie(shared.entries, numbers) = encode_clusters(scene, clusters);
        if (fit(shared.entries)) break;
    }

    const Color15 background = *scene.tables.background().fixed;
    for (const PaletteFit& view : fits) {
        auto& colors = shared.views.emplace_back(view.quartets().size() * palette_colors);
        for (std::size_t strip = 0; strip < view.quartets().size(); ++strip) {
            if (view.quartets()[strip].background)
                colors[strip * palette_colors] = {StripColor::Kind::fixed, background};
        }
    }
    std::size_t next = 0;
    for_each_color(fits, [&](std::size_t view, int place, Feature& centre, float) {
        if (FeatureSpace::is_unlit(centre)) {
            shared.views[view][place] = {StripColor::Kind::fixed,
                                         *scene.tables.encode(scene.features.swatch(centre)).fixed};
            return;
        }
        const int label = clusters.labels[next++];
        centre = centre_of(clusters, label);
        shared.views[view][place] = {StripColor::Kind::lit, static_cast<std::uint16_t>(numbers[label])};
    });
    for_each_index(fits.size(), [&](std::size_t view) { fits[view].choose_palettes(); });
    return shared;
}

}  // namespace lambent::gbc
