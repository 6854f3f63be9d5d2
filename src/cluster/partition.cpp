#include "cluster/partition.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

namespace lambent {

Partition::Partition(Points points, const PointTiles& tiles, std::span<const float> weights, std::vector<float> centres)
    : points_(points), tiles_(&tiles), weights_(weights), centres_(std::move(centres)) {
    tally_all();
}

void Partition::tally_all() {
    sums_.clear(), masses_.clear(), members_.clear();
    resize(static_cast<int>(centres_.size()) / points_.dimensions);
    tiles_->match({centres_, points_.dimensions}, nearest_);
    for (std::size_t point = 0; point < labels().size(); ++point) tally(point, labels()[point], 1);
}

double Partition::error() const {
    double sum = 0;
    for (std::size_t point = 0; point < labels().size(); ++point) {
        sum += weight(point) * nearest_.squared_distances[point];
    }
    return sum;
}

int Partition::clusters_in_use() const { return size() - static_cast<int>(std::ranges::count(members_, 0)); }

void Partition::resize(int clusters) {
    centres_.resize(static_cast<std::size_t>(clusters) * points_.dimensions);
    sums_.resize(centres_.size());
    masses_.resize(clusters);
    members_.resize(clusters);
}

void Partition::tally(std::size_t point, int label, int sign) {
    const double mass = sign * static_cast<double>(weight(point));
    if (mass == 0) return;
    double* sum = &sums_[static_cast<std::size_t>(label) * points_.dimensions];
    const float* coordinates = points_[point];
    for (int axis = 0; axis < points_.dimensions; ++axis) sum[axis] += mass * coordinates[axis];
    masses_[label] += mass;
    members_[label] += sign;
}

// Goes `stretch` times as far as the mean. Returns the error that stopping at the mean would save.
double Partition::move_centre_to_mean(int label, double stretch) {
    if (members_[label] == 0 || masses_[label] <= 0) return 0;
    const double* sum = &sums_[static_cast<std::size_t>(label) * points_.dimensions];
    const double share = 1 / masses_[label];
    float* position = centre(label);
    double moved = 0;
    for (int axis = 0; axis < points_.dimensions; ++axis) {
        const double step = static_cast<double>(static_cast<float>(sum[axis] * share)) - position[axis];
        moved += step * step;
        position[axis] = static_cast<float>(position[axis] + stretch * step);
    }
    return masses_[label] * moved;
}

// Few points change cluster in a round, so only they are tallied again.
void Partition::match(Matches* second) {
    std::swap(tallied_labels_, nearest_.labels);
    tiles_->match({centres_, points_.dimensions}, nearest_, second);
    constexpr std::size_t run = 8;
    const std::size_t count = labels().size();
    for (std::size_t first = 0; first < count; first += run) {
        const bool whole = first + run <= count;
        if (whole && std::memcmp(&labels()[first], &tallied_labels_[first], run * sizeof(std::uint16_t)) == 0) continue;
        for (std::size_t point = first; point < std::min(first + run, count); ++point) {
            if (labels()[point] == tallied_labels_[point]) continue;
            tally(point, tallied_labels_[point], -1);
            tally(point, labels()[point], 1);
        }
    }
}

void Partition::settle(int rounds) {
    const double least_gain = rounds > 1 ? 2e-4 * error() : 0;
    bool last = false;
    for (int round = 0; round < rounds && !last; ++round) {
        double gain = 0;
        for (int label = 0; label < size(); ++label) gain += move_centre_to_mean(label, 0);
        if (gain == 0) return;
        last = gain < least_gain || round == rounds - 1;
        // Centres creep the same way for many rounds, so overshooting saves about half of them.
        for (int label = 0; label < size(); ++label) move_centre_to_mean(label, last || round == 0 ? 1 : 1.7);
        match();
    }
}

bool Partition::split(int count) {
    const int dimensions = points_.dimensions;
    struct Spread {
        double error = 0;
        float worst_error = 0;
        std::size_t worst_point = 0;
        double variance = 0;  // along the line to the worst point
        bool chosen = false;
    };
    std::vector<Spread> spreads(size());
    for (std::size_t point = 0; point < labels().size(); ++point) {
        Spread& spread = spreads[labels()[point]];
        const float point_error = weight(point) * nearest_.squared_distances[point];
        spread.error += point_error;
        if (point_error > spread.worst_error) spread.worst_error = point_error, spread.worst_point = point;
    }
    std::vector<int> chosen(size());
    std::iota(chosen.begin(), chosen.end(), 0);
    std::erase_if(chosen, [&](int label) { return spreads[label].error == 0 || members_[label] < 2; });
    std::ranges::stable_sort(chosen, std::greater{}, [&](int label) { return spreads[label].error; });
    chosen.resize(std::min<std::size_t>(chosen.size(), count));
    if (chosen.empty()) return false;

    // One step of power iteration turns the line to the worst point towards the cluster's longest axis.
    std::vector<float> lines(centres_.size()), axes(centres_.size());
    for (const int label : chosen) {
        spreads[label].chosen = true;
        move_centre_to_mean(label);
        for (int axis = 0; axis < dimensions; ++axis) {
            lines[label * dimensions + axis] = points_[spreads[label].worst_point][axis] - centre(label)[axis];
        }
    }
    for (std::size_t point = 0; point < labels().size(); ++point) {
        const int label = labels()[point];
        if (!spreads[label].chosen) continue;
        const float *from = centre(label), *to = points_[point], *line = &lines[label * dimensions];
        float along = 0;
        for (int axis = 0; axis < dimensions; ++axis) along += (to[axis] - from[axis]) * line[axis];
        const float pull = weight(point) * along;
        for (int axis = 0; axis < dimensions; ++axis) axes[label * dimensions + axis] += pull * (to[axis] - from[axis]);
        spreads[label].variance += static_cast<double>(pull) * along;
    }

    int twin = -1;
    for (const int label : chosen) {
        if (spreads[label].variance == 0) continue;
        do ++twin;
        while (twin < static_cast<int>(spreads.size()) && members_[twin] != 0);
        if (twin == size()) resize(twin + 1);
        // The halves of a normal distribution have their means 0.8 deviations from its middle.
        const double scale = 0.8 / std::sqrt(spreads[label].variance * masses_[label]);
        for (int axis = 0; axis < dimensions; ++axis) {
            const auto offset = static_cast<float>(scale * axes[label * dimensions + axis]);
            centre(twin)[axis] = centre(label)[axis] + offset;
            centre(label)[axis] -= offset;
        }
    }
    match();
    return twin >= 0;
}

void Partition::prune(int count) {
    const int dimensions = points_.dimensions;
    Matches second;
    match(&second);
    std::vector<double> losses(size());
    for (std::size_t point = 0; point < labels().size(); ++point) {
        losses[labels()[point]] +=
            weight(point) * (second.squared_distances[point] - nearest_.squared_distances[point]);
    }
    std::vector<int> order(size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int label) { return losses[label]; });

