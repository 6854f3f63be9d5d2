#pragma once

#include <vector>

#include "light/lighting.h"
#include "n64/model.h"

namespace lambent::n64 {

// A palette has one finish, so each finish needs pages of its own. Materials share a few.
struct Finishes {
    std::vector<Finish> list;  // with nothing left to the look
    std::vector<int> of_material;
};

// Fills in what the finish leaves to the look.
Finish settled(Finish finish, const Lighting& lighting);

Finishes share_finishes(const Model& model, const Lighting& lighting, int most);

}  // namespace lambent::n64
