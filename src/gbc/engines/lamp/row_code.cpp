#include "gbc/engines/lamp/row_code.h"

#include <bit>

#include "gbc/engines/lamp/light_code.h"
#include "gbc/engines/lamp/tile_records.h"
#include "gbc/hosts/tile_sharer.h"

namespace lambent::gbc::lamp {
namespace {

constexpr int high_bit_of(int flag) { return std::countr_zero(static_cast<unsigned>(flag)) - 8; }

class RowWriter {
public:
    RowWriter(Code& code, const Workspace& work, const RoomReaders& readers, Label directory)
        : code_(code), work_(work), readers_(readers), directory_(directory) {}

    RowRoutines write() {
        RowRoutines routines;
        routines.find_slot = append_routine(code_, "find_slot", [&] { write_find_slot(); });
        routines.begin_run = append_routine(code_, "begin_run", [&] {
            write_locate(routines.find_slot);
            write_find_lamps();
        });
        routines.next_row = append_routine(code_, "next_row", [&] { write_next_row(); });

        const Label light = code_.program().label();
        if (work_.animations) {
            routines.reload_animated = {code_.here("lambent_reload_animated")};
            code_.call(readers_.read_cells);
            work_.write_load_slot(code_);
            write_load(true);
            code_.jp(light);
        }
        routines.reload = {code_.here("lambent_reload")};
        code_.call(readers_.read_cells);
        write_blank_beyond_room();
        work_.write_load_slot(code_);
        write_load(false);
        code_.call({light});
        if (!TileSharer::of(work_.host)) {
            // An HBlank has most likely just begun.
            work_.write_load_slot(code_);
            write_tile_numbers();
        }
        code_.ret();
        write_light_code(code_, work_, readers_, [&] {
            routines.relight_next = {code_.here("lambent_relight_next")};
            write_next_row();
            routines.relight = {code_.here("lambent_relight")};
            code_.place(light);
        });
        return routines;
    }

private:
    bool has_fronts() const {
        return std::ranges::any_of(work_.map.rooms[0].cells.cells, [](MapCell held) { return held & cell::in_front; });
    }

    void write_find_slot() {
        static_assert(window_columns == 22);
        work_.window_row.load(code_);
        code_.ld(B, A);
        code_.add(A);
        code_.add(A);
        code_.add(B);
        code_.add(A);
        code_.add(B);
        code_.ld(C, A);
        code_.ld(B, 0);
        load_pointer(code_, work_.origin);
        code_.add(HL, BC);
        code_.add(HL, BC);
        work_.window_first.load(code_);
        code_.ld(C, A);
        code_.add(HL, BC);
        code_.bit(1, H);
        code_.skip(if_zero, Runs::usually, [&] {
            code_.ld(BC, -slots);
            code_.add(HL, BC);
        });
        static_assert(plane::count == 4);
        code_.ld(A, H);
        code_.add(A);
        code_.add(A);
        code_.add(sm83::high(work_.planes));
        code_.ld(H, A);
    }

    void write_next_row() {
        work_.row.load(code_);
        code_.inc(A);
        work_.row.store(code_);
        work_.slot.load(code_);
        code_.add(window_columns);
        code_.ld(L, A);
        code_.skip(if_no_carry, Runs::rarely, [&] {
            (work_.slot + 1).load(code_);
            code_.cp(sm83::high(work_.planes));
            code_.ld(A, sm83::high(work_.planes + 256 * plane::count));
            code_.skip(if_zero, Runs::usually, [&] {
                code_.ld(A, L);
                code_.add(first_slot);
                code_.ld(L, A);
                code_.ld(A, sm83::high(work_.planes));
            });
            (work_.slot + 1).store(code_);
            code_.ld(A, L);
        });
        work_.slot.store(code_);
        work_.first.load(code_);
        code_.sub(L);
        work_.map_column_offset.store(code_);
        work_.map_row_low.load(code_);
        code_.add(map_columns);
        work_.map_row_low.store(code_);
        code_.skip(if_no_carry, Runs::rarely, [&] {
            work_.map_high.load(code_);
            code_.inc(A);
            code_.and_(3);
            code_.or_(work_.access.map >> 8);
            work_.map_high.store(code_);
        });
    }

