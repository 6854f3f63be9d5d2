#include "n64/scenery/refine.h"

#include <algorithm>
#include <map>
#include <queue>

#include "base/pose.h"
#include "n64/scenery/brightness.h"

namespace lambent::n64 {
namespace {

// Sums for the least-squares fit of three corner values to samples.
struct PlaneFit {
    glm::dmat3 products{0};
    std::array<std::array<double, judged_suns>, 3> moments{};

    void add(const LightSample& sample, const Brightness& values) {
        const glm::dvec3 weighted = glm::dvec3(sample.weights) * double{sample.area};
        products += glm::outerProduct(weighted, glm::dvec3(sample.weights));
        for (int i = 0; i < judged_suns; ++i) {
            moments[0][i] += weighted.x * values[i];
            moments[1][i] += weighted.y * values[i];
            moments[2][i] += weighted.z * values[i];
        }
    }

    PlaneFit without(const PlaneFit& part) const {
        PlaneFit rest{products - part.products, moments};
        for (int i = 0; i < 3 * judged_suns; ++i) rest.moments[i % 3][i / 3] -= part.moments[i % 3][i / 3];
        return rest;
    }

    // How much of the samples' sum of squares the fit accounts for.
    double explained() const {
        const double size = products[0][0] + products[1][1] + products[2][2];
        if (size < 1e-16) return 0;
        const glm::dmat3 inverse = glm::inverse(products / size + glm::dmat3(1e-7));
        double sum = 0;
        for (int i = 0; i < judged_suns; ++i) {
            const glm::dvec3 moment(moments[0][i], moments[1][i], moments[2][i]);
            sum += glm::dot(moment, inverse * moment);
        }
        return sum / size;
    }
};

struct Split {
    double urgency = 0;
    std::size_t polygon = 0;
    int version = 0;
    int edge = 0;       // from that corner to the next
    float share = 0.5;  // of the way along it

    bool operator<(const Split& other) const {
        return std::tie(urgency, polygon, version) < std::tie(other.urgency, other.polygon, other.version);
    }
};

// Whether a sample lies in the part that keeps the edge's first corner.
bool is_before(const LightSample& sample, int edge, float share) {
    return sample.weights[(edge + 1) % 3] * (1 - share) < sample.weights[edge] * share;
}

class Refiner {
public:
    Refiner(std::vector<SampledPolygon>& polygons, const Walls& walls, const Sky& sky, bool has_lamps)
        : polygons_(polygons), walls_(walls), sky_(sky), has_lamps_(has_lamps), versions_(polygons.size()) {
        for (std::size_t i = 0; i < polygons.size(); ++i) enter(i);
    }

    void run(std::size_t budget) {
        while (!queue_.empty()) {
            const Split split = queue_.top();
            queue_.pop();
            if (split.version != versions_[split.polygon]) continue;
            const Polygon& polygon = polygons_[split.polygon].polygon;
            const glm::vec3 from = polygon.corners[split.edge].position,
                            to = polygon.corners[(split.edge + 1) % 3].position;
            const glm::vec3 point = snapped(glm::mix(from, to, split.share));
            const std::vector<std::size_t> sharers = along_[key_of(polygon, split.edge)];
            if (polygons_.size() + sharers.size() > budget) return;
            if (point == from || point == to) continue;
            for (const std::size_t sharer : sharers) divide(sharer, from, to, split.share, point);
        }
    }

private:
    using EdgeKey = std::array<std::array<float, 3>, 2>;

    static EdgeKey key_of(const Polygon& polygon, int edge) {
        const glm::vec3 a = polygon.corners[edge].position, b = polygon.corners[(edge + 1) % 3].position;
        EdgeKey key{{{a.x, a.y, a.z}, {b.x, b.y, b.z}}};
        std::ranges::sort(key);
        return key;
    }

    std::vector<Brightness> brightness_of(const SampledPolygon& sampled) const {
        const PolygonBrightness brightness(sampled.polygon, sky_);
        std::vector<Brightness> all;
        all.reserve(sampled.samples.size());
        for (const LightSample& sample : sampled.samples) all.push_back(brightness.of(sample));
        return all;
    }

