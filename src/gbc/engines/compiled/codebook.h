#pragma once

#include <span>
#include <vector>

#include "gbc/engines/compiled/row_fit.h"

namespace lambent::gbc {

// Where a piece would like its entry to be, and what each squared unit of distance from there costs.
struct Wish {
    glm::vec4 place;
    float weight;
    int entry = 0;  // the one that it has now
};

// Entries on the lattice, seen in the search's units.
class Codebook {
public:
    Codebook() = default;
    // Up to `size` entries, by k-means. They make up for the console's z_gain.
    Codebook(std::span<const Wish> wishes, int size, float gain_along_z);

    bool empty() const { return places_.empty(); }
    const std::vector<LatticePoint>& points() const { return points_; }
    glm::vec4 operator[](int entry) const { return places_[entry]; }
    // It must not be empty.
    int nearest(glm::vec4 place) const;

    // Moves each entry to where its pieces want it. Entries that save less than `price` are merged, and those that
    // would save more as two are split. Every entry's number may change.
    void revise(std::span<const Wish> wishes, float price, int limit);

private:
    void assign(std::span<const glm::vec4> places);

    glm::vec4 to_search_units_ = response_weights;
    // In order of x, so that a search can stop early.
    std::vector<glm::vec4> places_;
    std::vector<LatticePoint> points_;
    // The places again, a few side by side, so that the compiler measures them at once.
    static constexpr int lanes = 4;
    std::vector<std::array<std::array<float, lanes>, 4>> blocks_;
};

}  // namespace lambent::gbc