    // Works out all that is the same for every row of the run's columns.
    void write_find_lamps() {
        work_.count.load(code_);
        code_.dec(A);
        code_.ld(B, A);
        work_.window_first.load(code_);
        code_.add(A);
        code_.add(sm83::low(work_.wanted));
        work_.wanted_first.store(code_);
        code_.add(2);
        code_.add(B);
        code_.add(B);
        work_.wanted_end.store(code_);
        work_.first.load(code_);
        code_.add(B);
        code_.ld(D, A);
        code_.ld(E, 0);
        for (const LampMemory& lamp : work_.lamps) {
            store(code_, lamp.in_run + 1, 0);
            code_.ld(HL, lamp.box + 1);
            code_.ld(A, at_HL_up);
            code_.or_(A);
            const Label missed = code_.program().label();
            code_.jr(if_zero, missed);
            // The run's last column must be from the box's first to before its end plus the run's length.
            code_.ld(A, D);
            code_.sub(at_HL);
            code_.ld(C, A);
            code_.inc(HL);
            code_.ld(A, at_HL);
            code_.add(B);
            code_.scf();
            code_.sbc(C);
            code_.jr(if_carry, missed);
            for (const int byte : {0, 1}) {
                code_.ld(A, at(lamp.box + byte));
                code_.ld(at(lamp.in_run + byte), A);
            }
            if (&lamp != work_.lamps.data()) code_.ld(E, A);
            code_.ld(A, at(lamp.anchor));
            code_.ld(HL, work_.window_left);
            code_.sub(at_HL);
            code_.add(A);
            code_.add(sm83::low(work_.wanted));
            code_.ld(at(lamp.in_run + 2), A);
            code_.place(missed);
        }
        code_.ld(A, E);
        work_.has_other_lamps.store(code_);
    }

    void write_locate(const Routine& find_slot) {
        code_.ld(HL, work_.window_left);
        work_.first.load(code_);
        code_.ld(D, A);
        code_.sub(at_HL);
        work_.window_first.store(code_);
        code_.inc(HL);
        work_.row.load(code_);
        code_.ld(E, A);
        code_.sub(at_HL);
        work_.window_row.store(code_);
        code_.call(find_slot);
        code_.ld(A, L);
        work_.slot.store(code_);
        code_.ld(A, H);
        (work_.slot + 1).store(code_);
        code_.ld(A, D);
        code_.sub(L);
        work_.map_column_offset.store(code_);
        code_.ld(A, E);
        for (int i = 0; i < 3; ++i) code_.rrca();
        code_.ld(E, A);
        code_.and_(0xE0);
        work_.map_row_low.store(code_);
        code_.ld(A, E);
        code_.and_(3);
        code_.or_(work_.access.map >> 8);
        work_.map_high.store(code_);
    }

    void write_next_slot() {
        code_.inc(L);
        code_.skip(if_not_zero, Runs::rarely, [&] {
            code_.ld(A, H);
            code_.ld(H, sm83::high(work_.planes + 256 * plane::count));
            code_.cp(H);
            code_.skip(if_not_zero, Runs::usually, [&] { code_.ld(HL, work_.planes + first_slot); });
        });
    }

    void write_blank_beyond_room() {
        const Label fill = code_.program().label(), within = code_.program().label();
        code_.ld(HL, work_.room + 1);
        work_.row.load(code_);
        code_.ld(B, A);
        code_.ld(A, at_HL_down);
        code_.cp(B);
        code_.ld(B, 0);
        code_.jr(if_carry, fill);
        code_.ld(A, at_HL);
        code_.cp(window_columns - 1);
        code_.jr(if_no_carry, within);
        work_.first.load(code_);
        code_.ld(C, A);
        code_.ld(A, at_HL);
        code_.sub(C);
        code_.jr(if_carry, fill);
        code_.inc(A);
        code_.ld(B, A);
        // From cell B on.
        code_.place(fill);
        code_.ld(HL, work_.cells);
        code_.ld(A, B);
        code_.add(A);
        add_to_pair(code_, H, L);
        code_.loop(1, if_not_zero, [&] {
            code_.ld(A, work_.map.blank() & 255);
            code_.ld(at_HL_up, A);
            code_.ld(A, work_.map.blank() >> 8);
            code_.ld(at_HL_up, A);
            code_.inc(B);
            code_.ld(A, B);
            code_.cp(window_columns);
        });
        code_.place(within);
    }

