#pragma once

#include <functional>
#include <string_view>

namespace lambent {

// Hears how far a stage of long work has come, from 0 to 1. Any thread may call it.
using Progress = std::function<void(std::string_view stage, double done)>;

inline void ignore_progress(std::string_view /*stage*/, double /*done*/) {}

}  // namespace lambent
