#include "gbc/engines/compiled/row_code.h"

namespace lambent::gbc {
namespace {

// What puts a plane's fixed pixels over its lit ones.
struct PlaneMask {
    int keep, set;

    PlaneMask(const ShadeRow& row, int plane) : set(row.fixed >> 8 * plane & 255) { keep = row.lit | set; }
    int operations() const { return (keep != 255) + (set != 0); }
    void write(Code& code) const {
        if (keep != 255) code.and_(keep);
        if (set != 0) code.or_(set);
    }
};

// The low plane is built in E and the high one in D.
void with_plane_register(int plane, auto write) { plane == 0 ? write(E) : write(D); }

void finish_plane(Code& code, const ShadeRow& row, int plane) {
    PlaneMask(row, plane).write(code);
    with_plane_register(plane, [&](auto target) { code.ld(target, A); });
}

}  // namespace

void RowWriter::write(Code& code, const ShadeRow& row, const RowCoding& coding) {
    if (!last_row_ || !may_repeat(*last_row_, row) || coding != *last_coding_) {
        if (!row.lit) {
            code.ld(DE, row.fixed);
        } else if (coding.form == RowCoding::Form::spans) {
            write_spans(code, row, coding);
        } else {
            write_runs(code, row, coding);
        }
    }
    code.push(DE);
    last_row_ = &row;
    last_coding_ = &coding;
}

void RowWriter::select_span(Code& code, const Piece& piece, int phase) {
    if (piece.slope == registers_.slope) {
        for (int i = registers_.phase; i < phase; ++i) code.inc(H);
        for (int i = registers_.phase; i > phase; --i) code.dec(H);
    } else if (piece.slope == Piece::flat) {
        code.ld(H, sm83::high(kernel_->spans + 256 * (kernel_->flat_page + phase)));
    } else if (!slots_->holds_page(piece.slope)) {
        slots_->write_load(code, slopes, piece.slope);
        code.ld(L, A);
        code.ld(H, sm83::high(kernel_->page_of_slope));
        code.ld(H, at_HL);
        for (int i = 0; i < phase; ++i) code.inc(H);
        registers_.centre = RowRegisters::unknown;
    } else {
        slots_->write_load(code, slopes, piece.slope);
        if (phase == 1) code.inc(A);
        if (phase > 1) code.add(phase);
        code.ld(H, A);
    }
    if (piece.entry != registers_.centre) {
        if (!std::exchange(has_even_mask_, true)) code.ld(B, 0xFE);
        slots_->write_load(code, centres, piece.entry);
        code.and_(B);
        code.ld(L, A);
        on_high_plane_ = false;
    }
    registers_ = {piece.entry, piece.slope, static_cast<std::uint8_t>(phase)};
    run_phase_ = -1;
}

void RowWriter::write_spans(Code& code, const ShadeRow& row, const RowCoding& coding) {
    for (int i = 0; i < coding.count; ++i) {
        const Piece& piece = coding.pieces[i];
        const bool last = i == coding.count - 1;
        const auto read_plane = [&](int plane) {
            with_plane_register(plane, [&](auto target) {
                if (i == 0 && !(last && PlaneMask(row, plane).operations() > 0)) return code.ld(target, at_HL);
                code.ld(A, at_HL);
                if (i > 0) {
                    code.xor_(target);
                    code.and_(piece.mask);
                    code.xor_(target);
                }
                last ? finish_plane(code, row, plane) : code.ld(target, A);
            });
        };
        select_span(code, piece, row.phase);
        read_plane(on_high_plane_);
        on_high_plane_ ? code.dec(L) : code.inc(L);
        on_high_plane_ = !on_high_plane_;
        read_plane(on_high_plane_);
    }
}

// Gathers both planes of four pixels in A. Returns false if none of them is lit.
bool RowWriter::write_half(Code& code, const RowCoding& coding, int shift, int phase) {
    bool any = false;
    for (const Piece& piece : coding.used()) {
        const int mask = (piece.mask >> shift & 15) * 0x11;
        if (mask == 0) continue;
        const int slot = slots_->slot(run_entries, piece.entry);
        std::exchange(run_phase_, phase) == phase ? code.ld(L, slot) : code.ld(HL, kernel_->runs + 256 * phase + slot);
        if (std::exchange(any, true)) {
            code.xor_(at_HL);
            code.and_(mask ^ 255);
            code.xor_(at_HL);
        } else {
            code.ld(A, at_HL);
        }
    }
    return any;
}

void RowWriter::write_runs(Code& code, const ShadeRow& row, const RowCoding& coding) {
    registers_ = {};
    const bool left = write_half(code, coding, 4, row.phase);
    if (left) code.ld(D, A);
    const bool right = write_half(code, coding, 0, row.phase);
    if (left && right) {
        // D holds the left planes as high, low. Swapped, A holds the right ones as low, high.
        // So their lower halves are exchanged.
        code.swap(A);
        code.ld(E, A);
        code.xor_(D);
        code.and_(0x0F);
        code.ld(C, A);
        code.xor_(E);
        code.swap(A);
        finish_plane(code, row, 0);
        code.ld(A, C);
        code.xor_(D);
    } else {
        if (right) code.ld(D, A);
        if (left) code.swap(A);
        finish_plane(code, row, 0);
        code.ld(A, D);
        if (right) code.swap(A);
    }
    finish_plane(code, row, 1);
}

int row_cycles::masks(const ShadeRow& row, bool one_span) {
    int cycles = 0;
    for (const int plane : {0, 1}) {
        const int operations = PlaneMask(row, plane).operations();
        cycles += 8 * operations + (one_span && operations > 0 ? 4 : 0);
    }
    return cycles;
}

int row_cycles::runs_overhead(const ShadeRow& row) {
    const bool both_halves = (row.lit & 0xF0) && (row.lit & 0x0F);
    return (both_halves ? 60 : 28) + masks(row, false);
}

}  // namespace lambent::gbc
