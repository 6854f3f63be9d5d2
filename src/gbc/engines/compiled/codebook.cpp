#include "gbc/engines/compiled/codebook.h"

#include <algorithm>
#include <bit>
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
    constexpr float far_away = 1e3F;
    blocks_.resize((places_.size() + lanes - 1) / lanes);
    for (std::size_t i = 0; i < blocks_.size() * lanes; ++i) {
        for (int axis = 0; axis < 4; ++axis)
            blocks_[i / lanes][axis][i % lanes] = i < places_.size() ? places_[i][axis] : far_away;
    }
}

int Codebook::nearest(glm::vec4 place) const {
    // The last block that starts left of the place. This way of halving has no branch to mispredict.
    int start = 0;
    for (int size = static_cast<int>(blocks_.size()); size > 1; size -= size / 2)
        start += blocks_[start + size / 2][0][0] < place.x ? size / 2 : 0;
    // Floats that are not negative sort as their bits do, and the lowest bits can carry the entry's number.
    constexpr int number_bits = 1023;
    static_assert(std::ranges::max(book_limits) <= number_bits);
    std::array<float, lanes> least;
    least.fill(std::numeric_limits<float>::max());
    const auto search = [&](int block) {
        const auto& [x, y, z, w] = blocks_[block];
        for (int i = 0; i < lanes; ++i) {
            const float dx = x[i] - place.x, dy = y[i] - place.y, dz = z[i] - place.z, dw = w[i] - place.w;
            const int bits = std::bit_cast<int>((dx * dx + dy * dy) + (dz * dz + dw * dw + 1e-20F));
            const float keyed = std::bit_cast<float>((bits & ~number_bits) | (block * lanes + i));
            least[i] = keyed < least[i] ? keyed : least[i];
        }
    };
    const auto best = [&] { return std::min(std::min(least[0], least[1]), std::min(least[2], least[3])); };
    const int last = static_cast<int>(blocks_.size()) - 1;
    int low = std::max(start - 2, 0), high = std::min(start + 2, last);
    for (int block = low; block <= high; ++block) search(block);
    const float reach = std::sqrt(best());
    while (high < last && blocks_[high + 1][0][0] < place.x + reach) search(++high);
    while (low > 0 && blocks_[low - 1][0][lanes - 1] > place.x - reach) search(--low);
    return std::bit_cast<int>(best()) & number_bits;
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
