#include "gbc/engines/shared/lattice.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numeric>

namespace lambent::gbc {
namespace {

constexpr float fine_step = coarse_step / fine_steps;
constexpr int bias_step = 3;

int sine_byte(int angle) {
    return static_cast<int>(std::lround(128 + 127 * std::sin((angle & 255) * radians_per_step)));
}

// From a component of the light, held as sine_byte does. Halving a sum rounds down, which the quarter makes up for.
int step_of(int component, int parts) {
    return static_cast<int>(std::lround((static_cast<float>(component) + 0.25F - 128) / static_cast<float>(4 * parts)));
}

// sin(zenith) * cos(azimuth) is the mean of two sines.
int level_component(int zenith, int azimuth) { return (sine_byte(zenith + azimuth) + sine_byte(zenith - azimuth)) / 2; }

int moves_between(const LatticePoint& from, const LatticePoint& to) {
    int moves = from.bias == to.bias ? 0 : 2;
    for (int i = 0; i < 6; ++i) moves += std::abs(from.steps[i] - to.steps[i]);
    return moves;
}

int rounded(float number) { return static_cast<int>(number + (number < 0 ? -0.5F : 0.5F)); }

// In fine steps. An error in length counts extra, since it decides whether the brightest shade is ever reached.
glm::ivec3 nearest_place(glm::vec3 vector) {
    constexpr float length_weight = 0.7F;
    const glm::vec3 below = glm::floor(vector / fine_step);
    glm::vec3 nearest = below;
    float least = 1;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec3 place = below + glm::vec3(corner & 1, corner >> 1 & 1, corner >> 2);
        const glm::vec3 error = place * fine_step - vector;
        const float along = glm::dot(error, vector);
        const float cost = glm::dot(error, error) - 0.5F * error.z * error.z + length_weight * along * along;
        if (cost < least) std::tie(least, nearest) = std::pair(cost, place);
    }
    return nearest;
}

// Each step is off by its own rounding, and by its share of the sines'.
float largest_swing(const LatticePoint& point) {
    constexpr float coarse_rounding = 0.7F, fine_rounding = 0.54F;
    float error = 0;
    for (int i = 0; i < 6; ++i)
        error += static_cast<float>(std::abs(point.steps[i])) * (i < 3 ? coarse_rounding : fine_rounding);
    return value_scale * glm::length(glm::vec3(point.response())) + static_cast<float>(std::abs(point.bias)) + error;
}

}  // namespace

LightSteps light_steps(LightAngles light) {
    const std::array components{level_component(light.zenith, light.azimuth),
                                level_component(light.zenith, light.azimuth - 64), sine_byte(light.zenith + 64)};
    LightSteps steps{};
    for (int axis = 0; axis < 3; ++axis) {
        steps[axis] = static_cast<std::int8_t>(step_of(components[axis], 1));
        steps[axis + 3] = static_cast<std::int8_t>(step_of(components[axis], fine_steps));
    }
    return steps;
}

float z_gain(int zenith, float cosine) {
    return static_cast<float>(light_steps({0, zenith})[2]) / (value_scale * coarse_step * cosine);
}

LatticePoint LatticePoint::near(glm::vec4 response) {
    const float reach = glm::length(glm::vec3(response)) + std::abs(response.w);
    constexpr float longest = 127 / value_scale;
    if (reach > longest) response *= longest / reach;
    // Until it fits a signed byte. Smaller steps lose less light, and take more rounds.
    constexpr float shrink = 0.98F;
    for (;; response *= shrink) {
        const glm::ivec3 place = nearest_place(glm::vec3(response));
        LatticePoint point;
        for (int axis = 0; axis < 3; ++axis) {
            const int coarse = rounded(static_cast<float>(place[axis]) / fine_steps);
            point.steps[axis] = static_cast<std::int8_t>(coarse);
            point.steps[axis + 3] = static_cast<std::int8_t>(place[axis] - coarse * fine_steps);
        }
        point.bias = static_cast<std::int8_t>(bias_step * rounded(response.w * value_scale / bias_step));
        if (largest_swing(point) <= 127) return point;
    }
}

