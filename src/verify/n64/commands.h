// Reads lists of RDP commands, with no help from the code that writes them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace lambent::n64 {

struct CommandSurvey {
    std::vector<std::string> faults;  // broken rules of the hardware
    int triangles = 0;
    int texture_loads = 0;
    double loaded_bytes = 0;
    double rows = 0;              // of triangles, on the screen
    double pixels = 0;            // likewise, hidden ones included
    double two_cycle_pixels = 0;  // those of them drawn in two-cycle mode
    double filled_pixels = 0;
};

// The words up to the first full sync, and with it.
std::size_t list_length(std::span<const std::uint64_t> words);

CommandSurvey survey_commands(std::span<const std::uint64_t> commands);

}  // namespace lambent::n64
