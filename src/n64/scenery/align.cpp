#include "n64/scenery/align.h"

#include <algorithm>
#include <map>

#include "base/pose.h"
#include "n64/scenery/brightness.h"

namespace lambent::n64 {
namespace {

constexpr float unnoticed_texels = 0.5F;

glm::vec2 texel_at(const Facet& facet, glm::vec3 point) {
    return glm::mat3x2(facet.corners[0].texel, facet.corners[1].texel, facet.corners[2].texel) * Locator(facet)(point);
}

bool is_same_corner(const FacetCorner& a, const FacetCorner& b) {
    return a.light == b.light && a.texel == b.texel && a.tint == b.tint;
}

bool is_same_sheet(const Facet& a, const Facet& b) {
    return a.coat == b.coat && a.group == b.group && glm::dot(a.tangent, b.tangent) > 0.9F &&
           glm::dot(unit_or(a.area_vector(), {}), unit_or(b.area_vector(), {})) > 0.9995F;
}

// Facets in one plane, with one mapping, and their samples. Other facets can be tried in their place.
class Patch {
public:
    Patch(std::vector<SampledFacet>& all, std::vector<std::size_t> members, std::span<const BakedLight> lights,
          const Sky& sky)
        : all_(all), members_(std::move(members)), lights_(lights), brightness_(all[members_[0]].facet, sky) {
        for (const std::size_t member : members_) {
            const auto& [facet, samples] = all[member];
            facets.push_back(facet);
            for (const LightSample& sample : samples)
                spots_.push_back(
                    {facet.blend(&FacetCorner::position, sample.weights), sample.area, brightness_.of(sample)});
        }
    }

    std::vector<Facet> facets;

