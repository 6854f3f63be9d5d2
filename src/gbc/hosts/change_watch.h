#pragma once

#include "gbc/assembly.h"

namespace lambent::gbc {

// Runs some code only if a few bytes differ from what they were the last time. The first time, it always runs.
class ChangeWatch {
public:
    ChangeWatch(Program& program, int bytes)
        : last_(program.reserve("lambent_loaded", Region::wram, bytes + 1)), bytes_(bytes) {}

    void write_start(Code& code) const { store(code, last_ + bytes_, 1); }
    // For one byte, in B, or for two, in B and C. Both keep their values.
    void write_if_changed(Code& code, const Routine& routine) const {
        code.ld(HL, last_);
        code.ld(A, at_HL_up);
        code.xor_(B);
        if (bytes_ == 2) {
            code.ld(D, A);
            code.ld(A, at_HL_up);
            code.xor_(C);
            code.or_(D);
        }
        code.or_(at_HL);
        code.skip(if_zero, Runs::usually, [&] {
            code.xor_(A);
            code.ld(at_HL_down, A);
            if (bytes_ == 2) {
                code.ld(at_HL, C);
                code.dec(HL);
            }
            code.ld(at_HL, B);
            code.call(routine);
        });
    }

private:
    Label last_;
    int bytes_;
};

}  // namespace lambent::gbc
