// The loop that draws cells, where most of the engine's time goes. There is a copy for each VRAM bank.
// HL is a slot's angle, and DE what is wanted there. B and C take the wanted level and angle.
//
// A cell whose palette may change waits for HBlank, so that its pixels and attributes go together. The commonest change
// is a ring that moves within a cell, which keeps its attributes. That DMA is left to start by itself at the next
// HBlank, while the loop goes on. Until it has run, interrupts stay off and the banks stay as they are.
#include "gbc/engines/lamp/kernel.h"

#include <bit>

#include "gbc/hosts/tile_sharer.h"

namespace lambent::gbc::lamp {
namespace {

constexpr int flip_bits = mirror_x | mirror_y;
constexpr int direction_bits = 0xE0, ring_bits = 0xE0;

void write_wait_for_dma(Code& code) {
    code.loop(1, if_no_carry, [&] {
        code.ldh(A, at_high(reg::HDMA5));
        code.add(A);
    });
}

class CellLoop {
public:
    CellLoop(Code& code, const Workspace& work, int vram_bank, Label done, const Routine& show_shared)
        : code_(code),
          work_(work),
          vram_bank_(vram_bank),
          done_(done),
          next_(label()),
          wrap_(label()),
          upload_(label()),
          show_shared_(show_shared) {}

    // `enter` selects its VRAM bank. It goes to `other` when its slots run out.
    void write(Label enter, Label other) {
        const Label not_plain = label(), plain_changed = label(), plain_ring_changed = label();
        code_.place(enter);
        store_high(code_, reg::VBK, vram_bank_);
        code_.jr(next_);
        code_.place(wrap_);
        write_wrap(other);
        write_compare_others(not_plain);

        code_.place(next_);
        code_.ld(A, at_DE);
        code_.inc(E);
        code_.ld(B, A);
        code_.ld(A, at_DE);
        code_.inc(E);
        code_.ld(C, A);
        code_.xor_(at_HL);
        static_assert(plane::is_not_plain == 1);
        code_.srl(A);
        code_.jr(if_carry, not_plain);
        write_move_ring(plain_changed, plain_ring_changed);

        code_.place(plain_changed);
        write_stop_at_end();
        code_.ld(at_HL, C);
        code_.inc(H);
        code_.place(plain_ring_changed);
        write_stop_at_end();
        write_find_plain();
        code_.place(upload_);
        write_upload();
        write_next_cell();

        code_.place(whole_changed_);
        write_open_record(plane::is_not_plain | plane::has_no_rings);
        write_find_whole();
        code_.place(rings_changed_);
        write_open_record(plane::is_not_plain);
        write_find_pair();
    }

private:
    Label label() const { return code_.program().label(); }
    Value first_plane() const { return sm83::high(work_.planes + 256 * plane::count * vram_bank_); }

    void write_next_cell() {
        code_.inc(L);
        code_.jp(if_not_zero, next_);
        code_.jp(wrap_);
    }

    void write_stop_at_end() {
        code_.bit(std::countr_zero(unsigned{plane::stale}), C);
        code_.jp(if_not_zero, done_);
    }

    void write_wrap(Label other) {
        write_wait_for_dma(code_);
        if (vram_bank_ == 1) {
            code_.ld(L, first_slot);
            work_.map_column_offset.load(code_);
            code_.sub(first_slot);
            work_.map_column_offset.store(code_);
        }
        code_.ld(H, sm83::high(work_.planes + 256 * plane::count * (1 - vram_bank_)));
        code_.jp(other);
    }

    // A holds half of how the angles differ. Without rings, only the direction and the side of the ring matter.
    void write_compare_others(Label start) {
        const Label has_rings = label();
        const auto compare_level = [&](int bits, Label changed) {
            code_.jp(if_not_zero, changed);
            code_.inc(H);
            code_.ld(A, B);
            code_.xor_(at_HL);
            code_.dec(H);
            code_.and_(bits);
            code_.jp(if_not_zero, changed);
            code_.inc(L);
        };
        code_.place(has_rings);
        compare_level(0xFF, rings_changed_);
        code_.jr(if_not_zero, next_);
        code_.jr(wrap_);
        code_.place(start);
        static_assert(plane::has_no_rings == 2);
        code_.srl(A);
        code_.jr(if_no_carry, has_rings);
        code_.and_((direction_bits | plane::stale) >> 2);
        compare_level(0xF0, whole_changed_);
        code_.jr(if_zero, wrap_);
    }

