#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <memory>
#include <string>
#include <vector>

#include "base/grid.h"

namespace lambent {

// How a part answers light, beyond its albedo.
struct Finish {
    bool unlit = false;    // shows its albedo whatever the light
    float highlight = -1;  // strength, 0 to 1; negative leaves it to the look
    float tightness = -1;  // Blinn-Phong exponent; negative leaves it to the look
    float glow = 0;        // share of the albedo that shows with no light at all

    bool operator==(const Finish&) const = default;
};

struct Material {
    std::string name;
    Finish finish;
};

struct Texel {
    glm::vec3 normal{0, 0, 1};  // unit length
    glm::vec3 albedo{0.8F};     // linear; this grey where the input has no colour
    float occlusion = 1;        // share of the sky that the point sees
    float coverage = 0;
    std::uint16_t material = 0;
    std::uint32_t shadows = 0;  // the lights that the object itself keeps from the point: see light/shadows.h

    bool covered() const { return coverage >= 0.5F; }
};

// One view of an object, or one page of its texture.
using Surface = Grid<Texel>;

// Views that play in turn, such as a tag in an Aseprite sheet.
struct ViewAnimation {
    std::string name;
    std::vector<int> views;         // indices into Subject::views, in the order of play
    std::vector<int> milliseconds;  // how long each of those shows
};

struct TileMap;

// Everything that a Game Boy engine lights: views of equal size, with normals in the space in which the light moves.
// The light orbits that space's z axis. For camera-space views, x is right, y is up and z points at the viewer.
struct Subject {
    std::vector<Surface> views;
    std::vector<Material> materials;  // indexed by Texel::material
    bool has_albedo = false;          // false if the input had normals only

    // The views form `rows` equal runs. Left and Right move along a run; with A held they move between runs.
    int rows = 1;
    // If positive, each run is an animation that the viewer plays at this many views a second.
    float views_per_second = 0;
    // If its texels have shadows, their occlusion dims the ambient light alone.
    bool has_shadows = false;
    // Those that the input names or times. If the views are to play as one of them, it is the first.
    std::vector<ViewAnimation> animations;
    // If they are timed, how long each view shows. Then `views_per_second` is the mean rate.
    std::vector<int> view_milliseconds;
    // What the lamp engine lights, in place of views.
    std::shared_ptr<const TileMap> rooms;

    bool is_lit(const Texel& texel) const { return texel.covered() && !materials[texel.material].finish.unlit; }
};

}  // namespace lambent
