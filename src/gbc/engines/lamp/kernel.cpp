// The loop that draws cells, where most of the engine's time goes. There is a copy for each VRAM bank.
// HL is a slot's angle, and DE what is wanted there. B and C take the wanted level and angle.
#include "gbc/engines/lamp/kernel.h"

#include <bit>

#include "gbc/engines/lamp/tile_records.h"

namespace lambent::gbc::lamp {
namespace {

constexpr int flip_bits = mirror_x | mirror_y;

class CellLoop {
public:
    CellLoop(Code& code, const Workspace& work, int vram_bank, Label done)
        : code_(code), work_(work), vram_bank_(vram_bank), done_(done) {}

    // `enter` selects its VRAM bank. It goes to `other` when its slots run out.
    void write(Label enter, Label other) {
        Program& program = code_.program();
        const Label next = program.label(), no_rings = program.label(), rings_changed = program.label(),
                    level_changed = program.label();
        const Label whole_changed = program.label(), upload = program.label(), wrap = program.label(),
                    sheet = program.label(), stop = program.label();
        code_.place(enter);
        store_high(code_, reg::VBK, vram_bank_);
        code_.ld(H, first_plane());
        code_.jr(next);
        code_.place(stop);
        code_.jp(done_);

        // Only the direction and the side of the ring matter to it.
        code_.place(no_rings);
        code_.and_((0xE0 | plane::end_of_row | plane::stale) >> 1);
        code_.jp(if_not_zero, whole_changed);
        code_.inc(H);
        code_.ld(A, B);
        code_.xor_(at_HL);
        code_.dec(H);
        code_.and_(0xF0);
        code_.jp(if_not_zero, whole_changed);
        code_.inc(L);
        code_.jr(if_zero, wrap);

        code_.place(next);
        code_.ld(A, at_DE);
        code_.inc(E);
        code_.ld(B, A);
        code_.ld(A, at_DE);
        code_.inc(E);
        code_.ld(C, A);
        code_.xor_(at_HL);
        static_assert(plane::has_no_rings == 1);
        code_.srl(A);
        code_.jr(if_carry, no_rings);
        code_.jr(if_not_zero, rings_changed);
        code_.inc(H);
        code_.ld(A, B);
        code_.cp(at_HL);
        code_.jr(if_not_zero, level_changed);
        code_.dec(H);
        code_.inc(L);
        code_.jr(if_not_zero, next);
        code_.place(wrap);
        write_wrap(other);

        code_.place(rings_changed);
        code_.bit(std::countr_zero(unsigned{plane::end_of_row}), C);
        code_.jr(if_not_zero, stop);
        code_.ld(at_HL, C);
        code_.inc(H);
        code_.place(level_changed);
        write_open_record();
        write_find_ring_entry(sheet, upload);
        write_compose();
        code_.jr(upload);

        code_.place(whole_changed);
        code_.bit(std::countr_zero(unsigned{plane::end_of_row}), C);
        code_.jp(if_not_zero, done_);
        code_.inc(C);
        code_.ld(at_HL, C);
        code_.inc(H);
        write_open_record();
        write_find_whole();
        code_.jr(upload);

        code_.place(sheet);
        write_find_in_sheet();
        code_.place(upload);
        write_upload();
        code_.inc(L);
        code_.jp(if_not_zero, next);
        code_.jp(wrap);
    }

private:
    Value first_plane() const { return sm83::high(work_.planes + 256 * plane::count * vram_bank_); }

    void write_wrap(Label other) {
        if (vram_bank_ == 1) {
            code_.ld(L, first_slot);
            work_.map_column_offset.load(code_);
            code_.sub(first_slot);
            work_.map_column_offset.store(code_);
        }
        code_.jp(other);
    }

    // With HL on the slot's level. Maps the tile's bank, and pushes the slot's number over the low byte of DE. Leaves
    // the record's page in H, the angle as the tile sees it in C, and the flips as attributes in E.
    void write_open_record() {
        code_.ld(at_HL, B);
        code_.inc(H);
        code_.ld(A, at_HL);
        work_.write_map_bank(code_);
        code_.inc(H);
        code_.ld(D, L);
        code_.push(DE);
        code_.ld(H, at_HL);
        code_.ld(A, H);
        code_.and_(flip_bits);
        code_.ld(E, A);
        code_.xor_(C);
        code_.ld(C, A);
        code_.ld(A, H);
        code_.xor_(E);
        code_.or_(0x40);
        code_.ld(H, A);
        code_.rrc(E);
    }

    // Takes the bits of `kept` from A and the rest from B, into L, without those of `cleared`.
    void write_entry_place(int kept, int cleared) {
        code_.xor_(B);
        code_.and_(kept);
        code_.xor_(B);
        code_.and_(~cleared & 0xFF);
        code_.ld(L, A);
    }

    // These leave the attributes in E and the pixels' address in HL, with interrupts off.
    void write_find_whole() {
        code_.ld(A, C);
        code_.swap(A);
        write_entry_place(0x0F, 0x01);
        code_.ld(A, at_HL_up);
        code_.ld(H, at_HL);
        code_.ld(L, A);
        code_.and_(7);
        code_.or_(E);
        code_.ld(E, A);
        code_.di();
    }

    void write_find_in_sheet() {
        code_.ld(A, C);
        for (int i = 0; i < 3; ++i) code_.rra();
        code_.and_(3);
        code_.add(at_HL);
        code_.ld(H, A);
        code_.ld(L, B);
        code_.swap(L);
        code_.di();
    }