    // Infinite unless they cover just what the patch does.
    float error_of(std::span<const Facet> others) const {
        float longest = 0, growth = 0, error = 0;
        std::vector<std::array<Brightness, 3>> values;
        for (std::size_t i = 0; i < others.size(); ++i) {
            const Facet& facet = others[i];
            if (glm::dot(facet.area_vector(), facets[i].area_vector()) <= 0 || facet.texel_span() > largest_texel_span)
                return INFINITY;
            growth += facet.area() - facets[i].area();
            auto& corners = values.emplace_back();
            float squared_sides = 0;
            for (int k = 0; k < 3; ++k) {
                corners[k] = brightness_.of(lights_[facet.corners[k].light]);
                const glm::vec3 side = facet.corners[k].position - facet.corners[(k + 1) % 3].position;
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

    void become(std::span<const Facet> others) {
        std::vector<SampledFacet> made;
        for (const Facet& facet : others) made.push_back({facet});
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

    std::vector<SampledFacet>& all_;
    std::vector<std::size_t> members_;
    std::span<const BakedLight> lights_;
    FacetBrightness brightness_;
    std::vector<Spot> spots_;
};

class Aligner {
public:
    Aligner(std::vector<SampledFacet>& facets, std::span<const BakedLight> lights, const Sky& sky)
        : facets_(facets), lights_(lights), sky_(sky) {
        for (std::size_t i = 0; i < facets.size(); ++i) {
            for (const FacetCorner& corner : facets[i].facet.corners) around_[key_of(corner.position)].push_back(i);
        }
    }

    void run() {
        std::vector<float> errors;
        for (std::size_t i = 0; i < facets_.size(); ++i) {
            const Patch patch(facets_, {i}, lights_, sky_);
            errors.push_back(patch.error_of(patch.facets));
        }
        std::vector<float> sorted = errors;
        std::ranges::sort(sorted);
        // Most facets have nothing to gain.
        const float least = sorted[sorted.size() * 3 / 5];
        for (std::size_t i = 0; i < facets_.size(); ++i) {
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

    static int corner_at(const Facet& facet, glm::vec3 point) {
        return static_cast<int>(std::ranges::find(facet.corners, point, &FacetCorner::position) -
                                facet.corners.begin());
    }

    void turn_edge(std::size_t index, int edge) {
        const Facet& own = facets_[index].facet;
        const FacetCorner from = own.corners[edge], to = own.corners[(edge + 1) % 3],
                          apex = own.corners[(edge + 2) % 3];
        for (const std::size_t next : around_[key_of(from.position)]) {
            const Facet& other = facets_[next].facet;
            const int k = corner_at(other, to.position);
            if (next == index || k == 3 || other.corners[(k + 1) % 3].position != from.position) continue;
            const FacetCorner far = other.corners[(k + 2) % 3];
            if (!is_same_sheet(own, other) || !is_same_corner(other.corners[k], to) ||
                !is_same_corner(other.corners[(k + 1) % 3], from) ||
                glm::distance(texel_at(own, far.position), far.texel) > unnoticed_texels || from.tint != to.tint)
                continue;
            Patch patch(facets_, {index, next}, lights_, sky_);
            std::vector<Facet> turned = patch.facets;
            turned[0].corners = {apex, from, far};
            turned[1].corners = {far, to, apex};
            if (!(patch.error_of(turned) < patch.error_of(patch.facets))) return;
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
            return facets_[i].facet.corners[corner_at(facets_[i].facet, point)];
        };
        for (const std::size_t i : around_.at(key_of(point))) {
            auto sheet = std::ranges::find_if(sheets, [&](const auto& s) {
                return is_same_sheet(facets_[s[0]].facet, facets_[i].facet) &&
                       is_same_corner(corner_of(s[0]), corner_of(i));
            });
            (sheet == sheets.end() ? sheets.emplace_back() : *sheet).push_back(i);
        }
        std::vector<Patch> patches;
        // Where more meet, it is a corner of the shape.
        if (sheets.size() > 4) return patches;
        for (auto& sheet : sheets) patches.emplace_back(facets_, std::move(sheet), lights_, sky_);
        return patches;
    }

    // Empty if the shape or its texture would change.
    static std::vector<Facet> moved(std::vector<Facet> facets, glm::vec3 from, glm::vec3 to) {
        const Facet lead = std::ranges::max(facets, {}, &Facet::area);
        FacetCorner corner = lead.corners[corner_at(lead, from)];
        corner.position = to;
        corner.texel = texel_at(lead, to);
        corner.normal = unit_or(lead.blend(&FacetCorner::normal, Locator(lead)(to)), corner.normal);
        corner.tint = glm::clamp(lead.blend(&FacetCorner::tint, Locator(lead)(to)), 0.F, 1.F);
        if (lead.corners[0].tint == lead.corners[1].tint && lead.corners[0].tint == lead.corners[2].tint)
            corner.tint = lead.corners[0].tint;
        for (Facet& facet : facets) {
            if (std::abs(glm::dot(unit_or(facet.area_vector(), {}), to - from)) > 1e-4F ||
                glm::distance(texel_at(facet, to), corner.texel) > unnoticed_texels)
                return {};
            facet.corners[corner_at(facet, from)] = corner;
        }
        return facets;
    }

    void slide(glm::vec3 point) {
        const std::vector<std::size_t> sharers = around_.at(key_of(point));
        if (sharers.size() > 16) return;
        std::vector<Patch> patches = patches_at(point);
        float least = 0;
        for (const Patch& patch : patches) least += patch.error_of(patch.facets);
        glm::vec3 best = point;
        std::vector<glm::vec3> tried;
        for (const std::size_t sharer : sharers) {
            for (const FacetCorner& neighbour : facets_[sharer].facet.corners) {
                const glm::vec3 target = snapped(glm::mix(point, neighbour.position, 0.2F));
                if (around_.contains(key_of(target)) || std::ranges::count(tried, target) > 0) continue;
                tried.push_back(target);
                float error = 0;
                for (const Patch& patch : patches) {
                    const std::vector<Facet> facets =
                        error < least ? moved(patch.facets, point, target) : std::vector<Facet>();
                    error += facets.empty() ? INFINITY : patch.error_of(facets);
                }
                if (error >= least) continue;
                least = error;
                best = target;
            }
        }
        if (best == point) return;
        for (Patch& patch : patches) patch.become(moved(patch.facets, point, best));
        around_.erase(key_of(point));
        around_[key_of(best)] = sharers;
    }

    std::vector<SampledFacet>& facets_;
    std::span<const BakedLight> lights_;
    const Sky& sky_;
    std::map<Key, std::vector<std::size_t>> around_;  // the facets at each point
};

}  // namespace

void align_with_shadows(std::vector<SampledFacet>& facets, std::span<const BakedLight> lights, const Sky& sky) {
    Aligner(facets, lights, sky).run();
}

}  // namespace lambent::n64
