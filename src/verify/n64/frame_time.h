#pragma once

#include "verify/n64/shots.h"

namespace lambent::n64 {

// Milliseconds on a console, modelled from what MAME counted. docs/n64-figures.md gives the assumptions.
struct FrameTime {
    double cpu = 0, rsp = 0, rdp = 0;
    double palettes = 0;  // the CPU's preparation and the RSP's work, one after the other
    double cpu_instructions = 0;

    // The three processors work side by side.
    double whole() const { return std::max({cpu, rsp, rdp}); }
    void keep_worst(const FrameTime& other);
};

FrameTime model_frame(const Shot& shot);

}  // namespace lambent::n64
