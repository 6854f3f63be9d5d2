#pragma once

#include <bitset>
#include <optional>
#include <unordered_map>

#include "bake/render_view.h"

namespace lambent {

// Where rays to a light start, for a pixel.
struct ShadowPoint {
    glm::vec3 origin{0};
    glm::vec3 face_normal{0};

    // Nearer to its face than this, a ray shows the mesh's facets and not its shape.
    bool faces(glm::vec3 light) const { return glm::dot(face_normal, light) > 0.1F; }
};

// For each covered pixel of a view whose middle meets a triangle.
Grid<std::optional<ShadowPoint>> shadow_points(const RayScene& rays, const Camera& camera, const Surface& view);

// Fills in Texel::shadows. A patch of the surface is traced once for all views, so shadows hold still as it turns.
class SelfShadows {
public:
    // Call it when the meshes have moved.
    void forget() { *this = {}; }
    void trace(const RayScene& rays, const Camera& camera, Surface& view);

private:
    static constexpr int direction_count = 128;  // round the whole model
    struct Patch {
        ShadowPoint point;
        std::bitset<direction_count> traced, blocked;
    };

    void trace_patches(const RayScene& rays, const Camera& camera, std::span<const std::size_t> seen,
                       std::span<const int> wanted);

    std::unordered_map<std::uint64_t, std::size_t> numbers_;
    std::vector<Patch> patches_;
};

}  // namespace lambent
