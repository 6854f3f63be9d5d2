#include "cluster/point_tiles.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <bit>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cluster/point_tiles.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lambent::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// A tile holds this many points: all their first coordinates, then all their second ones, and so on.
constexpr std::size_t tile_points = 64;

// Each lane holds one point, so no sum crosses lanes and every vector width gives the same bits.
// A key is a distance with the centre's label in its low bits: one integer minimum then finds both.
template <bool with_second>
HWY_INLINE void match_tile(const float* tile, Points centres, std::size_t first, Matches& nearest, Matches* second) {
    const hn::CappedTag<float, tile_points / 4> floats;
    const hn::RebindToSigned<decltype(floats)> integers;
    const hn::Rebind<std::uint16_t, decltype(floats)> shorts;
    using Floats = hn::Vec<decltype(floats)>;
    using Keys = hn::Vec<decltype(integers)>;
    const std::size_t lanes = hn::Lanes(floats);
    const std::size_t count = centres.size();
    const Keys label_mask = hn::Set(integers, static_cast<std::int32_t>(std::bit_ceil(count) - 1));

    for (std::size_t start = 0; start < tile_points; start += 4 * lanes) {
        const Keys far = hn::Set(integers, std::numeric_limits<std::int32_t>::max());
        Keys best0 = far, best1 = far, best2 = far, best3 = far;
        Keys next0 = far, next1 = far, next2 = far, next3 = far;
        for (std::size_t label = 0; label < count; ++label) {
            Floats sum0 = hn::Zero(floats), sum1 = sum0, sum2 = sum0, sum3 = sum0;
            for (int axis = 0; axis < centres.dimensions; ++axis) {
                const Floats centre = hn::Set(floats, centres[label][axis]);
                const auto add = [&](Floats& sum, std::size_t part) HWY_ATTR {
                    const float* row = tile + axis * tile_points + start + part * lanes;
                    const Floats difference = hn::Sub(centre, hn::LoadU(floats, row));
                    sum = hn::Add(sum, hn::Mul(difference, difference));
                };
                add(sum0, 0), add(sum1, 1), add(sum2, 2), add(sum3, 3);
            }
            const Keys labels = hn::Set(integers, static_cast<std::int32_t>(label));
            const auto rank = [&](Floats sum, Keys& best, Keys& next) HWY_ATTR {
                const Keys key = hn::Or(hn::AndNot(label_mask, hn::BitCast(integers, sum)), labels);
                if (with_second) next = hn::Min(next, hn::Max(best, key));
                best = hn::Min(best, key);
            };
            rank(sum0, best0, next0), rank(sum1, best1, next1), rank(sum2, best2, next2), rank(sum3, best3, next3);
        }
        const auto store = [&](Keys keys, Matches& matches, std::size_t part) HWY_ATTR {
            const std::size_t at = first + start + part * lanes;
            hn::StoreU(hn::DemoteTo(shorts, hn::And(keys, label_mask)), shorts, &matches.labels[at]);
            hn::StoreU(hn::BitCast(floats, hn::AndNot(label_mask, keys)), floats, &matches.squared_distances[at]);
        };
        store(best0, nearest, 0), store(best1, nearest, 1), store(best2, nearest, 2), store(best3, nearest, 3);
        if (!with_second) continue;
        store(next0, *second, 0), store(next1, *second, 1), store(next2, *second, 2), store(next3, *second, 3);
    }
}

void match_tiles(const float* tiles, std::size_t begin, std::size_t end, Points centres, Matches& nearest,
                 Matches* second) {
    for (std::size_t first = begin * tile_points; first < end * tile_points; first += tile_points) {
        const float* tile = tiles + first * centres.dimensions;
        if (second) {
            match_tile<true>(tile, centres, first, nearest, second);
        } else {
            match_tile<false>(tile, centres, first, nearest, second);
        }
    }
}

}  // namespace lambent::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lambent {
namespace {

using HWY_NAMESPACE::tile_points;
constexpr std::size_t cache_line = 64;
// Differences of coordinates that make a task worth handing to another thread: some 50 microseconds' work.
constexpr std::size_t task_differences = 2'000'000;

std::size_t tiles_for(std::size_t points) { return (points + tile_points - 1) / tile_points; }

HWY_EXPORT(match_tiles);

}  // namespace

PointTiles::PointTiles(Points points)
    : count_(points.size()),
      dimensions_(points.dimensions),
      storage_(tiles_for(count_) * tile_points * dimensions_ + cache_line / sizeof(float)),
      start_(-reinterpret_cast<std::uintptr_t>(storage_.data()) % cache_line / sizeof(float)) {
    for (std::size_t index = 0; index < count_; ++index) {
        float* column = &storage_[start_ + index / tile_points * tile_points * dimensions_ + index % tile_points];
        for (int axis = 0; axis < dimensions_; ++axis) column[axis * tile_points] = points[index][axis];
    }
}

void PointTiles::match(Points centres, Matches& nearest, Matches* second) const {
    const auto resize = [&](std::size_t size) {
        for (Matches* matches : {&nearest, second}) {
            if (!matches) continue;
            matches->labels.resize(size);
            matches->squared_distances.resize(size);
        }
    };
    const auto run = [&](const tbb::blocked_range<std::size_t>& tiles) {
        HWY_DYNAMIC_DISPATCH(match_tiles)(&storage_[start_], tiles.begin(), tiles.end(), centres, nearest, second);
    };
    const std::size_t tiles_a_task = 1 + task_differences / (1 + tile_points * centres.coordinates.size());
    const tbb::blocked_range<std::size_t> tiles(0, tiles_for(count_), 2 * tiles_a_task);
    resize(tiles.size() * tile_points);
    if (tiles.is_divisible()) {
        // Isolated, so that a caller's own parallel loop is not entered again while this one waits.
        tbb::this_task_arena::isolate([&] { tbb::parallel_for(tiles, run); });
    } else {
        run(tiles);
    }
    resize(count_);
}

}  // namespace lambent
#endif
