#include "n64/scenery/align.h"

#include <algorithm>
#include <map>

#include "base/pose.h"
#include "n64/scenery/brightness.h"

namespace lambent::n64 {
namespace {

constexpr float unnoticed_texels = 0.5F;

glm::vec2 texel_at(const Polygon& polygon, glm::vec3 point) {
    return glm::mat3x2(polygon.corners[0].texel, polygon.corners[1].texel, polygon.corners[2].texel) *
           Locator(polygon)(point);
}

bool is_same_corner(const PolygonCorner& a, const PolygonCorner& b) {
    return a.light == b.light && a.texel == b.texel && a.tint == b.tint;
}

bool is_same_sheet(const Polygon& a, const Polygon& b) {
    return a.material == b.material && a.group == b.group && glm::dot(a.tangent, b.tangent) > 0.9F &&
           glm::dot(unit_or(a.area_vector(), {}), unit_or(b.area_vector(), {})) > 0.9995F;
}

// Polygons in one plane, with one mapping, and their samples. Other polygons can be tried in their place.
class Patch {
public:
    Patch(std::vector<SampledPolygon>& all, std::vector<std::size_t> members, std::span<const BakedLight> lights,
          const Sky& sky)
        : all_(all), members_(std::move(members)), lights_(lights), brightness_(all[members_[0]].polygon, sky) {
        for (const std::size_t member : members_) {
            const auto& [polygon, samples] = all[member];
            polygons.push_back(polygon);
            for (const LightSample& sample : samples)
                spots_.push_back(
                    {polygon.blend(&PolygonCorner::position, sample.weights), sample.area, brightness_.of(sample)});
        }
    }

    std::vector<Polygon> polygons;

    // Infinite unless they cover just what the patch does.
    float error_of(std::span<const Polygon> others) const {
        float longest = 0, growth = 0, error = 0;
        std::vector<std::array<Brightness, 3>> values;
        for (std::size_t i = 0; i < others.size(); ++i) {
            const Polygon& polygon = others[i];
            if (glm::dot(polygon.area_vector(), polygons[i].area_vector()) <= 0 ||
                polygon.texel_span() > largest_texel_span)
                return INFINITY;
            growth += polygon.area() - polygons[i].area();
            auto& corners = values.emplace_back();
            float squared_sides = 0;
            for (int k = 0; k < 3; ++k) {
                corners[k] = brightness_.of(lights_[polygon.corners[k].light]);
                const glm::vec3 side = polygon.corners[k].position - polygon.corners[(k + 1) % 3].position;
                squared_sides += glm::dot(side, side);
                longest = std::max(longest, glm::length(side));
            }
            // Long triangles cost the RDP rows, and show lamps badly.
            error += 3e-5F * squared_sides;
        }
        // Rounding a corner's place can add this much.
        if (std::abs(growth) > longest / console::position_unit) return INFINITY;
        const std::vector<Locator> locators(others.begin(), others.end());
        std::size_t home = 0;
        for (const Spot& spot : spots_) {
            const glm::vec3 w = find_home(locators, spot.position, home);
            float sum = 0;
            for (int i = 0; i < judged_suns; ++i) {
                const float gap =
                    w.x * values[home][0][i] + w.y * values[home][1][i] + w.z * values[home][2][i] - spot.value[i];
                sum += gap * gap;
            }
            error += spot.area * sum;
        }
        return error;
    }

    void become(std::span<const Polygon> others) {
        std::vector<SampledPolygon> made;
        for (const Polygon& polygon : others) made.push_back({polygon});
        const std::vector<Locator> locators(others.begin(), others.end());
        std::size_t home = 0, spot = 0;
        for (const std::size_t member : members_) {
            for (LightSample sample : all_[member].samples) {
                sample.weights = glm::clamp(find_home(locators, spots_[spot++].position, home), 1e-4F, 1.F);
                made[home].samples.push_back(sample);
            }
        }
        for (std::size_t i = 0; i < made.size(); ++i) {
            if (made[i].samples.empty()) made[i].borrow(all_[members_[i]].samples[0]);
            all_[members_[i]] = std::move(made[i]);
        }
    }

private:
    struct Spot {
        glm::vec3 position;
        float area;
        Brightness value;
    };