    // Two close centres each look useless while the other stands, so a removed centre's neighbour stays.
    Matches self, neighbours;
    const Points all{centres_, dimensions};
    PointTiles(all).match(all, self, &neighbours);
    std::vector<bool> needed(size());
    std::vector<float> kept;
    for (const int label : order) {
        if (count > 0 && !needed[label]) {
            --count;
            needed[neighbours.labels[label]] = true;
        } else {
            kept.insert(kept.end(), centre(label), centre(label + 1));
        }
    }
    centres_ = std::move(kept);
    tally_all();
}

void Partition::exchange(int rounds) {
    if (size() < 2) return;
    Matches second;
    for (int round = 0; round < rounds; ++round) {
        match(&second);
        exchange_once(second);
    }
    match();
}

void Partition::exchange_once(const Matches& second) {
    for (int label = 0; label < size(); ++label) move_centre_to_mean(label);
    for (std::size_t point = 0; point < labels().size(); ++point) {
        const int from = labels()[point], to = second.labels[point];
        const double mass = weight(point);
        const auto gains = [&](float staying, float moving) {
            return moving * masses_[to] * (masses_[from] - mass) < staying * masses_[from] * (masses_[to] + mass);
        };
        const auto distance_to = [&](int label) {
            return squared_distance(points_[point], centre(label), points_.dimensions);
        };
        // The centres have moved since the match, so its distances only rule out clear cases.
        if (!gains(1.3F * nearest_.squared_distances[point], second.squared_distances[point])) continue;
        if (members_[from] < 2 || !gains(distance_to(from), distance_to(to))) continue;
        nearest_.labels[point] = to;
        tally(point, from, -1);
        tally(point, to, 1);
        move_centre_to_mean(from);
        move_centre_to_mean(to);
    }
}

}  // namespace lambent
