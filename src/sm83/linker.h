#pragma once

#include <span>
#include <string>
#include <vector>

#include "sm83/program.h"

namespace lambent::sm83 {

struct Place {
    int bank = 0;
    int address = -1;
};

struct Linked {
    Bytes rom;                  // a whole number of banks, at least two
    std::vector<Place> places;  // by Label::id

    Place operator[](Label label) const { return places[label.id]; }
};

// Gives every section a bank and an address, and encodes the ROM, however many banks it takes. A section that fits no
// region, a label with no place or a value out of range is a fault in the generator, and throws std::logic_error.
Linked link(const Program& program);

// A section's bytes, if it is at this address and the labels are in these places.
Bytes encode(const Program& program, const Section& section, int address, std::span<const Place> places);

// The named labels as `bank:address name` lines, which Game Boy debuggers read.
std::string symbol_file(const Program& program, const Linked& linked);

}  // namespace lambent::sm83
