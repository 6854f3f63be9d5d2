#include "n64/scenery/walls.h"

#include <algorithm>

#include "base/parallel.h"
#include "formats/vector.h"
#include "light/lighting.h"
#include "n64/weld.h"

namespace lambent::n64 {
namespace {

// In a model of radius 1: how far above a polygon walls are looked for, and how far from a wall its sides are.
constexpr float wall_clearance = 3e-4F, wall_margin = 10 * wall_clearance;

glm::vec3 normal_of(const Polygon& polygon) { return unit_or(polygon.area_vector(), {0, 1, 0}); }

// Only on a floor may a room have windows or thick walls, since those leak where they stand.
bool is_floor(glm::vec3 normal) { return normal.y > 0.7F; }

float height_above(const Polygon& polygon, glm::vec3 point) {
    return glm::dot(point - polygon.corners[0].position, normal_of(polygon));
}

}  // namespace

Walls::Walls(std::span<const Polygon> polygons)
    : polygons_(polygons.begin(), polygons.end()), rays_({&solid_, 1}, {joined_low_poly(polygons, 0).to_mesh()}) {
    std::vector<glm::vec3> middles;
    for (const Polygon& polygon : polygons) middles.push_back(polygon.blend(&PolygonCorner::position, glm::vec3(1)));
    const std::vector<unsigned> places = weld(middles);
    std::vector<int> counts(middles.size());
    for (const unsigned place : places) ++counts[place];
    for (const unsigned place : places) has_twin_.push_back(counts[place] > 1);

    std::vector<std::optional<glm::vec3>> feet(3 * polygons.size());
    for_each_index(feet.size(), [&](std::size_t i) {
        const Polygon& polygon = polygons[i / 3];
        const glm::vec3 from = polygon.corners[i % 3].position, to = polygon.corners[(i + 1) % 3].position;
        const glm::vec3 along = unit_or(to - from, {1, 0, 0});
        const glm::vec3 offset = wall_clearance * (normal_of(polygon) + glm::cross(normal_of(polygon), along));
        // Each edge is walked both ways by its two polygons, so an edge that ends on a floor meets it once.
        const Hit hit = rays_.cast({from + offset, along, wall_margin, glm::distance(from, to) + wall_margin});
        if (!hit) return;
        const Polygon& floor = polygons[hit.triangle];
        const glm::vec3 normal = normal_of(floor);
        if (glm::dot(normal, along) > -0.1F) return;
        const glm::vec3 foot = from - height_above(floor, from) / glm::dot(along, normal) * along;
        if (parts_room_from_open(foot, floor)) feet[i] = foot;
    });
    for (const std::optional<glm::vec3>& foot : feet) {
        if (foot) room_corners_.push_back(*foot);
    }
    std::ranges::stable_sort(room_corners_, {}, [](glm::vec3 point) { return point.x; });
}

std::vector<float> Walls::crossings(const Polygon& polygon, int edge) const {
    const glm::vec3 from = polygon.corners[edge].position, to = polygon.corners[(edge + 1) % 3].position;
    const glm::vec3 along = unit_or(to - from, {1, 0, 0}), normal = normal_of(polygon);
    const glm::vec3 offset = wall_clearance * (normal + glm::cross(normal, along));
    std::vector<float> shares;
    for (const Ray& ray : {Ray{from + offset, to - from, 0, 1}, Ray{to + offset, from - to, 0, 1}}) {
        Ray rest = ray;
        // It may first graze the walls that it ends at, or runs along.
        for (int tries = 0; tries < 3; ++tries) {
            const Hit hit = rays_.cast(rest);
            if (!hit) break;
            const Polygon& wall = polygons_[hit.triangle];
            const float first = height_above(wall, from), last = height_above(wall, to);
            if (first * last < 0 && std::min(std::abs(first), std::abs(last)) > wall_clearance) {
                shares.push_back(first / (first - last));
                break;
            }
            rest.nearest = hit.distance + 1e-4F;
        }
    }
    return shares;
}

// Looks up from a ring round the point. A room has little sky, and its walls face inwards and stand some way off.
Walls::Surroundings Walls::look_round(glm::vec3 point, glm::vec3 normal) const {
    constexpr int places = 7, rays = 32;
    // Through its windows. More would spend triangles on cutting round every porch.
    const int most_sky_in_a_room = is_floor(normal) ? rays / 8 : 0;
    // The sine of its elevation. Sky that is any higher shows a nook between walls, which has no ceiling.
    constexpr float highest_window = 0.7F;
    constexpr float least_room = 0.03F;
    const glm::vec3 across = perpendicular_to(normal);
    const glm::mat3 frame(across, glm::cross(normal, across), normal);
    const std::vector<glm::vec3> directions = fibonacci_directions(rays);
    Surroundings found;
    for (int i = 0; i < places; ++i) {
        const glm::vec3 origin =
            point + wall_margin * (frame * direction_at(0.2F + 2 * console::pi * i / places, 1.2F));
        int sky = 0, high_sky = 0, far = 0, far_fronts = 0;
        for (const glm::vec3& direction : directions) {
            const Hit hit = rays_.cast({origin, frame * direction});
            sky += hit ? 0 : 1;
            high_sky += !hit && direction.z > highest_window ? 1 : 0;
            if (!hit || hit.distance < least_room) continue;
            ++far;
            // A wall with two sides is met on either.
            const glm::vec3 area = polygons_[hit.triangle].area_vector();
            far_fronts += glm::dot(area, frame * direction) < 0 || has_twin_[hit.triangle] ? 1 : 0;
        }
        found.has_open |= sky >= rays / 4;
        found.has_room |= sky <= most_sky_in_a_room && high_sky == 0 && far >= rays / 5 && 4 * far_fronts >= 3 * far;
    }
    return found;
}

bool Walls::parts_room_from_open(glm::vec3 point, const Polygon& polygon) const {
    const Surroundings here = look_round(point, normal_of(polygon));
    // Beyond a thick wall, the open is farther off.
    return here.has_room && (here.has_open || (is_floor(normal_of(polygon)) &&
                                               std::ranges::any_of(polygon.corners, [&](const PolygonCorner& corner) {
                                                   return look_round(corner.position, normal_of(polygon)).has_open;
                                               })));
}

std::optional<Cut> Walls::cut_against_leak(const Polygon& polygon) const {
    Bounds bounds;
    for (const PolygonCorner& corner : polygon.corners) bounds.add(corner.position);
    // A room's corner becomes a vertex first: a cut through it puts it on an edge, and a cut of that edge ends there.
    const auto x_of = [](glm::vec3 point) { return point.x; };
    for (auto point = std::ranges::lower_bound(room_corners_, bounds.low.x - wall_margin, {}, x_of);
         point != room_corners_.end() && point->x <= bounds.high.x + wall_margin; ++point) {
        if (std::abs(height_above(polygon, *point)) > wall_clearance) continue;
        const glm::vec3 weights = Locator(polygon)(*point);
        const auto is_there = [&](const PolygonCorner& c) {
            return glm::distance(c.position, *point) < wall_clearance;
        };
        const int far = weights.x <= weights.y && weights.x <= weights.z ? 0 : weights.y <= weights.z ? 1 : 2;
        if (weights[far] < -1e-3F || std::ranges::any_of(polygon.corners, is_there)) continue;
        return Cut{(far + 1) % 3, weights[(far + 2) % 3] / (1 - weights[far])};
    }
    for (int edge = 0; edge < 3; ++edge) {
        for (const float share : crossings(polygon, edge)) {
            const glm::vec3 point =
                glm::mix(polygon.corners[edge].position, polygon.corners[(edge + 1) % 3].position, share);
            if (parts_room_from_open(point, polygon)) return Cut{edge, share};
        }
    }
    return std::nullopt;
}

}  // namespace lambent::n64
