// Simplifying eats a thin part piece by piece. This clears away what would be left of it, floating.
#pragma once

#include "n64/object/joined.h"

namespace lambent::n64 {

class Remnants {
public:
    // Takes the whole model, before any simplifying.
    explicit Remnants(Joined whole);

    // Drops slivers that have broken off a part or are the last of it, and small things that hung from a part that has
    // gone.
    std::vector<TaggedTriangle> cleared(std::span<const glm::vec3> points, std::vector<TaggedTriangle> triangles) const;

private:
    Joined whole_;
    std::vector<unsigned> parts_;         // for each triangle's origin, the connected part that it lies in
    std::vector<float> areas_, lengths_;  // of each part
};

}  // namespace lambent::n64