    // Starts from the last point's home, which is most often right.
    static glm::vec3 find_home(std::span<const Locator> locators, glm::vec3 point, std::size_t& home) {
        const auto least = [](glm::vec3 w) { return std::min({w.x, w.y, w.z}); };
        glm::vec3 best = locators[home](point);
        for (std::size_t i = 0; i < locators.size() && least(best) < 0; ++i) {
            const glm::vec3 weights = locators[i](point);
            if (least(weights) <= least(best)) continue;
            best = weights;
            home = i;
        }
        return best;
    }

    std::vector<SampledPolygon>& all_;
    std::vector<std::size_t> members_;
    std::span<const BakedLight> lights_;
    PolygonBrightness brightness_;
    std::vector<Spot> spots_;
};

class Aligner {
public:
    Aligner(std::vector<SampledPolygon>& polygons, std::span<const BakedLight> lights, const Sky& sky)
        : polygons_(polygons), lights_(lights), sky_(sky) {
        for (std::size_t i = 0; i < polygons.size(); ++i) {
            for (const PolygonCorner& corner : polygons[i].polygon.corners)
                around_[key_of(corner.position)].push_back(i);
        }
    }

    void run() {
        std::vector<float> errors;
        for (std::size_t i = 0; i < polygons_.size(); ++i) {
            const Patch patch(polygons_, {i}, lights_, sky_);
            errors.push_back(patch.error_of(patch.polygons));
        }
        std::vector<float> sorted = errors;
        std::ranges::sort(sorted);
        // Most polygons have nothing to gain.
        const float least = sorted[sorted.size() * 3 / 5];
        for (std::size_t i = 0; i < polygons_.size(); ++i) {
            for (int k = 0; k < 3 && errors[i] > least; ++k) turn_edge(i, k);
        }
        std::vector<glm::vec3> points;
        for (const auto& [key, sharers] : around_) {
            if (std::ranges::any_of(sharers, [&](std::size_t i) { return errors[i] > least; }))
                points.emplace_back(key[0], key[1], key[2]);
        }
        for (const glm::vec3 point : points) slide(point);
    }

private:
    using Key = std::array<float, 3>;
    static Key key_of(glm::vec3 p) { return {p.x, p.y, p.z}; }

    static int corner_at(const Polygon& polygon, glm::vec3 point) {
        return static_cast<int>(std::ranges::find(polygon.corners, point, &PolygonCorner::position) -
                                polygon.corners.begin());
    }

    void turn_edge(std::size_t index, int edge) {
        const Polygon& own = polygons_[index].polygon;
        const PolygonCorner from = own.corners[edge], to = own.corners[(edge + 1) % 3],
                            apex = own.corners[(edge + 2) % 3];
        for (const std::size_t next : around_[key_of(from.position)]) {
            const Polygon& other = polygons_[next].polygon;
            const int k = corner_at(other, to.position);
            if (next == index || k == 3 || other.corners[(k + 1) % 3].position != from.position) continue;
            const PolygonCorner far = other.corners[(k + 2) % 3];
            if (!is_same_sheet(own, other) || !is_same_corner(other.corners[k], to) ||
                !is_same_corner(other.corners[(k + 1) % 3], from) ||
                glm::distance(texel_at(own, far.position), far.texel) > unnoticed_texels || from.tint != to.tint)
                continue;
            Patch patch(polygons_, {index, next}, lights_, sky_);
            std::vector<Polygon> turned = patch.polygons;
            turned[0].corners = {apex, from, far};
            turned[1].corners = {far, to, apex};
            if (!(patch.error_of(turned) < patch.error_of(patch.polygons))) return;
            patch.become(turned);
            std::erase(around_[key_of(from.position)], next);
            std::erase(around_[key_of(to.position)], index);
            around_[key_of(apex.position)].push_back(next);
            around_[key_of(far.position)].push_back(index);
            return;
        }
    }

