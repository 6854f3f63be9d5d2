#include "n64/scenery/vertex_fit.h"

#include <algorithm>
#include <map>

#include "base/pose.h"
#include "n64/palette.h"

namespace lambent::n64 {
namespace {

// The sun's steps, then red, green and blue, and a spare one that lets the compiler take four at a time.
constexpr int light_channels = console::sun_steps + 4;
using Channels = std::array<float, light_channels>;

// One vertex's row of the normal equations.
struct Equation {
    float own = 0;
    std::vector<std::pair<unsigned, float>> products;  // with other vertices
    Channels moments{};
    Channels lowest, highest{};  // of the samples that it touches

    Equation() { lowest.fill(INFINITY); }

    float& product_with(unsigned other) {
        const auto found = std::ranges::find(products, other, &std::pair<unsigned, float>::first);
        return (found != products.end() ? *found : products.emplace_back(other, 0.F)).second;
    }
};

Channels channels_of(const LightSample& sample) {
    static constexpr auto bits = [] {
        std::array<std::uint32_t, console::sun_steps> each{};
        for (int step = 0; step < console::sun_steps; ++step) each[step] = 1U << step;
        return each;
    }();
    const auto sunlit = static_cast<std::uint32_t>(sample.sunlit.to_ulong());
    Channels values{};
    for (int step = 0; step < console::sun_steps; ++step) values[step] = (sunlit & bits[step]) != 0 ? 1 : 0;
    for (int c = 0; c < 3; ++c) values[console::sun_steps + c] = sample.encoded[c];
    return values;
}

// A point just inside a polygon's corner, and just above it.
glm::vec3 probe_at(const Polygon& polygon, const PolygonCorner& corner) {
    const glm::vec3 inwards = polygon.blend(&PolygonCorner::position, glm::vec3(1.F / 3)) - corner.position;
    const float reach = std::min(0.5F * glm::length(inwards), 0.005F);
    return corner.position + reach * unit_or(inwards, {}) + (0.4F * reach + 1e-4F) * unit_or(polygon.area_vector(), {});
}

std::size_t share_corners(std::vector<SampledPolygon>& polygons, const Walls& walls) {
    constexpr float same_normal = 0.97F;
    struct Known {
        glm::vec3 normal, probe;
        unsigned light;
    };
    std::map<std::array<float, 3>, std::vector<Known>> at_points;
    unsigned count = 0;
    for (SampledPolygon& sampled : polygons) {
        for (PolygonCorner& corner : sampled.polygon.corners) {
            const glm::vec3 probe = probe_at(sampled.polygon, corner);
            auto& known = at_points[{corner.position.x, corner.position.y, corner.position.z}];
            auto match = std::ranges::find_if(known, [&](const Known& other) {
                return glm::dot(other.normal, corner.normal) > same_normal && !walls.lie_between(probe, other.probe);
            });
            if (match == known.end()) match = known.insert(known.end(), {corner.normal, probe, count++});
            corner.normal = match->normal;
            corner.light = match->light;
        }
    }
    return count;
}

void add_equations(const SampledPolygon& sampled, std::vector<Equation>& equations) {
    glm::mat3 products(0);
    float area = 0;
    std::array<Channels, 3> moments{};
    Equation range;
    for (const LightSample& sample : sampled.samples) {
        const Channels values = channels_of(sample);
        const float weight = sample.area + 1e-14F;
        const glm::vec3 shares = weight * sample.weights;
        area += weight;
        products += glm::outerProduct(shares, sample.weights);
        for (int c = 0; c < light_channels; ++c) {
            moments[0][c] += shares.x * values[c];
            moments[1][c] += shares.y * values[c];
            moments[2][c] += shares.z * values[c];
            range.lowest[c] = std::min(range.lowest[c], values[c]);
            range.highest[c] = std::max(range.highest[c], values[c]);
        }
    }
    // A slight cost on differences along edges stops the fit from ringing beside a sharp shadow.
    const float stiffness = 0.004F * area;
    for (int k = 0; k < 3; ++k) {
        const unsigned vertex = sampled.polygon.corners[k].light;
        Equation& equation = equations[vertex];
        for (int c = 0; c < light_channels; ++c) {
            equation.moments[c] += moments[k][c];
            equation.lowest[c] = std::min(equation.lowest[c], range.lowest[c]);
            equation.highest[c] = std::max(equation.highest[c], range.highest[c]);
        }
        for (int j = 0; j < 3; ++j) {
            const unsigned other = sampled.polygon.corners[j].light;
            (other == vertex ? equation.own : equation.product_with(other)) +=
                products[k][j] + (j == k ? 2 : -1) * stiffness;
        }
    }
}

}  // namespace

std::vector<BakedLight> fit_vertex_light(std::vector<SampledPolygon>& polygons, const Walls& walls) {
    std::vector<Equation> equations(share_corners(polygons, walls));
    for (const SampledPolygon& sampled : polygons) add_equations(sampled, equations);

    // Gauss-Seidel, which converges in a few rounds on such a system. No value may leave the range of its samples.
    std::vector<Channels> values(equations.size());
    for (int round = 0; round < 12; ++round) {
        for (unsigned vertex = 0; vertex < equations.size(); ++vertex) {
            const Equation& equation = equations[vertex];
            Channels rest = equation.moments;
            for (const auto& [other, product] : equation.products) {
                for (int c = 0; c < light_channels; ++c) rest[c] -= product * values[other][c];
            }
            const float by_own = 1 / equation.own;
            for (int c = 0; c < light_channels; ++c)
                rest[c] = std::min(std::max(rest[c] * by_own, equation.lowest[c]), equation.highest[c]);
            values[vertex] = rest;
        }
    }

    std::vector<BakedLight> lights(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        for (int c = 0; c < 3; ++c) lights[i].ambient[c] = std::pow(values[i][console::sun_steps + c], level_exponent);
        std::copy_n(values[i].begin(), console::sun_steps, lights[i].sunshine.begin());
    }
    return lights;
}

}  // namespace lambent::n64
