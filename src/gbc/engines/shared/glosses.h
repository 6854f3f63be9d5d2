#pragma once

#include <array>
#include <vector>

#include "gbc/angles.h"

namespace lambent::gbc {

struct Gloss {
    float strength = 0;
    float tightness = 0;
};

// A subject's kinds of highlight. The console has tables for each, so there are only a few.
class Glosses {
public:
    static constexpr int most = 3;
    static constexpr int none = -1;

    Glosses(const Subject& subject, const Lighting& lighting);

    const std::vector<Gloss>& kinds() const { return kinds_; }
    int of_material(int material) const { return by_material_[material]; }

private:
    std::vector<Gloss> kinds_;
    std::vector<int> by_material_;
};

// Only a light behind the object puts a highlight on steeper normals, and leaving it out halves their cycles.
constexpr float least_shining_z = 0.55F;
inline bool may_shine(glm::vec3 normal) { return normal.z > least_shining_z; }

// Near its peak, a Blinn-Phong highlight is a Gaussian of the normal's distance from the half vector, so its logarithm
// is a sum over x and y. The console measures both in the lattice's coarse steps of the light.
using GlossPlace = std::array<int, 2>;
GlossPlace gloss_place(glm::vec3 normal);
GlossPlace half_vector_place(LightAngles light);
// What one axis leaves of a highlight, for a difference of places held in a byte.
float gloss_falloff(const Gloss& gloss, int difference);

}  // namespace lambent::gbc
