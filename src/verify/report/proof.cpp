#include "verify/report/proof.h"

#include <fmt/format.h>

#include <cmath>

#include "driver/verdict.h"

namespace lambent {

void add_memory_bar(Proof& proof, const std::string& label, const Report& report, const std::string& key,
                    double capacity) {
    if (!has_figure(report, key)) return;
    const double bytes = report.number(key);
    proof.bars.push_back(
        {label, bytes / capacity, fmt::format("{:.0f} of {:.0f} KiB", std::ceil(bytes / 1024), capacity / 1024)});
}

}  // namespace lambent
