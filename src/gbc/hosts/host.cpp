#include "gbc/hosts/host.h"

namespace lambent::gbc {

void Host::load_light(Code& code) const {
    code.ld(HL, azimuth);
    code.ld(A, at_HL_up);
    code.ld(B, at_HL);
    code.ld(C, A);
}

int Host::high_ram_left() const { return allowed.high_ram - static_cast<int>(program->size_of(Region::hram)); }

Variable Host::reserve_quick(std::string name, int size) const {
    const bool high = size <= high_ram_left();
    return {program->reserve(std::move(name), high ? Region::hram : Region::wram, size), high};
}

void write_copy(Code& code) {
    code.loop(1, if_not_zero, [&] {
        code.ld(A, at_HL_up);
        code.ld(at_DE, A);
        code.inc(DE);
        code.dec(BC);
        code.ld(A, B);
        code.or_(C);
    });
}

}  // namespace lambent::gbc
