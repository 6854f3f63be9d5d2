#pragma once

#include <functional>

#include "gbc/engines/compiled/coding.h"
#include "gbc/engines/shared/shades/shaded_views.h"

namespace lambent::gbc {

struct CodedView {
    ViewCoding coding;
    int cycles = 0;
    // More cycles would buy next to nothing.
    bool saturated = false;
};

// The coding with the least loss whose cycles fit the budget or, if there is none, the quickest that was found.
CodedView code_view(const std::vector<ShadeRow>& rows, const Ramp& ramp, int budget,
                    const std::function<int(const ViewCoding&)>& cycles_of);

}  // namespace lambent::gbc