    // Makes A and B the address of the cell's pixels in the sheet whose page is in `page`.
    void write_sheet_address(auto page) {
        code_.ld(A, C);
        for (int i = 0; i < 3; ++i) code_.rra();
        code_.and_(angles / 4 - 1);
        code_.add(page);
        code_.swap(B);
    }

    void write_aim_at_source() {
        code_.ld(A, H);
        code_.ldh(at_high(reg::HDMA1), A);
        code_.ld(A, B);
        code_.ldh(at_high(reg::HDMA2), A);
    }

    // DMA ignores the low four bits of its addresses.
    void write_aim_at_slot(auto slot) {
        code_.ld(A, slot);
        code_.swap(A);
        code_.ldh(at_high(reg::HDMA4), A);
        if (!work_.access.low_tiles) code_.add(8);
        code_.and_(0x0F);
        if (!work_.access.low_tiles) code_.add(8);
        code_.ldh(at_high(reg::HDMA3), A);
    }

    // For a plain cell. The flags say whether its angle is the same.
    void write_move_ring(Label changed, Label ring_changed) {
        const Label new_angle = label(), compared = label(), finished = label();
        code_.jr(if_not_zero, new_angle);
        code_.inc(H);
        code_.ld(A, B);
        code_.xor_(at_HL);
        code_.jr(if_not_zero, compared);
        code_.dec(H);
        code_.inc(L);
        code_.jr(if_not_zero, next_);
        code_.jr(wrap_);
        code_.place(new_angle);
        code_.and_((flip_bits | plane::stale) >> 1);
        code_.jr(if_not_zero, changed);
        code_.ld(at_HL, C);
        code_.inc(H);
        code_.ld(A, B);
        code_.xor_(at_HL);
        code_.jr(if_not_zero, compared);
        // A cell that its ring does not cross looks the same from any angle.
        code_.ld(A, B);
        code_.dec(A);
        code_.and_(0x0F);
        code_.sub(crossings - 2);
        code_.jr(if_no_carry, finished);
        code_.xor_(A);
        code_.place(compared);
        show_shared_ ? code_.jr(ring_changed) : write_send_sheet(ring_changed, finished);
        code_.place(finished);
        code_.ld(H, first_plane());
        code_.inc(L);
        code_.jr(if_not_zero, next_);
        code_.jp(wrap_);
    }

    // A holds how the levels differ.
    void write_send_sheet(Label ring_changed, Label finished) {
        code_.and_(ring_bits);
        code_.jr(if_not_zero, ring_changed);
        code_.ld(at_HL, B);
        code_.inc(H);
        code_.ld(H, at_HL);
        code_.or_(H);
        code_.jr(if_zero, finished);
        write_sheet_address(H);
        code_.ld(H, A);
        write_wait_for_dma(code_);
        code_.ei();
        work_.sheet_bank.load(code_);
        code_.di();
        work_.write_map_bank(code_);
        code_.place(send_);
        write_aim_at_source();
        write_aim_at_slot(L);
        // At once in modes 0 and 1, and at the next HBlank in the others.
        code_.ldh(A, at_high(reg::STAT));
        code_.and_(2);
        code_.rrca();
        code_.rrca();
        code_.ldh(at_high(reg::HDMA5), A);
    }

    // With HL on the slot's level, stores that and moves on. Pushes the slot's number over the low byte of DE.
    void write_begin_upload() {
        code_.ld(at_HL, B);
        code_.inc(H);
        code_.ld(D, L);
        code_.push(DE);
        write_wait_for_dma(code_);
        code_.ei();
    }

    // Takes the bits of `kept` from A and the rest from B, into L, without those of `cleared`.
    void write_entry_place(int kept, int cleared) {
        code_.xor_(B);
        code_.and_(kept);
        code_.xor_(B);
        code_.and_(~cleared & 0xFF);
        code_.ld(L, A);
    }

