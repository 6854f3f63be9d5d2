#pragma once

#include <map>

#include "n64/asset.h"

namespace lambent::n64 {

// Puts an animated object's motion and weights in the console's formats.
class SkeletonBuilder {
public:
    // Throws an Error if a bone's matrix does not fit the console's numbers.
    SkeletonBuilder(const Motion& motion, const Object& object);

    // The page's batches, each with bounds that hold all through the animation. Call it for each page in turn.
    std::vector<BatchTables> make_batches_of(const Page& page);
    SkeletonTables finish();

private:
    // `steps` is how finely its weights are kept.
    std::uint16_t blend_number(const Influence& influence, int steps);

    const Motion& motion_;
    SkeletonTables tables_;
    std::map<std::uint64_t, std::uint16_t> numbers_;
};

}  // namespace lambent::n64
