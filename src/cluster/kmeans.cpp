#include "cluster/kmeans.h"

#include <algorithm>

#include "cluster/partition.h"

namespace lambent {
namespace {

constexpr double settled = 2e-4;

// Splits the worst clusters, a third more each time, until k are in use or nothing is left to split.
void grow(Partition& partition, int k) {
    for (int stalls = 0; stalls < 4;) {
        const int used = partition.size() - partition.empty_clusters();
        if (used >= k || !partition.split(std::min(k - used, (used + 1) / 2))) return;
        partition.settle(1, 0);
        if (partition.size() - partition.empty_clusters() <= used) ++stalls;
    }
}

}  // namespace

Clusters kmeans(Points points, int k, const KMeansOptions& options) {
    const auto dimensions = static_cast<std::size_t>(points.dimensions);
    const PointTiles tiles(points);
    std::vector<float> start(options.start.begin(), options.start.end());
    start.resize(std::clamp(start.size(), dimensions, k * dimensions));
    Partition partition(points, tiles, options.weights, std::move(start));
    if (options.start.empty()) partition.settle(1, 0);
    grow(partition, k);
    auto polish = [&](Partition& p, int n) {
        if (options.relocations > 0) p.exchange(n);
    };
    polish(partition, 4);
    int moves = std::max(1, int(k * 0.1 + 0.5));
    for (int attempt = 0; attempt < options.relocations; ++attempt) {
        Partition trial = partition;
        if (!trial.split(moves)) break;
        polish(trial, 2);
        if (trial.size() > k) trial.prune(trial.size() - k);
        polish(trial, 4);
        if (trial.size() <= k && trial.error() < partition.error())
            partition = std::move(trial);
        else
            moves = std::max(1, moves / 2);
    }
    partition.settle(options.iterations, settled);
    grow(partition, k);

    Clusters clusters{partition.centres(), partition.labels(), partition.error()};
    clusters.centres.resize(k * dimensions);
    for (std::size_t at = partition.centres().size(); at < k * dimensions; ++at) {
        clusters.centres[at] = clusters.centres[at % dimensions];
    }
    return clusters;
}

}  // namespace lambent