    // Goes on only for a pair, with its address in HL and the first page of the masks in D.
    void write_find_ring_entry(Label sheet, Label upload) {
        code_.ld(A, C);
        for (int i = 0; i < 3; ++i) code_.rra();
        write_entry_place(0x1F, 0x03);
        code_.ld(A, at_HL_up);
        code_.xor_(E);
        code_.ld(E, A);
        code_.ld(A, at_HL_up);
        code_.ld(D, A);
        static_assert(variant_kind::sheet == 0xFF && variant_kind::single == 0);
        code_.inc(A);
        code_.jp(if_zero, sheet);
        code_.ld(A, at_HL_up);
        code_.ld(L, at_HL);
        code_.ld(H, A);
        code_.inc(D);
        code_.dec(D);
        code_.skip(if_not_zero, Runs::rarely, [&] {
            code_.di();
            code_.jp(upload);
        });
    }

    // The tile is pushed, and is safe below the stack once interrupts are off.
    void write_compose() {
        code_.ld(A, E);
        work_.scratch.store(code_);
        code_.ld(A, B);
        code_.and_(0x0F);
        code_.add(D);
        code_.ld(B, A);
        for (int row = 0; row < 8; ++row) {
            code_.ld(A, at_BC);
            code_.ld(D, A);
            code_.and_(at_HL);
            code_.inc(L);
            code_.xor_(at_HL);
            code_.inc(L);
            code_.ld(E, A);
            code_.ld(A, at_HL_up);
            code_.and_(D);
            code_.xor_(at_HL);
            code_.ld(D, A);
            code_.push(DE);
            if (row == 7) break;
            code_.inc(L);
            code_.inc(C);
        }
        work_.scratch.load(code_);
        code_.ld(E, A);
        code_.ld(HL, sp_plus(0));
        code_.di();
        code_.add(SP, block_size);
    }

    // The pixels and the attributes go in one HBlank. DMA ignores the low four bits of its addresses.
    void write_upload() {
        code_.ld(A, H);
        code_.ldh(at_high(reg::HDMA1), A);
        code_.ld(A, L);
        code_.ldh(at_high(reg::HDMA2), A);
        code_.ld(B, E);
        if (vram_bank_ == 1) code_.set(std::countr_zero(unsigned{attribute_bank}), B);
        code_.pop(HL);
        code_.ld(A, H);
        code_.swap(A);
        code_.ldh(at_high(reg::HDMA4), A);
        if (!work_.access.low_tiles) code_.add(8);
        code_.and_(0x0F);
        if (!work_.access.low_tiles) code_.add(8);
        code_.ldh(at_high(reg::HDMA3), A);
        work_.map_column_offset.load(code_);
        code_.add(H);
        code_.and_(map_columns - 1);
        code_.ld(E, A);
        work_.map_row_low.load(code_);
        code_.or_(E);
        code_.ld(E, A);
        work_.map_high.load(code_);
        code_.ld(D, A);
        write_wait_for_vram(code_);
        code_.ldh(at_high(reg::HDMA5), A);
        if (vram_bank_ == 0) {
            code_.inc(A);
            code_.ldh(at_high(reg::VBK), A);
        }
        code_.ld(A, B);
        code_.ld(at_DE, A);
        if (vram_bank_ == 0) store_high(code_, reg::VBK, 0);
        code_.ei();
        code_.ld(E, L);
        code_.ld(L, H);
        code_.ld(H, first_plane());
        code_.ld(D, sm83::high(work_.wanted));
    }

    Code& code_;
    const Workspace& work_;
    int vram_bank_;
    Label done_;
};

void write_in_bank(Code& code, const Workspace& work, const auto& body) {
    code.ld(C, A);
    code.ldh(A, at_high(work.access.current_bank));
    code.push(AF);
    code.ld(A, C);
    code.or_(A);
    code.skip(if_zero, Runs::usually, [&] { work.write_map_bank(code); });
    body();
    code.pop(AF);
    work.write_map_bank(code);
}

Routine write_draw_cells(Code& code, const Workspace& work) {
    Program& program = code.program();
    const Label saved_sp = work.reserve("draw_sp", 2), done = program.label();
    const std::array<Label, 2> loops{program.label(), program.label()};
    const Label start = code.here("lambent_draw_cells");
    code.ldh(A, at_high(work.access.current_bank));
    code.push(AF);
    code.ld(at(saved_sp), SP);
    // After one more push the stack is aligned, as DMA needs.
    code.ld(B, H);
    code.ld(C, L);
    code.ld(HL, sp_plus(-2));
    code.ld(A, L);
    code.and_(0xF0);
    code.add(2);
    code.ld(L, A);
    code.ld(SP, HL);
    code.ld(L, C);
    code.ld(A, B);
    code.cp(sm83::high(work.planes));
    code.jp(if_not_zero, loops[1]);
    for (const int bank : {0, 1}) CellLoop(code, work, bank, done).write(loops[bank], loops[1 - bank]);
    code.place(done);
    restore_sp(code, saved_sp);
    code.pop(AF);
    work.write_map_bank(code);
    code.ret();
    return {start};
}

}  // namespace

void write_kernel(Workspace& work) {
    Code code(work.program, Region::rom0, work.host.banks().table_alignment());
    work.kernel = code.here("lambent_kernel");
    const Label jump = code.here();
    code.jp(HL);
    work.call_far = append_routine(code, "call_far", [&] { write_in_bank(code, work, [&] { code.call({jump}); }); });
    work.copy_far = append_routine(code, "copy_far", [&] {
        write_in_bank(code, work, [&] {
            code.loop(1, if_not_zero, [&] {
                for (int i = 0; i < 2; ++i) {
                    code.ld(A, at_HL_up);
                    code.ld(at_DE, A);
                    code.inc(DE);
                }
                code.dec(B);
            });
        });
    });
    work.draw_cells = write_draw_cells(code, work);
    work.kernel_size = code.size();
}

}  // namespace lambent::gbc::lamp
