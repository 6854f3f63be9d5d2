#pragma once

#include <span>
#include <vector>

#include "cluster/point_tiles.h"

namespace lambent {

// Weighted points divided among centres, and the steps from which k-means is built.
// After each step, every point belongs to its nearest centre.
class Partition {
public:
    // The first three arguments must outlive it. There must be at least one centre.
    Partition(Points points, const PointTiles& tiles, std::span<const float> weights, std::vector<float> centres);

    int size() const { return static_cast<int>(masses_.size()); }
    const std::vector<float>& centres() const { return centres_; }
    const std::vector<std::uint16_t>& labels() const { return nearest_.labels; }
    double error() const;
    int clusters_in_use() const;

    // Lloyd's iteration, which ends early once a round gains next to nothing.
    void settle(int rounds);
    // Splits up to `count` clusters, those with the most error. New centres take the labels of empty clusters first.
    // Returns false if no cluster holds two different points.
    bool split(int count);
    // Removes up to `count` centres, those whose points lose least by going elsewhere. Labels change.
    void prune(int count);
    // Hartigan's step: moves single points wherever that lowers the error once both means have moved too.
    // It finds gains that Lloyd's iteration cannot, most of all in small clusters.
    void exchange(int rounds);

private:
    float weight(std::size_t point) const { return weights_.empty() ? 1 : weights_[point]; }
    float* centre(int label) { return centres_.data() + static_cast<std::size_t>(label) * points_.dimensions; }
    void resize(int clusters);
    void tally(std::size_t point, int label, int sign);
    double move_centre_to_mean(int label, double stretch = 1);
    void match(Matches* second = nullptr);
    void tally_all();
    void exchange_once(const Matches& second);

    Points points_;
    const PointTiles* tiles_;
    std::span<const float> weights_;
    std::vector<float> centres_;
    Matches nearest_;
    std::vector<std::uint16_t> tallied_labels_;
    // For each cluster: the weighted sum of its points, their weight, and how many have any weight.
    std::vector<double> sums_;
    std::vector<double> masses_;
    std::vector<int> members_;
};

}  // namespace lambent
