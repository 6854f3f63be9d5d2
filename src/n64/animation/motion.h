// Turns a file's animation, of nodes or of skins, into one list of bones that move the model from where it rests.
#pragma once

#include <span>

#include "n64/model.h"

namespace lambent::n64 {

// Fills in the model's meshes, with their influences, and its motion, in the scene's space. Throws an Error if the
// console cannot play the animations. Returns the moment of each key.
std::vector<Moment> add_animated_meshes(const Scene& scene, std::span<const Animation* const> animations, Model& model);

glm::mat4 blended(std::span<const glm::mat4> bones, const Influence& influence);

// A weighted mean of influences.
class InfluenceSum {
public:
    void add(const Influence& influence, float weight);
    // The four heaviest bones, heaviest first, with weights that sum to 1.
    Influence mean() const;

private:
    std::vector<std::pair<float, int>> bones_;  // weight and number
};

}  // namespace lambent::n64
