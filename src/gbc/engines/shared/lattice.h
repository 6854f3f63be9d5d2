#pragma once

#include <array>
#include <cstdint>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "gbc/angles.h"
#include "gbc/hosts/host.h"

// N.L without multiplying. Normals lie on a lattice with a coarse and a fine step along each axis. Once the console
// knows what each of the six steps adds to N.L, it gets from one normal's N.L to the next one's by a few additions.
namespace lambent::gbc {

// A value is a byte that holds 128 + value_scale * N.L.
constexpr float coarse_step = 0.3F;
constexpr int fine_steps = 5;  // to a coarse one
constexpr float value_scale = 127.F / 4 / coarse_step;

constexpr float cosine_of_value(float value) { return (value - 128) / value_scale; }

// What the coarse steps along x, y and z add to a value, and then the fine ones.
using LightSteps = std::array<std::int8_t, 6>;
LightSteps light_steps(LightAngles light);
// A step is a whole number, so the console weighs z this many times as much as a light with this cosine would.
float z_gain(int zenith, float cosine);

struct LatticePoint {
    std::array<std::int8_t, 6> steps{};
    std::int8_t bias = 0;

    // A near point whose value fits a byte under every light. The response's w is added to N.L.
    static LatticePoint near(glm::vec4 response);
    glm::vec4 response() const;
    int value(const LightSteps& light) const;
    bool operator==(const LatticePoint&) const = default;
};

// An order in which to visit points with few additions.
std::vector<int> short_tour(std::span<const LatticePoint> points);

// The console's side.
class LatticeWalker {
public:
    explicit LatticeWalker(Program& program);

    // Takes the light's zenith in B and its azimuth in C. Leaves its steps in B, C, D, E, H and L.
    const Routine& find_steps() const { return find_steps_; }

    // Leaves the half vector's coarse steps along x and y in B and C.
    void write_half_vector(Code& code, const Host& host) const;

    // With the steps in those registers, makes A the value of `to`. A must hold the value of `from`, if there is one.
    static void write_move(Code& code, const LatticePoint* from, const LatticePoint& to);

private:
    Routine find_steps_;
};

}  // namespace lambent::gbc
