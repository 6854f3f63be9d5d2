#include "gbc/engines/compiled/codebook.h"

#include <algorithm>
#include <limits>

#include "cluster/kmeans.h"

namespace lambent::gbc {
namespace {

float squared_length(glm::vec4 v) { return glm::dot(v, v); }

struct Group {
    glm::vec4 sum{0};
    float weight = 0;

    void add(glm::vec4 place, float its_weight) { *this = {sum + place * its_weight, weight + its_weight}; }
    glm::vec4 mean() const { return sum / weight; }
};

// What two groups lose by sharing one entry.
float joining_loss(const Group& a, const Group& b) {
    return a.weight * b.weight / (a.weight + b.weight) * squared_length(a.mean() - b.mean());
}

// Tries each group as two, cut across the direction of its most discontented member.
void split_groups(std::vector<Group>& groups, std::span<const Wish> wishes, float price, int limit) {
    std::vector<glm::vec4> directions(groups.size(), glm::vec4{0});
    std::vector<float> worst(groups.size());
    for (const Wish& wish : wishes) {
        const glm::vec4 offset = wish.place - groups[wish.entry].mean();
        const float loss = wish.weight * squared_length(offset);
        if (loss > worst[wish.entry]) std::tie(worst[wish.entry], directions[wish.entry]) = std::pair(loss, offset);
    }
    std::vector<std::array<Group, 2>> halves(groups.size());
    for (const Wish& wish : wishes) {
        const glm::vec4 direction = directions[wish.entry];
        // Cutting past the mean gives the worst wish a group that is nearer to it.
        constexpr float cut_at = 0.2F;
        const bool far =
            glm::dot(wish.place - groups[wish.entry].mean(), direction) > cut_at * squared_length(direction);
        halves[wish.entry][far].add(wish.place, wish.weight);
    }
    std::vector<std::pair<float, std::size_t>> gains;
    for (std::size_t i = 0; i < halves.size(); ++i) {
        const auto& [near, far] = halves[i];
        if (near.weight > 0 && far.weight > 0 && joining_loss(near, far) > price)
            gains.emplace_back(joining_loss(near, far), i);
    }
    std::ranges::sort(gains, std::greater{});
    auto in_use = std::ranges::count_if(groups, [](const Group& group) { return group.weight > 0; });
    for (const auto& [gain, i] : gains) {
        if (in_use++ >= limit) break;
        groups[i] = halves[i][0];
        groups.push_back(halves[i][1]);
    }
}

// Each group joins at most one other, the cheapest pairs first.
void merge_groups(std::vector<Group>& groups, float price) {
    std::ranges::stable_sort(groups, {}, [](const Group& group) { return group.mean().x; });
    std::vector<glm::vec4> means;
    float lightest = std::numeric_limits<float>::infinity();
    for (const Group& group : groups) {
        means.push_back(group.mean());
        lightest = std::min(lightest, group.weight);
    }
    std::vector<std::tuple<float, std::size_t, std::size_t>> pairs;
    for (std::size_t a = 0; a < groups.size(); ++a) {
        const float reach = price * (1 / groups[a].weight + 1 / lightest);
        for (std::size_t b = a + 1; b < groups.size(); ++b) {
            if ((means[b].x - means[a].x) * (means[b].x - means[a].x) > reach) break;
            const float weights = groups[a].weight * groups[b].weight;
            const float distance = squared_length(means[a] - means[b]);
            const float total = groups[a].weight + groups[b].weight;
            if (weights * distance < price * total) pairs.emplace_back(weights * distance / total, a, b);
        }
    }
    std::ranges::sort(pairs);
    std::vector<char> joined(groups.size());
    for (const auto& [loss, a, b] : pairs) {
        if (joined[a] || joined[b]) continue;
        joined[a] = joined[b] = 1;
        groups[a].add(means[b], std::exchange(groups[b].weight, 0));
    }
}

}  // namespace

Codebook::Codebook(std::span<const Wish> wishes, int size, float gain_along_z) {
    to_search_units_.z *= gain_along_z;
    if (wishes.empty()) return;
    std::vector<float> coordinates;
    std::vector<float> weights;
    for (const Wish& wish : wishes) {
        for (int axis = 0; axis < 4; ++axis) coordinates.push_back(wish.place[axis]);
        weights.push_back(wish.weight);
    }
    const auto found = kmeans({coordinates, 4}, size, {.weights = weights, .iterations = 3}).centres;
    std::vector<glm::vec4> places;
    for (std::size_t i = 0; i < found.size(); i += 4)
        places.emplace_back(found[i], found[i + 1], found[i + 2], found[i + 3]);
    assign(places);
}

void Codebook::assign(std::span<const glm::vec4> places) {
    std::vector<std::pair<glm::vec4, LatticePoint>> snapped;
    for (const glm::vec4 place : places) {
        const LatticePoint point = LatticePoint::near(place / to_search_units_);
        snapped.emplace_back(point.response() * to_search_units_, point);
    }
    const auto key = [](const auto& entry) {
        return std::array{entry.first.x, entry.first.y, entry.first.z, entry.first.w};
    };
    std::ranges::stable_sort(snapped, {}, key);
    places_.clear();
    points_.clear();
    for (const auto& [place, point] : snapped) {
        if (!places_.empty() && places_.back() == place) continue;
        places_.push_back(place);
        points_.push_back(point);
    }
}

int Codebook::nearest(glm::vec4 place) const {
    const int start = static_cast<int>(std::ranges::lower_bound(places_, place.x, {}, &glm::vec4::x) - places_.begin());
    int best = 0;
    float least = std::numeric_limits<float>::infinity();
    const auto in_reach = [&](int entry) {
        const glm::vec4 offset = places_[entry] - place;
        const float distance = squared_length(offset);
        best = distance < least ? entry : best;
        least = std::min(least, distance);
        return offset.x * offset.x < least;
    };
    for (int entry = start; entry < std::ssize(places_) && in_reach(entry);) ++entry;
    for (int entry = start - 1; entry >= 0 && in_reach(entry);) --entry;
    return best;
}

void Codebook::revise(std::span<const Wish> wishes, float price, int limit) {
    std::vector<Group> groups(places_.size());
    for (const Wish& wish : wishes) groups[wish.entry].add(wish.place, wish.weight);
    // The margin keeps a pair from being split and merged by turns.
    constexpr float split_markup = 2, merge_markup = 1.3F;
    split_groups(groups, wishes, split_markup * price, limit);
    std::erase_if(groups, [](const Group& group) { return group.weight == 0; });
    merge_groups(groups, merge_markup * price);
    std::vector<glm::vec4> places;
    for (const Group& group : groups) {
        if (group.weight > 0) places.push_back(group.mean());
    }
    assign(places);
}

}  // namespace lambent::gbc
