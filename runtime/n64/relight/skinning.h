// Moves an animated object's vertices, and the normals and positions of its palette entries.
#pragma once

#include <span>

#include "formats/skeleton.h"
#include "shading/lambent_shade.h"

namespace console {

// Fills in the bones, in the skeleton's working memory, from its keys. Below 0, the model is at rest.
void place_bones(const Skeleton& skeleton, float moment);

// One coordinate of a point that counts in `unit`, once the matrix has moved it.
inline std::int16_t moved_coordinate(const BoneMatrix& matrix, int axis, int x, int y, int z, int unit) {
    const std::int16_t* row = matrix.rows[axis];
    return static_cast<std::int16_t>((row[0] * x + row[1] * y + row[2] * z + row[3] * unit + matrix_unit / 2) >>
                                     matrix_unit_log2);
}

class Skinning {
public:
    // Works out every blend of the bones in the skeleton's working memory.
    explicit Skinning(const Skeleton& skeleton);

    // Writes only normals and positions, so `moved` must have started as a copy.
    void move_entries(std::span<const lambent_block> at_rest, lambent_block* moved) const;
    // `first` counts the vertices of all earlier batches.
    void move_vertices(std::span<const Vertex> at_rest, std::uint32_t first, Vertex* moved) const;

private:
    const Skeleton& skeleton_;
    BoneMatrix* blends_;
};

}  // namespace console
