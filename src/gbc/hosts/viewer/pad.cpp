#include "gbc/hosts/viewer/pad.h"

namespace lambent::gbc {

void write_read_pad(Code& code) {
    code.ld(C, reg::P1 & 255);
    for (const int half : {0x20, 0x10}) {
        code.ld(A, half);
        code.ldh(at_high_C, A);
        // The lines take a moment to settle. This is as long as commercial games wait: 6 and 17 microseconds.
        for (int i = 0; i < (half == 0x20 ? 6 : 18); ++i) code.ldh(A, at_high_C);
        code.or_(0xF0);
        if (half == 0x20) {
            code.swap(A);
        } else {
            code.and_(B);
            code.cpl();
        }
        code.ld(B, A);
    }
}

}  // namespace lambent::gbc
