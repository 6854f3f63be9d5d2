#include "bake/occlusion.h"

#include <tbb/parallel_for.h>

#include <bit>
#include <cstdint>
#include <numeric>
#include <tuple>

#include "light/lighting.h"

namespace lambent {
namespace {

// One bit for each direction.
using SkyMask = std::uint32_t;
constexpr int sky_directions = 32;

// Every pixel on a grid this coarse is traced in full. A coarser one saves rays, and misses larger spots of shade.
constexpr int coarsest_step = 4;
// A neighbour speaks for a pixel if it faces within this cosine, and lies within this slope of the pixel's plane.
constexpr float neighbour_cosine = 0.8F, neighbour_slope = 0.4F;

// Fixed to the model, so that occlusion holds still as it turns.
struct SkyDirections {
    std::array<float, sky_directions> x{}, y{}, z{};

    SkyDirections() {
        const std::vector<glm::vec3> directions = fibonacci_directions(sky_directions, true);
        for (int i = 0; i < sky_directions; ++i)
            std::tie(x[i], y[i], z[i]) = std::tuple(directions[i].x, directions[i].y, directions[i].z);
    }
    glm::vec3 operator[](int i) const { return {x[i], y[i], z[i]}; }
};

class ViewOccluder {
public:
    ViewOccluder(const RayScene& rays, const Grid<PixelPoint>& points, float pixel, std::span<const glm::vec3> views)
        : rays_(rays), points_(points), pixel_(pixel), views_(views), skies_(points.width, points.height) {}

    // Each step settles the middles of the last one's squares, and then the middles of their sides.
    void occlude(Surface& view) {
        settle(coarsest_step, {{0, 0}}, {});
        for (int step = coarsest_step; step > 1; step /= 2) {
            const int half = step / 2;
            settle(step, {{half, half}}, {{-half, -half}, {half, -half}, {-half, half}, {half, half}});
            settle(step, {{half, 0}, {0, half}}, {{-half, 0}, {half, 0}, {0, -half}, {0, half}});
        }
        for (std::size_t at = 0; at < view.cells.size(); ++at) {
            if (skies_.cells[at].blocked != 0)
                view.cells[at].occlusion = open_share(points_.cells[at], skies_.cells[at].blocked);
        }
    }

private:
    struct Sky {
        SkyMask known = 0;  // the directions above its surface
        SkyMask blocked = 0;
    };
    using Offsets = std::initializer_list<glm::ivec2>;

    SkyMask directions_above(const PixelPoint& point) const {
        static constexpr auto bits = [] {
            std::array<SkyMask, sky_directions> each{};
            for (int i = 0; i < sky_directions; ++i) each[i] = SkyMask{1} << i;
            return each;
        }();
        SkyMask above = 0;
        for (int i = 0; i < sky_directions; ++i)
            above |= sky_weight(point.face_normal, point.smooth_normal, sky_[i]) > 0 ? bits[i] : 0;
        return above;
    }

    float open_share(const PixelPoint& point, SkyMask blocked) const {
        std::array<float, sky_directions> weights{};
        for (int i = 0; i < sky_directions; ++i)
            weights[i] = sky_weight(point.face_normal, point.smooth_normal, sky_[i]);
        const float whole = std::reduce(weights.begin(), weights.end());
        float lost = 0;
        for (; blocked != 0; blocked &= blocked - 1) lost += weights[std::countr_zero(blocked)];
        return std::max(1 - lost / whole, 0.F);
    }

    // Takes what the neighbours agree on, and gives the directions that are left to trace.
    SkyMask ask_neighbours(glm::ivec2 at, Offsets neighbours) {
        const PixelPoint& point = points_(at.x, at.y);
        SkyMask open = 0, blocked = 0;
        int heard = 0;
        for (const glm::ivec2 offset : neighbours) {
            if (!points_.contains(at.x + offset.x, at.y + offset.y)) continue;
            const PixelPoint& other = points_(at.x + offset.x, at.y + offset.y);
            const glm::vec3 apart = other.origin - point.origin;
            const float rise = glm::dot(apart, point.smooth_normal), reach = pixel_ * glm::length(glm::vec2(offset));
            if (glm::dot(other.smooth_normal, point.smooth_normal) < neighbour_cosine ||
                std::abs(rise) > neighbour_slope * reach)
                continue;
            const Sky& sky = skies_(at.x + offset.x, at.y + offset.y);
            open |= sky.known & ~sky.blocked;
            blocked |= sky.blocked;
            ++heard;
        }
        const SkyMask agreed = heard >= 2 ? open ^ blocked : 0, above = directions_above(point);
        skies_(at.x, at.y) = {above, above & agreed & blocked};
        return above & ~agreed;
    }

    // Settles the pixels at these places in each square of side `step`.
    void settle(int step, Offsets places, Offsets neighbours) {
        // A band goes column by column, so that rays which follow each other start close together.
        const int band = 4 * step;
        tbb::parallel_for(0, (points_.height + band - 1) / band, [&](int row) {
            std::array<Batch, sky_directions> batches;
            for (int x = 0; x < points_.width; x += step) {
                for (int y = row * band; y < (row + 1) * band; y += step) {
                    for (const glm::ivec2 place : places) {
                        const glm::ivec2 at = place + glm::ivec2(x, y);
                        if (!points_.contains(at.x, at.y) || points_(at.x, at.y).face_normal == glm::vec3(0)) continue;
                        for (SkyMask left = ask_neighbours(at, neighbours); left != 0; left &= left - 1)
                            add_ray(at, std::countr_zero(left), batches);
                    }
                }
            }
            for (int direction = 0; direction < sky_directions; ++direction) trace(batches[direction], direction);
        });
    }

    struct Batch {
        int count = 0;
        std::array<glm::vec3, RayScene::bundle> origins;
        std::array<Sky*, RayScene::bundle> skies;
    };

    void add_ray(glm::ivec2 at, int direction, std::span<Batch> batches) {
        Batch& batch = batches[direction];
        batch.origins[batch.count] = points_(at.x, at.y).origin;
        batch.skies[batch.count] = &skies_(at.x, at.y);
        if (++batch.count == RayScene::bundle) trace(batch, direction);
    }

    void trace(Batch& batch, int direction) const {
        const unsigned blocked = rays_.which_blocked(std::span(batch.origins).first(batch.count), sky_[direction],
                                                     (1U << batch.count) - 1, views_);
        for (int i = 0; i < batch.count; ++i) batch.skies[i]->blocked |= (blocked >> i & 1) << direction;
        batch.count = 0;
    }

    const RayScene& rays_;
    const Grid<PixelPoint>& points_;
    float pixel_;
    std::span<const glm::vec3> views_;
    SkyDirections sky_;
    Grid<Sky> skies_;
};

}  // namespace

void occlude_view(const RayScene& rays, const Grid<PixelPoint>& points, float pixel, std::span<const glm::vec3> views,
                  Surface& view) {
    ViewOccluder(rays, points, pixel, views).occlude(view);
}

}  // namespace lambent