    void write_ring_entry_place() {
        code_.ld(A, C);
        for (int i = 0; i < 3; ++i) code_.rra();
        write_entry_place(0x1F, 0x03);
    }

    // Those that find a variant leave its attributes in E and its address in H and B, with interrupts off.
    void write_find_plain() {
        const Label single = label(), found = label();
        write_begin_upload();
        work_.sheet_bank.load(code_);
        work_.write_map_bank(code_);
        code_.push(HL);
        code_.inc(H);
        code_.ld(H, at_HL);
        code_.set(6, H);
        write_ring_entry_place();
        code_.ld(A, at_HL_up);
        code_.ld(E, A);
        code_.ld(A, at_HL_up);
        code_.ld(D, A);
        code_.or_(A);
        code_.jr(if_zero, single);
        write_sheet_address(D);
        code_.jr(found);
        code_.place(single);
        code_.ld(A, at_HL_up);
        code_.ld(B, at_HL);
        code_.place(found);
        code_.pop(HL);
        code_.ld(at_HL, D);
        code_.ld(H, A);
        code_.di();
    }

    // With HL on the old level and the old angle in D. Leaves 0 in `scratch` if a pair's attributes would stay.
    void write_note_same_palette() {
        code_.ld(A, B);
        code_.xor_(at_HL);
        code_.xor_(D);
        code_.and_(ring_bits);
        code_.xor_(D);
        code_.and_(ring_bits | plane::stale);
        work_.scratch.store(code_);
    }

    // Maps the tile's bank. Leaves the record's page in H, the angle as the tile sees it in C, and the flips as
    // attributes in E.
    void write_open_record(int kind) {
        write_stop_at_end();
        const bool has_rings = !(kind & plane::has_no_rings);
        if (has_rings) code_.ld(D, at_HL);
        code_.ld(A, C);
        code_.or_(kind);
        code_.ld(at_HL, A);
        code_.inc(H);
        if (has_rings && !show_shared_) write_note_same_palette();
        write_begin_upload();
        code_.ld(A, at_HL);
        work_.write_map_bank(code_);
        code_.inc(H);
        code_.ld(H, at_HL);
        code_.ld(A, H);
        code_.and_(flip_bits);
        code_.ld(E, A);
        code_.xor_(C);
        code_.ld(C, A);
        code_.res(7, H);
        code_.set(6, H);
        code_.rrc(E);
    }

    void write_find_whole() {
        code_.ld(A, C);
        code_.swap(A);
        write_entry_place(0x0F, 0x01);
        code_.ld(A, at_HL_up);
        code_.ld(H, at_HL);
        code_.ld(B, A);
        code_.and_(7);
        code_.or_(E);
        code_.ld(E, A);
        code_.di();
        code_.jp(upload_);
    }

    // A pair is popped, and so with interrupts off.
    void write_find_pair() {
        write_ring_entry_place();
        code_.ld(A, at_HL_up);
        code_.xor_(E);
        code_.ld(E, A);
        code_.ld(A, at_HL_up);
        code_.or_(A);
        code_.ld(D, A);
        code_.ld(A, at_HL_up);
        code_.di();
        code_.skip(if_not_zero, Runs::rarely, [&] {
            code_.ld(B, at_HL);
            code_.ld(H, A);
            code_.jp(upload_);
        });
        code_.ld(L, at_HL);
        code_.ld(H, A);
        code_.ld(A, B);
        code_.and_(0x0F);
        code_.add(D);
        code_.ld(B, A);
        code_.push(DE);
        code_.ld(at(work_.saved_sp), SP);
        code_.ld(SP, HL);
        code_.ld(HL, work_.composed);
        for (int byte = 0; byte < block_size; ++byte) {
            code_.pop(DE);
            code_.ld(A, at_BC);
            code_.and_(E);
            code_.xor_(D);
            code_.ld(at_HL_up, A);
            if (byte % 2 == 1 && byte + 1 < block_size) code_.inc(C);
        }
        restore_sp(code_, work_.saved_sp);
        code_.pop(DE);
        code_.ld(H, sm83::high(work_.composed));
        code_.ld(B, sm83::low(work_.composed));
        if (show_shared_) return code_.jp(upload_);
        work_.scratch.load(code_);
        code_.or_(A);
        code_.jp(if_not_zero, upload_);
        code_.pop(DE);
        code_.ld(L, D);
        code_.ld(D, sm83::high(work_.wanted));
        code_.jp(send_);
    }

