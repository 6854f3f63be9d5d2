#include "verify/report/proof.h"

#include <fmt/format.h>

#include <cmath>

namespace lambent {

Proof::Bar memory_bar(const std::string& label, double bytes, double capacity) {
    return {label, bytes / capacity, fmt::format("{:.0f} of {:.0f} KiB", std::ceil(bytes / 1024), capacity / 1024)};
}

}  // namespace lambent
