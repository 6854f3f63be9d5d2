#include "n64/simplify.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "base/pose.h"

namespace lambent::n64 {
namespace {

// An open edge is held like a strip of surface this wide, in a model of radius 1.
constexpr float border_width = 0.06F;

// Pinching a rope shut costs as much as moving its surface this far, which is about a pixel. More keeps thinner ropes,
// and takes their triangles from the rest.
constexpr float pinch_distance = 0.01F;

glm::vec3 area_of(std::span<const glm::vec3> points, glm::uvec3 t) {
    return glm::cross(points[t.y] - points[t.x], points[t.z] - points[t.x]);
}

glm::dmat4 plane_quadric(glm::dvec3 direction, glm::dvec3 point, double weight) {
    const glm::dvec3 normal = unit_or(direction, {});
    const glm::dvec4 plane(normal, -glm::dot(normal, point));
    return glm::outerProduct(weight * plane, plane);
}

double weight_of(const glm::dmat4& quadric) { return quadric[0][0] + quadric[1][1] + quadric[2][2] + 1e-30; }

double cost_at(const glm::dmat4& quadric, glm::vec3 position) {
    const glm::dvec4 point(position, 1);
    return std::max(glm::dot(point, quadric * point), 0.0);
}

}  // namespace

bool is_collapsed(const TaggedTriangle& tagged) {
    const glm::uvec3 t = tagged.corners;
    return t.x == t.y || t.y == t.z || t.z == t.x;
}

Simplifier::Simplifier(std::vector<glm::vec3> points, std::vector<TaggedTriangle> triangles)
    : points_(std::move(points)),
      triangles_(std::move(triangles)),
      left_(triangles_.size()),
      quadrics_(points_.size(), glm::dmat4(0)),
      ages_(points_.size()),
      around_(points_.size()) {
    for (unsigned i = 0; i < triangles_.size(); ++i) {
        for (int k = 0; k < 3; ++k) around_[triangles_[i].corners[k]].push_back(i);
    }
    for (unsigned i = 0; i < triangles_.size(); ++i) add_planes(i);
}

void Simplifier::add_planes(unsigned triangle) {
    const TaggedTriangle& own = triangles_[triangle];
    const glm::vec3 area = area_of(points_, own.corners);
    const glm::dmat4 face = plane_quadric(area, points_[own.corners.x], own.importance * glm::length(area));
    for (int k = 0; k < 3; ++k) {
        const unsigned from = own.corners[k], to = own.corners[(k + 1) % 3];
        quadrics_[from] += face;
        // A plane at right angles holds an edge where the surface ends, or its kind does.
        float hold = 1;
        for (const unsigned other : around_[around_[from].size() < around_[to].size() ? from : to]) {
            const auto has = [&](unsigned point) { return any(equal(triangles_[other].corners, glm::uvec3(point))); };
            if (other != triangle && has(from) && has(to))
                hold =
                    std::min(hold, triangles_[other].kind == own.kind && triangles_[other].limb == own.limb ? 0 : 0.1F);
        }
        if (hold == 0) continue;
        const glm::vec3 along = points_[to] - points_[from];
        const glm::dmat4 side = plane_quadric(glm::cross(along, area), points_[from],
                                              hold * own.importance * glm::length(along) * border_width);
        quadrics_[from] += side;
        quadrics_[to] += side;
    }
}

void Simplifier::offer_all() {
    for (const TaggedTriangle& tagged : triangles_) {
        for (int k = 0; k < 3 && !is_collapsed(tagged); ++k) offer(tagged.corners[k], tagged.corners[(k + 1) % 3]);
    }
}

void Simplifier::offer(unsigned kept, unsigned lost) {
    if (around_[kept].size() < around_[lost].size()) std::swap(kept, lost);
    const glm::dmat4 quadric = quadrics_[kept] + quadrics_[lost];
    // A light spring to the edge's middle settles the directions that the planes leave free.
    const glm::dvec3 middle = 0.5F * (points_[kept] + points_[lost]);
    const double weight = weight_of(quadric);
    const glm::dvec3 pull = quadric * glm::dvec4(middle, 1) / weight;
    const glm::vec3 best = middle - glm::inverse(glm::dmat3(quadric) / weight + glm::dmat3(1e-3)) * pull;
    const glm::vec3 position = best / std::max(glm::length(best), 1.F);
    // Where nothing else decides, short edges go first, which keeps triangles plump.
    const double squared = glm::dot(points_[kept] - points_[lost], points_[kept] - points_[lost]);
    const double cost = cost_at(quadric, position) + 5e-5 * weight * squared;
    queue_.push({static_cast<float>(cost), kept, lost, ages_[kept] + ages_[lost], position});
}

bool Simplifier::folds(const Collapse& collapse) const {
    for (const unsigned end : {collapse.lost, collapse.kept}) {
        for (const unsigned triangle : around_[end]) {
            const glm::uvec3 t = triangles_[triangle].corners;
            const auto moves = [&](int k) { return t[k] == collapse.kept || t[k] == collapse.lost; };
            if (is_collapsed(triangles_[triangle]) || moves(0) + moves(1) + moves(2) > 1) continue;
            const auto moved = [&](int k) { return moves(k) ? collapse.position : points_[t[k]]; };
            const glm::vec3 before = area_of(points_, t), after = glm::cross(moved(1) - moved(0), moved(2) - moved(0));
            if (glm::dot(before, after) < least_cosine_ * glm::length(before) * glm::length(after)) return true;
        }
    }
    return false;
}

// Whether the triangles about it are those of a rope, rather than of a stone or a small hole.
bool Simplifier::is_slender(const Collapse& collapse) const {
    // Squared length over area. Less protects stubbier parts.
    constexpr float least_slenderness = 3;
    float longest = 0, area = 0;
    for (const unsigned end : {collapse.lost, collapse.kept}) {
        for (const unsigned triangle : around_[end]) {
            const glm::uvec3 t = triangles_[triangle].corners;
            if (is_collapsed(triangles_[triangle])) continue;
            area += 0.5F * glm::length(area_of(points_, t));
            for (int k = 0; k < 3; ++k) longest = std::max(longest, glm::distance(points_[t[k]], points_[end]));
        }
    }
    return longest * longest > least_slenderness * area;
}

// Whether it would close a tube, cut a ribbon or flatten the last of a solid. Each moves little, and leaves a gap.
bool Simplifier::pinches(const Collapse& collapse) const {
    if (!is_slender(collapse)) return false;
    // Each end's neighbours, once for each triangle: twice, or once along an open edge.
    std::array<std::vector<unsigned>, 2> rings;
    for (int end = 0; end < 2; ++end) {
        const unsigned point = end == 0 ? collapse.kept : collapse.lost;
        for (const unsigned triangle : around_[point]) {
            for (int k = 0; k < 3 && !is_collapsed(triangles_[triangle]); ++k) {
                if (triangles_[triangle].corners[k] != point) rings[end].push_back(triangles_[triangle].corners[k]);
            }
        }
    }
    const auto sharers = std::ranges::count(rings[0], collapse.lost);
    std::array<bool, 2> is_open{};
    for (int end = 0; end < 2; ++end) {
        std::vector<unsigned>& ring = rings[end];
        const std::size_t corners = ring.size();
        std::ranges::sort(ring);
        ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
        is_open[end] = 2 * ring.size() > corners;
    }
    const auto common =
        std::ranges::count_if(rings[0], [&](unsigned point) { return std::ranges::binary_search(rings[1], point); });
    const bool is_last = std::ssize(rings[0]) == common + 1 && std::ssize(rings[1]) == common + 1;
    return common > sharers || is_last || (sharers > 1 && is_open[0] && is_open[1]);
}

void Simplifier::apply(const Collapse& collapse) {
    const unsigned kept = collapse.kept, lost = collapse.lost;
    points_[kept] = collapse.position;
    quadrics_[kept] += quadrics_[lost];
    ++ages_[kept];
    ++ages_[lost];
    // Twice the root mean square, and less for what is small or hidden.
    const double spread = cost_at(quadrics_[kept], collapse.position) / std::max(weight_of(quadrics_[kept]), 1e-3);
    error_ = std::max(error_, static_cast<float>(2 * std::sqrt(spread)));
    std::vector<unsigned>& around = around_[kept];
    for (const unsigned triangle : std::exchange(around_[lost], {})) {
        TaggedTriangle& tagged = triangles_[triangle];
        if (is_collapsed(tagged)) continue;
        for (int k = 0; k < 3; ++k) {
            if (tagged.corners[k] == lost) tagged.corners[k] = kept;
        }
        left_ -= is_collapsed(tagged) ? 1 : 0;
        around.push_back(triangle);
    }
    std::erase_if(around, [&](unsigned triangle) { return is_collapsed(triangles_[triangle]); });

    std::vector<unsigned> neighbours;
    for (const unsigned triangle : around) {
        for (int k = 0; k < 3; ++k) neighbours.push_back(triangles_[triangle].corners[k]);
    }
    std::ranges::sort(neighbours);
    for (std::size_t i = 0; i < neighbours.size(); ++i) {
        if (neighbours[i] != kept && (i == 0 || neighbours[i] != neighbours[i - 1])) offer(kept, neighbours[i]);
    }
}

std::vector<TaggedTriangle> Simplifier::reduce_to(std::size_t budget) {
    if (queue_.empty() && left_ > budget) offer_all();
    while (left_ > budget) {
        if (queue_.empty()) {
            least_cosine_ = -2;  // only folds are left
            offer_all();
        }
        Collapse collapse = queue_.top();
        queue_.pop();
        if (collapse.age != ages_[collapse.kept] + ages_[collapse.lost] || folds(collapse)) continue;
        if (collapse.pays_for_pinch || !pinches(collapse)) {
            apply(collapse);
            continue;
        }
        const double weight = weight_of(quadrics_[collapse.kept]) + weight_of(quadrics_[collapse.lost]);
        collapse.cost += static_cast<float>(weight) * pinch_distance * pinch_distance;
        collapse.pays_for_pinch = true;
        queue_.push(collapse);
    }
    std::vector<TaggedTriangle> left = triangles_;
    std::erase_if(left, is_collapsed);
    return left;
}

}  // namespace lambent::n64
