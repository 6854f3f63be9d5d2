#include "n64/object/charts.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <queue>

#include "base/pose.h"
#include "formats/model.h"

namespace lambent::n64 {
namespace {

// Filtering reads up to a texel beyond the edge; packing.cpp leaves a margin for rounding.
constexpr glm::vec2 chart_room{console::page_width - 1.5F, console::page_height - 1.5F};
// Projection squeezes a face by this at most.
constexpr float chart_cosine = 0.55F;

// Whether an edge of the first, which is anticlockwise, has all of the second on its outer side.
bool is_separated(const FlatTriangle& first, const FlatTriangle& second) {
    for (int k = 0; k < 3; ++k) {
        const glm::vec2 edge = first[(k + 1) % 3] - first[k];
        const float slack = 0.05F * glm::length(edge);
        if (std::ranges::all_of(second, [&](glm::vec2 p) { return cross(edge, p - first[k]) <= slack; })) return true;
    }
    return false;
}

class Charter {
public:
    Charter(const LowPoly& low_poly, float density)
        : low_poly_(low_poly), density_(density), taken_(low_poly.faces.size()) {
        std::multimap<std::pair<unsigned, unsigned>, std::size_t> by_edge;
        for (std::size_t i = 0; i < low_poly.faces.size(); ++i) {
            const Face& face = low_poly.faces[i];
            normals_.push_back(unit_or(low_poly.area_vector(face), {0, 0, 1}));
            for (int k = 0; k < 3; ++k) by_edge.emplace(std::pair(face.corners[k], face.corners[(k + 1) % 3]), i);
        }
        neighbours_.resize(low_poly.faces.size());
        for (const auto& [edge, face] : by_edge) {
            for (auto [other, last] = by_edge.equal_range({edge.second, edge.first}); other != last; ++other) {
                if (low_poly.faces[other->second].finish == low_poly.faces[face].finish) {
                    neighbours_[face].push_back(other->second);
                }
            }
        }
    }

    bool is_taken(std::size_t face) const { return taken_[face]; }

    // A first try finds which way the surface around the seed faces.
    Chart take_chart(std::size_t seed) {
        const Chart first = grow(seed, normals_[seed]);
        glm::vec3 sum{0};
        for (const std::size_t face : first.faces) {
            taken_[face] = false;
            sum += low_poly_.area_vector(low_poly_.faces[face]);
        }
        const glm::vec3 mean = unit_or(sum, normals_[seed]);
        return grow(seed, glm::dot(mean, normals_[seed]) > chart_cosine ? mean : normals_[seed]);
    }

private:
    glm::vec3 longest_edge(const Face& face) const {
        glm::vec3 longest{0};
        for (int k = 0; k < 3; ++k) {
            const glm::vec3 edge = low_poly_.corner(face, (k + 1) % 3) - low_poly_.corner(face, k);
            if (glm::length(edge) > glm::length(longest)) longest = edge;
        }
        return longest;
    }

    static float density_share(const Face& face) { return std::clamp(std::sqrt(face.openness / 0.25F), 0.4F, 1.F); }

    Chart grow(std::size_t seed, glm::vec3 axis) {
        const Face& seed_face = low_poly_.faces[seed];
        const glm::vec3 up = unit_or(glm::cross(axis, longest_edge(seed_face)), perpendicular_to(axis));
        const glm::vec3 across = glm::cross(up, axis);
        Chart chart{.density = density_ * density_share(seed_face)};
        const auto flatten = [&](std::size_t face) {
            FlatTriangle flat;
            for (int k = 0; k < 3; ++k) {
                const glm::vec3 offset = low_poly_.corner(low_poly_.faces[face], k) - low_poly_.corner(seed_face, 0);
                flat[k] = chart.density * glm::vec2(glm::dot(offset, across), glm::dot(offset, up));
            }
            return flat;
        };
        const auto lowest = [](const FlatTriangle& t) { return glm::min(t[0], glm::min(t[1], t[2])); };
        const auto highest = [](const FlatTriangle& t) { return glm::max(t[0], glm::max(t[1], t[2])); };
        const glm::vec2 excess = (highest(flatten(seed)) - lowest(flatten(seed))) / chart_room;
        chart.density /= std::max({1.F, 1.001F * excess.x, 1.001F * excess.y});

        glm::vec2 low = lowest(flatten(seed)), high = highest(flatten(seed));
        const glm::vec2 middle = 0.5F * (low + high);
        std::priority_queue<std::pair<float, std::size_t>> queue;
        for (queue.emplace(0, seed); !queue.empty();) {
            const std::size_t face = queue.top().second;
            queue.pop();
            if (taken_[face]) continue;
            const FlatTriangle flat = flatten(face);
            const glm::vec2 new_low = glm::min(low, lowest(flat)), new_high = glm::max(high, highest(flat));
            const auto overlaps = [&](const FlatTriangle& t) {
                return !is_separated(t, flat) && !is_separated(flat, t);
            };
            if (face != seed && (glm::any(glm::greaterThan(new_high - new_low, chart_room)) ||
                                 std::ranges::any_of(chart.flat, overlaps))) {
                continue;
            }
            low = new_low;
            high = new_high;
            taken_[face] = true;
            chart.faces.push_back(face);
            chart.flat.push_back(flat);
            for (const std::size_t next : neighbours_[face]) {
                if (taken_[next] || glm::dot(normals_[next], axis) < chart_cosine) continue;
                if (density_ * density_share(low_poly_.faces[next]) > 1.4F * chart.density) continue;
                const FlatTriangle t = flatten(next);
                const glm::vec2 offset = glm::abs((t[0] + t[1] + t[2]) / 3.F - middle) / chart_room;
                queue.emplace(-std::max(offset.x, offset.y), next);
            }
        }
        return chart;
    }

    const LowPoly& low_poly_;
    float density_;
    std::vector<bool> taken_;
    std::vector<glm::vec3> normals_;
    std::vector<std::vector<std::size_t>> neighbours_;
};

}  // namespace

std::vector<Chart> make_charts(const LowPoly& low_poly, float density) {
    std::vector<std::pair<float, std::size_t>> seeds;
    for (std::size_t i = 0; i < low_poly.faces.size(); ++i) {
        seeds.emplace_back(-glm::length(low_poly.area_vector(low_poly.faces[i])) * (low_poly.faces[i].openness + 0.01F),
                           i);
    }
    std::ranges::sort(seeds);
    Charter charter(low_poly, density);
    std::vector<Chart> charts;
    for (const auto& [priority, seed] : seeds) {
        if (!charter.is_taken(seed)) charts.push_back(charter.take_chart(seed));
    }
    return charts;
}

}  // namespace lambent::n64