    Split best_split(std::size_t index) const {
        const auto& [polygon, samples] = polygons_[index];
        glm::vec3 lengths;
        for (int k = 0; k < 3; ++k)
            lengths[k] = glm::distance(polygon.corners[k].position, polygon.corners[(k + 1) % 3].position);
        const float longest = std::max({lengths.x, lengths.y, lengths.z});
        Split best{0, index, versions_[index], longest == lengths.x ? 0 : longest == lengths.y ? 1 : 2};
        if (polygon.texel_span() > largest_texel_span) {
            best.urgency = 1e3 * polygon.texel_span();
            return best;
        }

        const std::vector<Brightness> values = brightness_of(polygons_[index]);
        PlaneFit whole;
        float shown_area = 0;
        double squares = 0;
        for (std::size_t i = 0; i < samples.size(); ++i) {
            whole.add(samples[i], values[i]);
            shown_area += samples[i].area;
            for (const double value : values[i]) squares += samples[i].area * value * value;
        }
        // Size alone does harm too: the RDP blends colours without perspective, and a lamp lights only corners.
        const double size_error = shown_area * (has_lamps_ ? 0.15 : 0.02) * longest * longest;
        const double unsplit = whole.explained(), residual = std::max(squares - unsplit, 0.0);
        double best_gain = -1, most_explained = 0;
        for (int edge = 0; edge < 3; ++edge) {
            // A split beside a wall would only put off the one at it.
            const std::vector<float> crossings = walls_.crossings(polygon, edge);
            for (const float share : crossings.empty() ? std::vector{0.5F, 0.3F, 0.7F} : crossings) {
                PlaneFit part;
                for (std::size_t i = 0; i < samples.size(); ++i) {
                    if (is_before(samples[i], edge, share) == (share < 0.5F)) part.add(samples[i], values[i]);
                }
                const double explained = part.explained() + whole.without(part).explained() - unsplit;
                most_explained = std::max(most_explained, explained);
                // Halving a long edge prepares later gains, even where it brings none now.
                const double evenness =
                    !crossings.empty() ? 2 : 4 * share * (1 - share) * std::pow(lengths[edge] / longest, 2);
                const double gain = explained + evenness * (0.3 * residual + size_error);
                if (gain <= best_gain) continue;
                best_gain = gain;
                best = {gain, index, versions_[index], edge, share};
            }
        }
        // The samples' noise alone leaves this much, and lets any split explain a few samples' worth of it.
        const bool is_smooth =
            residual < 2e-3 * shown_area && most_explained * static_cast<double>(samples.size()) < 12 * residual + 1e-9;
        if (is_smooth && size_error < 1e-6) best.urgency = 0;
        return best;
    }

    void enter(std::size_t index) {
        for (int k = 0; k < 3; ++k) {
            std::vector<std::size_t>& sharers = along_[key_of(polygons_[index].polygon, k)];
            if (std::ranges::count(sharers, index) == 0) sharers.push_back(index);
        }
        constexpr std::size_t fewest_samples = 6;
        const auto& [polygon, samples] = polygons_[index];
        if (const std::optional<Cut> cut = walls_.cut_against_leak(polygon)) {
            queue_.push({1e3 + polygon.area(), index, versions_[index], cut->edge, cut->share});
        } else if (samples.size() >= fewest_samples || polygon.texel_span() > largest_texel_span) {
            if (const Split split = best_split(index); split.urgency > 0) queue_.push(split);
        }
    }

    // The nearest that no wall hides, if there is one.
    const LightSample& sample_to_lend(const SampledPolygon& whole, const Polygon& part) const {
        const glm::vec3 lift = 3e-4F * unit_or(part.area_vector(), {});
        const glm::vec3 middle = part.blend(&PolygonCorner::position, glm::vec3(1.F / 3)) + lift;
        return *std::ranges::min_element(whole.samples, {}, [&](const LightSample& sample) {
            const glm::vec3 place = whole.polygon.blend(&PolygonCorner::position, sample.weights) + lift;
            return std::pair(walls_.lie_between(middle, place), glm::distance(middle, place));
        });
    }

    void divide(std::size_t index, glm::vec3 from, glm::vec3 to, float share, glm::vec3 point) {
        const SampledPolygon whole = std::move(polygons_[index]);
        int edge = 0;
        for (int k = 0; k < 3; ++k) {
            std::erase(along_[key_of(whole.polygon, k)], index);
            const glm::vec3 a = whole.polygon.corners[k].position, b = whole.polygon.corners[(k + 1) % 3].position;
            if ((a == from && b == to) || (a == to && b == from)) edge = k;
        }
        const int next = (edge + 1) % 3;
        const PolygonCorner &a = whole.polygon.corners[edge], &b = whole.polygon.corners[next];
        // Both polygons on an edge blend from the same end, to get the same bits.
        const PolygonCorner &start = a.position == from ? a : b, &end = a.position == from ? b : a;
        const PolygonCorner middle{{point, start.texel + share * (end.texel - start.texel)},
                                   start.normal == end.normal
                                       ? start.normal
                                       : unit_or(glm::mix(start.normal, end.normal, share), start.normal),
                                   start.tint + share * (end.tint - start.tint)};
        if (a.position != from) share = 1 - share;

        SampledPolygon before{whole.polygon}, after{whole.polygon};
        before.polygon.corners[next] = after.polygon.corners[edge] = middle;
        for (LightSample sample : whole.samples) {
            const bool goes_before = is_before(sample, edge, share);
            const int replaced = goes_before ? next : edge, kept = goes_before ? edge : next;
            const float reach = goes_before ? share : 1 - share;
            sample.weights[replaced] /= reach;
            sample.weights[kept] -= sample.weights[replaced] * (1 - reach);
            (goes_before ? before : after).samples.push_back(sample);
        }
        for (SampledPolygon* part : {&before, &after}) {
            if (part->samples.empty()) part->borrow(sample_to_lend(whole, part->polygon));
        }
        polygons_[index] = std::move(before);
        polygons_.push_back(std::move(after));
        ++versions_[index];
        versions_.push_back(0);
        enter(index);
        enter(polygons_.size() - 1);
    }

    std::vector<SampledPolygon>& polygons_;
    const Walls& walls_;
    const Sky& sky_;
    bool has_lamps_;
    std::vector<int> versions_;  // a polygon's goes up as it is split, which voids its place in the queue
    std::map<EdgeKey, std::vector<std::size_t>> along_;
    std::priority_queue<Split> queue_;
};

}  // namespace

void refine(std::vector<SampledPolygon>& polygons, const Walls& walls, const Sky& sky, bool has_lamps, int budget) {
    Refiner(polygons, walls, sky, has_lamps).run(budget);
}

}  // namespace lambent::n64
