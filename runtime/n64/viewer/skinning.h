// Moves an animated object's vertices, and the normals and positions of its palette entries.
#pragma once

#include <span>

#include "formats/skeleton.h"
#include "shading/lambent_shade.h"

namespace console {

class Skinning {
public:
    // Works out every blend of bones at that moment, in the skeleton's working memory.
    Skinning(const Skeleton& skeleton, float moment);

    // Writes only normals and positions, so `moved` must have started as a copy.
    void move_entries(std::span<const lambent_block> at_rest, lambent_block* moved) const;
    // `first` counts the vertices of all earlier batches.
    void move_vertices(std::span<const Vertex> at_rest, std::uint32_t first, Vertex* moved) const;

private:
    const Skeleton& skeleton_;
    BoneMatrix* blends_;
};

}  // namespace console
