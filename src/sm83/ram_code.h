#pragma once

#include "sm83/program.h"

namespace lambent::sm83 {

// Code that runs in work RAM, once it has been copied there.
struct RamCode {
    const Section* place;  // has the code's labels
    const Section* image;
    Label place_start, image_start;
};

// Adds the two sections for this one, which must not be aligned, and must hold the target of each of its `jr`.
RamCode run_from_ram(Program& program, const Section& code, Region image_region);

}  // namespace lambent::sm83
