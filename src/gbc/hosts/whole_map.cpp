#include "gbc/hosts/whole_map.h"

#include <fmt/format.h>

#include <algorithm>

namespace lambent::gbc {

void MapOffer::report_speed(Report& report) const {
    const double share = static_cast<double>(walk_cycles) / frame_cycles,
                 rate = refresh_rate / 2 / std::max(share, 1.0);
    report.say("cycles", fmt::format("about {} a frame, {:.0f}%, for one walking lamp at {:.1f} Hz; modelled",
                                     (walk_cycles + 500) / 1000 * 1000, 100 * share, rate));
    report.record("mean_cycles", walk_cycles);
    report.record("frame_share", share);
    report.record("pictures_per_second", rate);
}

}  // namespace lambent::gbc
