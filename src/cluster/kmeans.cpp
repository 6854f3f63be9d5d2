#include "cluster/kmeans.h"

#include <algorithm>

#include "cluster/partition.h"
#include "cluster/sample.h"

// The constants here were tuned for relit PSNR against time on the materials of `make bench-palette`.
namespace lambent {
namespace {

// Splits the worst clusters, half as many again each time, until k are in use or nothing is left to split.
void grow(Partition& partition, int k) {
    // A split can leave another cluster empty. The limit ends the loop whatever rounding does.
    for (int stalls = 0; stalls < 4;) {
        const int before = partition.clusters_in_use();
        if (before >= k || !partition.split(std::min(k - before, (before + 1) / 2))) return;
        partition.settle(1);
        if (partition.clusters_in_use() <= before) ++stalls;
    }
}

// After Fritzke's "breathing k-means": add centres where the error is, then drop those that are missed least.
void relocate(Partition& partition, int k, int tries) {
    const bool small_clusters = partition.labels().size() < static_cast<std::size_t>(k) * 40;
    const auto improve = [&](Partition& which, int rounds) {
        small_clusters ? which.exchange(rounds) : which.settle(rounds);
    };
    improve(partition, 4);
    for (int moves = (k + 3) / 4; tries > 0 && moves > 0; --tries) {
        Partition trial = partition;
        if (!trial.split(moves)) break;
        improve(trial, 2);
        if (trial.size() > k) trial.prune(trial.size() - k);
        improve(trial, 4);
        if (trial.size() <= k && trial.error() < partition.error()) {
            partition = std::move(trial);
        } else {
            moves = moves * 2 / 3;
        }
    }
    improve(partition, 8);
}

Clusters cluster_every_point(Points points, const PointTiles& tiles, int k, const KMeansOptions& options) {
    const auto dimensions = static_cast<std::size_t>(points.dimensions);
    std::vector<float> start(options.start.begin(), options.start.end());
    start.resize(std::clamp(start.size(), dimensions, k * dimensions));
    Partition partition(points, tiles, options.weights, std::move(start));
    if (options.start.empty()) partition.settle(1);
    grow(partition, k);
    if (options.relocations > 0) relocate(partition, k, options.relocations);
    partition.settle(options.iterations);
    grow(partition, k);
    return {partition.centres(), partition.labels(), partition.error()};
}

}  // namespace

Clusters kmeans(Points points, int k, const KMeansOptions& options) {
    const PointTiles tiles(points);
    KMeansOptions finish = options;
    Clusters rough;
    // A sample is enough to find where the centres belong, which is most of the work.
    const std::size_t sample_size = options.relocations > 0 ? 2048 + 48 * k : 256 + 32 * k;
    if (options.start.empty() && points.size() > 2 * sample_size) {
        const Sample sample = draw_sample(points, tiles, options.weights, sample_size);
        const Points sampled{sample.coordinates, points.dimensions};
        KMeansOptions on_sample = options;
        on_sample.weights = sample.weights;
        rough = cluster_every_point(sampled, PointTiles(sampled), k, on_sample);
        finish.start = rough.centres;
        finish.relocations = 0;
    }
    Clusters clusters = cluster_every_point(points, tiles, k, finish);
    const std::size_t found = clusters.centres.size();
    clusters.centres.resize(static_cast<std::size_t>(k) * points.dimensions);
    for (std::size_t at = found; at < clusters.centres.size(); ++at) {
        clusters.centres[at] = clusters.centres[at % points.dimensions];
    }
    return clusters;
}

}  // namespace lambent