    std::vector<Patch> patches_at(glm::vec3 point) const {
        std::vector<std::vector<std::size_t>> sheets;
        const auto corner_of = [&](std::size_t i) {
            return polygons_[i].polygon.corners[corner_at(polygons_[i].polygon, point)];
        };
        for (const std::size_t i : around_.at(key_of(point))) {
            auto sheet = std::ranges::find_if(sheets, [&](const auto& s) {
                return is_same_sheet(polygons_[s[0]].polygon, polygons_[i].polygon) &&
                       is_same_corner(corner_of(s[0]), corner_of(i));
            });
            (sheet == sheets.end() ? sheets.emplace_back() : *sheet).push_back(i);
        }
        std::vector<Patch> patches;
        // Where more meet, it is a corner of the shape.
        if (sheets.size() > 4) return patches;
        for (auto& sheet : sheets) patches.emplace_back(polygons_, std::move(sheet), lights_, sky_);
        return patches;
    }

    // Empty if the shape or its texture would change.
    static std::vector<Polygon> moved(std::vector<Polygon> polygons, glm::vec3 from, glm::vec3 to) {
        const Polygon lead = std::ranges::max(polygons, {}, &Polygon::area);
        PolygonCorner corner = lead.corners[corner_at(lead, from)];
        corner.position = to;
        corner.texel = texel_at(lead, to);
        corner.normal = unit_or(lead.blend(&PolygonCorner::normal, Locator(lead)(to)), corner.normal);
        corner.tint = glm::clamp(lead.blend(&PolygonCorner::tint, Locator(lead)(to)), 0.F, 1.F);
        if (lead.corners[0].tint == lead.corners[1].tint && lead.corners[0].tint == lead.corners[2].tint)
            corner.tint = lead.corners[0].tint;
        for (Polygon& polygon : polygons) {
            if (std::abs(glm::dot(unit_or(polygon.area_vector(), {}), to - from)) > 1e-4F ||
                glm::distance(texel_at(polygon, to), corner.texel) > unnoticed_texels)
                return {};
            polygon.corners[corner_at(polygon, from)] = corner;
        }
        return polygons;
    }

    void slide(glm::vec3 point) {
        const std::vector<std::size_t> sharers = around_.at(key_of(point));
        if (sharers.size() > 16) return;
        std::vector<Patch> patches = patches_at(point);
        float least = 0;
        for (const Patch& patch : patches) least += patch.error_of(patch.polygons);
        glm::vec3 best = point;
        std::vector<glm::vec3> tried;
        for (const std::size_t sharer : sharers) {
            for (const PolygonCorner& neighbour : polygons_[sharer].polygon.corners) {
                const glm::vec3 target = snapped(glm::mix(point, neighbour.position, 0.2F));
                if (around_.contains(key_of(target)) || std::ranges::count(tried, target) > 0) continue;
                tried.push_back(target);
                float error = 0;
                for (const Patch& patch : patches) {
                    const std::vector<Polygon> polygons =
                        error < least ? moved(patch.polygons, point, target) : std::vector<Polygon>();
                    error += polygons.empty() ? INFINITY : patch.error_of(polygons);
                }
                if (error >= least) continue;
                least = error;
                best = target;
            }
        }
        if (best == point) return;
        for (Patch& patch : patches) patch.become(moved(patch.polygons, point, best));
        around_.erase(key_of(point));
        around_[key_of(best)] = sharers;
    }

    std::vector<SampledPolygon>& polygons_;
    std::span<const BakedLight> lights_;
    const Sky& sky_;
    std::map<Key, std::vector<std::size_t>> around_;  // the polygons at each point
};

}  // namespace

void align_with_shadows(std::vector<SampledPolygon>& polygons, std::span<const BakedLight> lights, const Sky& sky) {
    Aligner(polygons, lights, sky).run();
}

}  // namespace lambent::n64