    void write_upload() {
        write_aim_at_source();
        code_.ld(B, E);
        code_.pop(HL);
        show_shared_ ? write_show_shared() : write_show_own();
        code_.ld(E, L);
        code_.ld(L, H);
        code_.ld(H, first_plane());
        code_.ld(D, sm83::high(work_.wanted));
    }

    // Of the slot in H, into DE.
    void write_map_address() {
        work_.map_column_offset.load(code_);
        code_.add(H);
        code_.and_(map_columns - 1);
        code_.ld(E, A);
        work_.map_row_low.load(code_);
        code_.or_(E);
        code_.ld(E, A);
        work_.map_high.load(code_);
        code_.ld(D, A);
    }

    void write_show_shared() {
        const TileSharer& sharer = *TileSharer::of(work_.host);
        const Label unlit = label(), show = label();
        code_.ei();
        code_.push(HL);
        write_map_address();
        code_.ld(C, H);
        code_.ld(L, H);
        code_.ld(H, first_plane() + 256 * plane::level);
        code_.ld(A, at_HL);
        code_.or_(A);
        code_.jr(if_zero, unlit);
        code_.ld(A, at(sharer.sun));
        code_.cp(at_HL);
        code_.jr(if_not_zero, show);
        // No ring crosses a cell in the sun, so its ring can take the place of the fine part of its angle.
        constexpr int fine_angle_bits = 0x18;
        for (int i = 0; i < 2; ++i) code_.rrca();
        code_.or_(plane::stale);
        code_.dec(H);
        code_.xor_(at_HL);
        code_.inc(H);
        code_.and_(fine_angle_bits | plane::stale);
        code_.place(unlit);
        code_.dec(H);
        code_.xor_(at_HL);
        code_.ld(at(sharer.key), A);
        code_.inc(H);
        static_assert(plane::bank == 2 && plane::record == 3);
        for (const int byte : {1, 2}) {
            code_.inc(H);
            code_.ld(A, at_HL);
            code_.ld(at(sharer.key + byte), A);
        }
        code_.xor_(A);
        code_.place(show);
        code_.ld(A, vram_bank_);
        code_.call(show_shared_);
        code_.pop(HL);
        code_.skip(if_no_carry, Runs::rarely, [&] {
            code_.ld(E, H);
            code_.ld(D, first_plane() + 256 * plane::level);
            code_.ld(A, (rings + 1) << 5);  // no cell wants this level
            code_.ld(at_DE, A);
            store(code_, sharer.sun + 2, 1);
        });
    }

    void write_show_own() {
        if (vram_bank_ == 1) code_.set(std::countr_zero(unsigned{attribute_bank}), B);
        write_aim_at_slot(H);
        write_map_address();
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
    }

    Code& code_;
    const Workspace& work_;
    int vram_bank_;
    Label done_, next_, wrap_, upload_;
    Routine show_shared_;  // if the host shares tiles out
    Label whole_changed_ = label(), rings_changed_ = label(), send_ = label();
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
    const std::array<Label, 2> loops{program.label(), program.label()};
    const TileSharer* sharer = TileSharer::of(work.host);
    const Routine show_shared = sharer ? sharer->write_show_cell(code) : Routine{};
    const Label start = code.here("lambent_draw_cells");
    code.ldh(A, at_high(work.access.current_bank));
    code.push(AF);
    code.ld(A, H);
    code.cp(sm83::high(work.planes));
    code.jp(if_not_zero, loops[1]);
    const Label done = program.label();
    for (const int bank : {0, 1}) CellLoop(code, work, bank, done, show_shared).write(loops[bank], loops[1 - bank]);
    code.place(done);
    write_wait_for_dma(code);
    code.pop(AF);
    work.write_map_bank(code);
    code.reti();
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
