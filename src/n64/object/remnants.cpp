#include "n64/object/remnants.h"

#include <algorithm>
#include <numeric>

#include "base/pose.h"

namespace lambent::n64 {
namespace {

// In a model of radius 1, where a pixel is about 0.01. A sliver's area over its length is less than the first, and a
// trinket is shorter than the second. More of either clears away things that would have looked right.
constexpr float sliver_girth = 0.03F, trinket_length = 0.06F;
// Of a part's area. A round rope that has become a flat strip keeps more than the first, and one that has spread across
// its own sag has more than the second.
constexpr float least_kept_share = 0.4F, most_kept_share = 2.2F;
// Of its length. A rope that is any shorter hangs from nothing.
constexpr float least_kept_length = 0.85F;

// Triangles that are connected.
struct Island {
    std::vector<std::size_t> triangles;
    Bounds bounds;
    float area = 0;

    float length() const { return glm::length(bounds.size()); }
};

std::vector<Island> islands_of(std::span<const glm::vec3> points, std::span<const TaggedTriangle> triangles) {
    std::vector<unsigned> leaders(points.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader_of = [&](unsigned point) {
        while (leaders[point] != point) point = leaders[point] = leaders[leaders[point]];
        return point;
    };
    for (const TaggedTriangle& tagged : triangles) {
        for (int k = 1; k < 3; ++k) leaders[leader_of(tagged.corners[k])] = leader_of(tagged.corners.x);
    }
    std::vector<Island> islands;
    std::vector<int> numbers(points.size(), -1);
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        const glm::uvec3 t = triangles[i].corners;
        int& number = numbers[leader_of(t.x)];
        if (number < 0) number = static_cast<int>(islands.size());
        Island& island = number < std::ssize(islands) ? islands[number] : islands.emplace_back();
        island.triangles.push_back(i);
        island.area += 0.5F * glm::length(glm::cross(points[t.y] - points[t.x], points[t.z] - points[t.x]));
        for (int k = 0; k < 3; ++k) island.bounds.add(points[t[k]]);
    }
    return islands;
}

// The cells of a coarse grid through which some triangles pass.
class Occupancy {
public:
    void add(std::span<const glm::vec3> points, glm::uvec3 t) {
        const glm::vec3 a = points[t.x], b = points[t.y], c = points[t.z];
        const float longest = std::max({glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)});
        const int steps = 1 + static_cast<int>(longest * side / 2);
        for (int i = 0; i <= steps; ++i) {
            for (int k = 0; i + k <= steps; ++k) {
                const glm::ivec3 cell =
                    cell_of(a + (static_cast<float>(i) * (b - a) + static_cast<float>(k) * (c - a)) /
                                    static_cast<float>(steps));
                taken_[(cell.z * side + cell.y) * side + cell.x] = true;
            }
        }
    }

    bool is_near(const Bounds& bounds) const {
        const glm::ivec3 low = cell_of(bounds.low - 1.F / side), high = cell_of(bounds.high + 1.F / side);
        for (int z = low.z; z <= high.z; ++z) {
            for (int y = low.y; y <= high.y; ++y) {
                for (int x = low.x; x <= high.x; ++x) {
                    if (taken_[(z * side + y) * side + x]) return true;
                }
            }
        }
        return false;
    }

private:
    static constexpr int side = 128;

    static glm::ivec3 cell_of(glm::vec3 point) {
        return glm::clamp(glm::ivec3((point + 1.F) * (side / 2.F)), 0, side - 1);
    }

    std::vector<bool> taken_ = std::vector<bool>(std::size_t{side} * side * side);
};

}  // namespace

Remnants::Remnants(Joined whole) : whole_(std::move(whole)) {
    for (const Island& island : islands_of(whole_.points, whole_.triangles)) {
        for (const std::size_t triangle : island.triangles) {
            const std::size_t origin = whole_.triangles[triangle].origin;
            parts_.resize(std::max(parts_.size(), origin + 1));
            parts_[origin] = areas_.size();
        }
        areas_.push_back(island.area);
        lengths_.push_back(island.length());
    }
}

std::vector<TaggedTriangle> Remnants::cleared(std::span<const glm::vec3> points,
                                              std::vector<TaggedTriangle> triangles) const {
    std::vector<Island> islands = islands_of(points, triangles);
    const auto part_of = [&](const Island& island) { return parts_[triangles[island.triangles[0]].origin]; };
    std::vector<int> pieces(areas_.size());
    for (const Island& island : islands) ++pieces[part_of(island)];
    const auto is_scrap = [&](const Island& island) {
        const float share = island.area / areas_[part_of(island)];
        const bool is_broken = pieces[part_of(island)] > 1 || share < least_kept_share || share > most_kept_share ||
                               island.length() < least_kept_length * lengths_[part_of(island)];
        return is_broken && island.area < sliver_girth * island.length();
    };
    const auto is_trinket = [](const Island& island) { return island.length() < trinket_length; };
    const auto is_loose = [&](const Island& island) { return is_scrap(island) || is_trinket(island); };
    if (std::ranges::none_of(islands, is_loose)) return triangles;

    Occupancy standing, gone;
    for (const Island& island : islands) {
        if (is_loose(island)) continue;
        for (const std::size_t i : island.triangles) standing.add(points, triangles[i].corners);
    }
    // What lies against a surface does no harm.
    const auto floats = [&](const Island& island) {
        return !standing.is_near(is_trinket(island) ? island.bounds
                                                    : Bounds{island.bounds.centre(), island.bounds.centre()});
    };
    std::erase_if(islands, [&](const Island& island) { return is_scrap(island) && floats(island); });
    std::vector<bool> is_left(areas_.size());
    for (const Island& island : islands) is_left[part_of(island)] = true;
    for (const TaggedTriangle& tagged : whole_.triangles) {
        if (!is_left[parts_[tagged.origin]]) gone.add(whole_.points, tagged.corners);
    }
    std::erase_if(islands, [&](const Island& island) {
        return is_trinket(island) && floats(island) && gone.is_near(island.bounds);
    });
    // Remnants are better than nothing.
    if (islands.empty()) return triangles;
    std::vector<std::size_t> kept;
    for (const Island& island : islands) kept.insert(kept.end(), island.triangles.begin(), island.triangles.end());
    std::ranges::sort(kept);
    for (std::size_t i = 0; i < kept.size(); ++i) triangles[i] = triangles[kept[i]];
    triangles.resize(kept.size());
    return triangles;
}

}  // namespace lambent::n64