glm::vec4 LatticePoint::response() const {
    const auto along = [&](int axis) {
        return fine_step * static_cast<float>(steps[axis] * fine_steps + steps[axis + 3]);
    };
    return {along(0), along(1), along(2), static_cast<float>(bias) / value_scale};
}

int LatticePoint::value(const LightSteps& light) const {
    return std::inner_product(steps.begin(), steps.end(), light.begin(), 128 + bias);
}

// Nearest neighbour, among the next few points in an order that keeps coarse cells together.
std::vector<int> short_tour(std::span<const LatticePoint> points) {
    constexpr std::size_t window = 96;
    std::vector<int> tour(points.size());
    std::iota(tour.begin(), tour.end(), 0);
    std::ranges::stable_sort(tour, {}, [&](int i) { return points[i].steps; });
    for (std::size_t i = 1; i < tour.size(); ++i) {
        const auto next = tour.begin() + static_cast<std::ptrdiff_t>(i);
        const auto end = tour.begin() + static_cast<std::ptrdiff_t>(std::min(i + window, tour.size()));
        auto nearest = next;
        int fewest = 1000;
        for (auto other = next; other != end && fewest > 1; ++other) {
            const int moves = moves_between(points[tour[i - 1]], points[*other]);
            if (moves < fewest) std::tie(fewest, nearest) = std::pair(moves, other);
        }
        std::rotate(next, nearest, nearest + 1);
    }
    return tour;
}

LatticeWalker::LatticeWalker(Program& program) {
    Bytes pages;
    for (int i = 0; i < 256; ++i) pages.push_back(sine_byte(i));
    for (const int parts : {1, fine_steps}) {
        for (int i = 0; i < 256; ++i) pages.push_back(step_of(i, parts) & 255);
    }
    const Label sines = program.add_data("lambent_sines", Region::rom0, pages, 256);

    find_steps_ = define_routine(program, "lambent_find_steps", [&](Code& code) {
        const auto find_level_component = [&](auto result) {
            code.ld(A, B);
            code.add(C);
            code.ld(L, A);
            code.ld(result, at_HL);
            code.ld(A, B);
            code.sub(C);
            code.ld(L, A);
            code.ld(A, at_HL);
            code.add(result);
            code.rra();
            code.ld(result, A);
        };
        code.ld(H, sm83::high(sines));
        find_level_component(D);
        code.ld(A, C);
        code.sub(64);
        code.ld(C, A);
        find_level_component(E);
        code.ld(A, B);
        code.add(64);
        code.ld(L, A);
        code.ld(A, at_HL);
        // The three components are in D, E and A. Their steps go to B and D, C and E, and H and L.
        code.inc(H);
        code.ld(L, D);
        code.ld(B, at_HL);
        code.inc(H);
        code.ld(D, at_HL);
        code.ld(L, E);
        code.ld(E, at_HL);
        code.dec(H);
        code.ld(C, at_HL);
        code.ld(L, A);
        code.ld(A, at_HL);
        code.inc(H);
        code.ld(L, at_HL);
        code.ld(H, A);
    });
}

void LatticeWalker::write_half_vector(Code& code, const Host& host) const {
    host.load_light(code);
    code.srl(B);
    code.call(find_steps_);
}

void LatticeWalker::write_move(Code& code, const LatticePoint* from, const LatticePoint& to) {
    const LatticePoint origin{.bias = to.bias};
    if (!from || moves_between(origin, to) + 2 < moves_between(*from, to)) {
        code.ld(A, 128 + to.bias);
        from = &origin;
    }
    if (to.bias != from->bias) code.add((to.bias - from->bias) & 255);
    const auto move = [&](int index, auto step) {
        const int count = to.steps[index] - from->steps[index];
        for (int i = 0; i < std::abs(count); ++i) count > 0 ? code.add(step) : code.sub(step);
    };
    move(0, B);
    move(1, C);
    move(2, H);
    move(3, D);
    move(4, E);
    move(5, L);
}

}  // namespace lambent::gbc
