#include "cluster/kmeans.h"

#include <gmock/gmock.h>
#include <hwy/targets.h>
#include <rapidcheck.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <random>
#include <set>

namespace lambent {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

std::vector<float> random_numbers(std::size_t count, unsigned seed) {
    std::mt19937 random(seed);
    std::vector<float> numbers(count);
    for (float& number : numbers) number = static_cast<float>(random() % 100'000) / 100'000;
    return numbers;
}

bool same_clusters(const Clusters& one, const Clusters& other) {
    return one.centres == other.centres && one.labels == other.labels && one.error == other.error;
}

TEST(NearestCentres, AgreeWithAPlainSearch) {
    EXPECT_TRUE(rc::check([](unsigned seed) {
        const int dimensions = *rc::gen::inRange(1, 49);
        const auto coordinates = random_numbers(*rc::gen::inRange(0, 150) * dimensions, seed);
        const auto centre_coordinates = random_numbers(*rc::gen::inRange(2, 40) * dimensions, seed + 1);
        const Points points{coordinates, dimensions}, centres{centre_coordinates, dimensions};
        Matches nearest, second;
        PointTiles(points).match(centres, nearest, &second);
        RC_ASSERT(nearest.labels.size() == points.size());
        RC_ASSERT(nearest.labels == nearest_centres(points, centres).labels);
        for (std::size_t point = 0; point < points.size(); ++point) {
            std::vector<float> distances(centres.size());
            for (std::size_t label = 0; label < centres.size(); ++label) {
                distances[label] = squared_distance(points[point], centres[label], dimensions);
            }
            const float to_nearest = distances[nearest.labels[point]], to_second = distances[second.labels[point]];
            std::ranges::sort(distances);
            RC_ASSERT(nearest.labels[point] != second.labels[point]);
            RC_ASSERT(to_nearest <= distances[0] * 1.0001F && to_second <= distances[1] * 1.0001F);
            RC_ASSERT(std::abs(nearest.squared_distances[point] - to_nearest) <= to_nearest * 1e-4F);
        }
    }));
}

TEST(KMeans, FindsSeparateGroups) {
    const std::vector<float> points{0, 2, 10, 12, 100, 104};
    const Clusters clusters = kmeans({points, 1}, 3);
    EXPECT_THAT(clusters.centres, UnorderedElementsAre(1, 11, 102));
    EXPECT_DOUBLE_EQ(clusters.error, 12);
}

TEST(KMeans, WeightsPullCentresAndWeightlessPointsAreOnlyLabelled) {
    const std::vector<float> points{0, 4, 50, 1000}, weights{3, 1, 1, 0};
    const Clusters clusters = kmeans({points, 1}, 2, {.weights = weights});
    EXPECT_THAT(clusters.centres, UnorderedElementsAre(1, 50));
    EXPECT_EQ(clusters.labels[3], clusters.labels[2]);
    EXPECT_DOUBLE_EQ(clusters.error, 12);
}

TEST(KMeans, StartingCentresKeepTheirLabels) {
    const std::vector<float> points{0, 2, 10, 12, 100, 104}, start{90, -5, 14};
    EXPECT_THAT(kmeans({points, 1}, 3, {.start = start}).centres, ElementsAre(102, 1, 11));
    EXPECT_EQ(kmeans({points, 1}, 3, {.start = start, .iterations = 0}).centres, start);
}

TEST(KMeans, AStartingCentreThatNoPointWantsIsPutToUse) {
    const std::vector<float> points{0, 2, 10, 12, 100, 104}, start{100, 5, 9000};
    EXPECT_THAT(kmeans({points, 1}, 3, {.start = start}).centres, UnorderedElementsAre(1, 11, 102));
}

TEST(KMeans, NoPointsGiveCentresAtTheOrigin) {
    const Clusters clusters = kmeans({{}, 2}, 2);
    EXPECT_THAT(clusters.centres, ElementsAre(0, 0, 0, 0));
    EXPECT_TRUE(clusters.labels.empty());
}

TEST(KMeans, IsExactWhenThereAreCentresEnough) {
    EXPECT_TRUE(rc::check([](unsigned seed) {
        const int dimensions = *rc::gen::inRange(1, 13), distinct = *rc::gen::inRange(1, 60);
        const int k = distinct + *rc::gen::inRange(0, 5);
        const auto values = random_numbers(static_cast<std::size_t>(distinct) * dimensions, seed);
        std::mt19937 random(seed);
        std::vector<float> points;
        // Most values are rare, so that a sample misses some.
        for (int count = *rc::gen::inRange(1, 5000); count > 0; --count) {
            const float* value = &values[random() % (count % 50 == 1 ? distinct : 1) * dimensions];
            points.insert(points.end(), value, value + dimensions);
        }
        const auto weights = random_numbers(points.size() / dimensions, seed + 1);
        const Clusters clusters =
            kmeans({points, dimensions}, k, {.weights = weights, .relocations = *rc::gen::inRange(0, 3)});
        RC_ASSERT(clusters.centres.size() == static_cast<std::size_t>(k) * dimensions);
        RC_ASSERT(clusters.error < 1e-9);
    }));
}

TEST(KMeans, UsesEveryCentreAndReportsItsOwnError) {
    EXPECT_TRUE(rc::check([](unsigned seed) {
        const int dimensions = *rc::gen::inRange(2, 20), k = *rc::gen::inRange(1, 257);
        const auto coordinates = random_numbers((k + *rc::gen::inRange(0, 500)) * dimensions, seed);
        const Points points{coordinates, dimensions};
        const auto weights = random_numbers(points.size(), seed + 1);
        const Clusters clusters = kmeans(points, k, {.weights = weights, .relocations = *rc::gen::inRange(0, 3)});
        const Points centres{clusters.centres, dimensions};
        double error = 0;
        for (std::size_t point = 0; point < points.size(); ++point) {
            error += weights[point] * squared_distance(points[point], centres[clusters.labels[point]], dimensions);
        }
        RC_ASSERT(std::abs(clusters.error - error) <= 1e-4 * error);
        RC_ASSERT(clusters.labels == nearest_centres(points, centres).labels);
        RC_ASSERT(std::set(clusters.labels.begin(), clusters.labels.end()).size() == centres.size());
    }));
}

TEST(KMeans, ASmallDistantGroupSurvivesSampling) {
    auto points = random_numbers(50'000, 3);
    points[12'345] = points[12'346] = 200;
    EXPECT_THAT(kmeans({points, 1}, 4).centres, testing::Contains(200));
}

TEST(KMeans, RelocationLeavesALocalMinimum) {
    const std::vector<float> points{0, 0, 1, 1, 100, 100, 200, 200}, stuck{0, 1, 150};
    EXPECT_EQ(kmeans({points, 1}, 3, {.start = stuck}).centres, stuck);
    EXPECT_THAT(kmeans({points, 1}, 3, {.start = stuck, .relocations = 1}).centres,
                UnorderedElementsAre(0.5, 100, 200));
}

TEST(KMeans, GivesTheSameBitsForAnyThreadCountAndInsideAParallelLoop) {
    const auto points = random_numbers(20'000 * 7, 1);
    const auto run = [&] { return kmeans({points, 7}, 100, {.relocations = 2}); };
    const Clusters alone = tbb::task_arena(1).execute(run);
    const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 5);
    std::vector<Clusters> nested(3);
    tbb::task_arena(5).execute([&] { tbb::parallel_for(0, 3, [&](int job) { nested[job] = run(); }); });
    for (const Clusters& clusters : nested) EXPECT_TRUE(same_clusters(clusters, alone));
}

TEST(KMeans, GivesTheSameBitsForEveryVectorWidth) {
    const auto points = random_numbers(3'001 * 5, 2);
    const Clusters widest = kmeans({points, 5}, 37, {.relocations = 2});
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_TRUE(same_clusters(kmeans({points, 5}, 37, {.relocations = 2}), widest)) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace lambent