    // Makes BC the animation's cell now, and notes that this column of the row is animated. Keeps DE and HL.
    void write_resolve_animation() {
        code_.push(HL);
        code_.ld(A, C);
        code_.ld(HL, work_.animations);
        code_.ld(B, 0);
        for (int i = 0; i < 5; ++i) code_.add(HL, BC);
        code_.ld(A, at_HL_up);
        code_.ld(B, at_HL);
        code_.ld(C, A);
        code_.push(BC);
        work_.row.load(code_);
        code_.and_(map_columns - 1);
        code_.add(A);
        code_.ld(HL, work_.animated_spans);
        add_to_pair(code_, H, L);
        code_.ld(A, E);
        code_.sub(sm83::low(work_.cells + 2));
        code_.srl(A);
        code_.ld(B, A);
        work_.first.load(code_);
        code_.add(B);
        code_.cp(at_HL);
        code_.skip(if_no_carry, Runs::rarely, [&] { code_.ld(at_HL, A); });
        code_.inc(HL);
        code_.cp(at_HL);
        code_.skip(if_carry, Runs::rarely, [&] { code_.ld(at_HL, A); });
        code_.pop(BC);
        code_.pop(HL);
    }

    // Gives each slot its cell's tile, and marks it as stale.
    void write_load(bool only_animated) {
        const Label next = code_.program().label();
        code_.ld(DE, work_.cells);
        work_.count.load(code_);
        const Label top = code_.here();
        work_.scratch.store(code_);
        for (const bool high : {false, true}) {
            code_.ld(A, at_DE);
            code_.inc(DE);
            high ? code_.ld(B, A) : code_.ld(C, A);
        }
        if (const TileSharer* sharer = TileSharer::of(work_.host); sharer && has_fronts() && !only_animated) {
            code_.ld(A, sm83::high(work_.planes));
            code_.sub(H);
            code_.sbc(A);
            code_.and_(1);
            sharer->write_note_cell(code_);
        }
        if (work_.animations) {
            code_.bit(high_bit_of(cell::animated), B);
            if (only_animated) code_.jr(if_zero, next);
            code_.skip(if_zero, Runs::rarely, [&] { write_resolve_animation(); });
        }
        code_.push(DE);
        code_.ld(A, B);
        code_.and_(cell::flips >> 8);
        code_.ld(E, A);
        code_.ld(A, B);
        code_.and_(cell::tile_bits >> 8);
        code_.sla(C);
        code_.rla();
        code_.add(sm83::high(directory_));
        code_.ld(B, A);
        code_.ld(D, H);
        code_.inc(H);
        code_.inc(H);
        code_.ld(A, at_BC);
        work_.write_own_bank_if_zero(code_);
        code_.ld(at_HL, A);
        code_.inc(H);
        code_.inc(C);
        code_.ld(A, at_BC);
        code_.ld(C, A);
        static_assert(directory_kind_shift == 6 && plane::stale == 4);
        code_.rlca();
        code_.rlca();
        code_.and_(3);
        code_.ld(B, A);
        // A plain tile is the same every way round.
        code_.skip(if_not_zero, Runs::rarely, [&] {
            code_.ld(E, A);
            code_.dec(H);
            code_.ld(A, at_HL);
            code_.inc(H);
            work_.sheet_bank.store(code_);
        });
        code_.ld(A, C);
        code_.and_(0x3F);
        code_.or_(E);
        code_.ld(at_HL, A);
        code_.ld(H, D);
        code_.set(2, B);
        code_.ld(at_HL, B);
        code_.pop(DE);
        code_.place(next);
        write_next_slot();
        work_.scratch.load(code_);
        code_.dec(A);
        code_.jp(if_not_zero, top);
    }

    // A slot's tile has its number, so this is needed only where a cell is new to the window.
    void write_tile_numbers() {
        store_high(code_, reg::VBK, 0);
        work_.count.load(code_);
        code_.ld(B, A);
        work_.map_high.load(code_);
        code_.ld(D, A);
        work_.first.load(code_);
        code_.ld(C, A);
        code_.loop(1, if_not_zero, [&] {
            code_.ld(A, C);
            code_.inc(C);
            code_.and_(map_columns - 1);
            code_.ld(E, A);
            work_.map_row_low.load(code_);
            code_.or_(E);
            code_.ld(E, A);
            code_.di();
            write_wait_for_vram(code_);
            code_.ld(A, L);
            code_.ld(at_DE, A);
            code_.ei();
            write_next_slot();
            code_.dec(B);
        });
    }

    Code& code_;
    const Workspace& work_;
    const RoomReaders& readers_;
    Label directory_;
};

}  // namespace

RowRoutines write_row_routines(Code& code, const Workspace& work, const RoomReaders& readers, Label directory) {
    return RowWriter(code, work, readers, directory).write();
}

}  // namespace lambent::gbc::lamp
