#include "gbc/engines/lamp/row_code.h"

#include <bit>
#include <map>

#include "gbc/engines/lamp/tile_records.h"
#include "gbc/hosts/tile_sharer.h"

namespace lambent::gbc::lamp {
namespace {

// No lamp lights a cell this far away, so its level is 0 and ends a run.
constexpr int beyond_reach = first_slot - 1;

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
        clear_ = append_routine(code_, "clear_run", [&] { write_fill_unlit(0); });
        for (const Laying laying : {Laying::alone, Laying::over, Laying::shadowed}) {
            for (const int above : {0, mirror_y})
                spread_[{laying, above != 0}] = {write_run(laying, above), write_run(laying, above | mirror_x)};
        }
        for (const LampMemory& lamp : work_.lamps)
            add_lamp_.push_back(append_routine(code_, "", [&] { write_add_lamp(lamp); }));

        const Label light = code_.program().label();
        if (work_.animations) {
            routines.reload_animated = {code_.here("lambent_reload_animated")};
            code_.call(readers_.read_cells);
            load_slot();
            write_load(true);
            code_.jp(light);
        }
        routines.reload = {code_.here("lambent_reload")};
        code_.call(readers_.read_cells);
        write_blank_beyond_room();
        load_slot();
        write_load(false);
        code_.call({light});
        if (!TileSharer::of(work_.host)) {
            // An HBlank has most likely just begun.
            load_slot();
            write_tile_numbers();
        }
        code_.ret();
        routines.relight_next = {code_.here("lambent_relight_next")};
        write_next_row();
        routines.relight = {code_.here("lambent_relight")};
        code_.place(light);
        write_light();
        return routines;
    }

private:
    // How a lamp's light is laid on a row. Without fixed light, the first has nothing to outshine, and clears the rest.
    enum class Laying { alone, over, shadowed };

    bool has_fixed_light() const {
        return std::ranges::any_of(work_.map.rooms, [](const Room& room) { return !room.fixed_lamps.empty(); });
    }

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

    bool is_alone(const LampMemory& lamp) const { return &lamp == work_.lamps.data() && !has_fixed_light(); }

    void load_slot() {
        work_.slot.load(code_);
        code_.ld(L, A);
        (work_.slot + 1).load(code_);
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

    void point_at_wanted(const Variable& low_byte) {
        low_byte.load(code_);
        code_.ld(L, A);
        code_.ld(H, sm83::high(work_.wanted));
    }

    // It may fill up to three cells too many.
    void write_fill_unlit(int angle) {
        constexpr int cells_at_once = 4;
        point_at_wanted(work_.wanted_first);
        work_.wanted_end.load(code_);
        code_.ld(B, A);
        code_.loop(1, if_carry, [&] {
            code_.xor_(A);
            for (int i = 0; i < cells_at_once; ++i) {
                code_.ld(at_HL_up, A);
                angle ? code_.ld(at_HL, angle) : code_.ld(at_HL_up, A);
                if (angle) code_.inc(L);
            }
            code_.ld(A, L);
            code_.cp(B);
        });
    }

    // The sun has the cells that no lamp lights more brightly.
    void write_add_sun(Label sun, Label done) {
        code_.ld(A, at(sun));
        code_.or_(A);
        code_.jr(if_zero, done);
        code_.ld(B, A);
        point_at_wanted(work_.wanted_first);
        work_.count.load(code_);
        code_.ld(C, A);
        code_.ld(A, at(sun + 1));
        code_.ld(D, A);
        code_.loop(1, if_not_zero, [&] {
            code_.ld(A, B);
            code_.cp(at_HL);
            code_.skip(if_carry, Runs::usually, [&] {
                code_.ld(at_HL_up, A);
                code_.ld(at_HL, D);
                code_.dec(L);
            });
            code_.inc(L);
            code_.inc(L);
            code_.dec(C);
        });
    }

    // Works out what is wanted of the run, and draws it.
    void write_light() {
        Program& program = code_.program();
        const Label draw = program.label(), lamps = program.label(), no_lamps = program.label(),
                    unlit = program.label(), laid = program.label();
        code_.ld(A, at(work_.day_phase));
        code_.or_(A);
        code_.jr(if_not_zero, no_lamps);
        if (has_fixed_light()) {
            code_.ld(HL, work_.light_bands + 2);
            code_.call(readers_.band_of_row);
            code_.ld(A, at_HL_down);
            code_.or_(A);
            code_.jr(if_zero, unlit);
            code_.dec(HL);
            work_.wanted_first.load(code_);
            code_.ld(E, A);
            code_.ld(D, sm83::high(work_.wanted));
            code_.call(readers_.read_band);
            code_.jr(lamps);
        }
        code_.place(unlit);
        if (has_fixed_light()) code_.call(clear_);
        code_.place(lamps);
        for (std::size_t i = 0; i < add_lamp_.size(); ++i) {
            if (i == 1) {
                work_.has_other_lamps.load(code_);
                code_.or_(A);
                code_.jr(if_zero, laid);
            }
            code_.call(add_lamp_[i]);
        }
        code_.place(laid);
        if (const TileSharer* sharer = TileSharer::of(work_.host)) write_add_sun(sharer->sun, draw);
        code_.place(draw);
        point_at_wanted(work_.wanted_end);
        code_.ld(A, 255);
        code_.ld(at_HL_up, A);
        code_.ld(at_HL, plane::stale);
        code_.ld(D, H);
        work_.wanted_first.load(code_);
        code_.ld(E, A);
        load_slot();
        code_.jp(work_.draw_cells.label);

        code_.place(no_lamps);
        code_.cp(3);
        code_.skip(if_zero, Runs::usually, [&] {
            code_.call(clear_);
            code_.jr(draw);
        });
        // A plain cell is drawn afresh only if its flips change.
        write_fill_unlit(day_angle | mirror_x);
        code_.jr(draw);
    }

    // Lays a lamp's light over what is wanted, one way from the lamp. DE is on the polar coordinates and HL on the
    // first cell. B is the page of the levels; or, with shadows, BC is on those and `scratch` is the page.
    Routine write_run(Laying laying, int mirrors) {
        const Label start = code_.here();
        if (laying == Laying::alone) {
            const Label dark = code_.program().label();
            for (int cell = 0; cell <= work_.map.pool(work_.map.light.radius).reach() / 8; ++cell) {
                write_level_in_the_open(dark);
                write_lay_cell(mirrors, true);
            }
            code_.place(dark);
            write_clear_beyond(mirrors & mirror_x);
            return {start};
        }
        const Label dimmer = code_.program().label();
        laying == Laying::shadowed ? write_level_in_shadow(mirrors, dimmer) : write_level_in_the_open();
        code_.cp(at_HL);
        code_.jr(if_carry, dimmer);
        write_lay_cell(mirrors, true);
        code_.jr(start);
        code_.place(dimmer);
        write_lay_cell(mirrors, false);
        code_.jr(start);
        return {start};
    }

    // Clears from HL to the run's end on that side. The run may have ended already.
    void write_clear_beyond(bool leftwards) {
        (leftwards ? work_.wanted_first : work_.wanted_end).load(code_);
        if (leftwards) code_.sub(2);
        code_.sub(L);
        if (leftwards) code_.ret(if_no_carry);
        if (!leftwards) code_.ret(if_carry);
        if (!leftwards) code_.ret(if_zero);
        code_.ld(C, A);
        if (leftwards) code_.inc(L);
        code_.xor_(A);
        code_.loop(1, if_not_zero, [&] {
            for (int i = 0; i < 2; ++i) leftwards ? code_.ld(at_HL_down, A) : code_.ld(at_HL_up, A);
            for (int i = 0; i < 2; ++i) leftwards ? code_.inc(C) : code_.dec(C);
        });
        code_.ret();
    }

    // Goes to `dark`, or else returns, if the cell is beyond the light.
    void write_level_in_the_open(Label dark = {}) {
        code_.ld(A, at_DE);
        code_.ld(C, A);
        code_.ld(A, at_BC);
        code_.or_(A);
        dark ? code_.jr(if_zero, dark) : code_.ret(if_zero);
    }

    void write_level_in_shadow(int mirrors, Label unlit) {
        code_.ld(A, at_DE);
        code_.cp(beyond_reach);
        code_.ret(if_zero);
        code_.push(HL);
        code_.ld(L, A);
        code_.ld(A, at_BC);
        mirrors& mirror_x ? code_.dec(BC) : code_.inc(BC);
        code_.add(L);
        code_.cp(beyond_reach);
        code_.skip(if_carry, Runs::rarely, [&] { code_.ld(A, beyond_reach); });
        code_.ld(L, A);
        work_.scratch.load(code_);
        code_.ld(H, A);
        code_.ld(A, at_HL);
        code_.pop(HL);
        code_.or_(A);
        code_.jr(if_zero, unlit);
    }

    // Moves on to the next cell. If it `wins`, this one first takes the level in A, and the angle.
    void write_lay_cell(int mirrors, bool wins) {
        const bool leftwards = mirrors & mirror_x;
        code_.inc(E);
        if (wins) {
            code_.ld(at_HL_up, A);
            code_.ld(A, at_DE);
            if (mirrors) code_.or_(mirrors);
            leftwards ? code_.ld(at_HL_down, A) : code_.ld(at_HL_up, A);
        }
        for (int i = 0; i < 2 && (leftwards || !wins); ++i) leftwards ? code_.dec(L) : code_.inc(L);
        code_.inc(E);
    }

    struct Spread {
        Routine right, left;
    };

    // DE becomes the polar coordinates for the row that is A / 2 pixels from the lamp.
    void write_find_polar(Value table) {
        code_.ld(HL, table);
        code_.add(at_HL);
        code_.inc(HL);
        code_.ld(H, at_HL);
        code_.ld(L, A);
        code_.skip(if_no_carry, Runs::rarely, [&] { code_.inc(H); });
        code_.ld(A, at_HL_up);
        code_.ld(D, at_HL);
        code_.ld(E, A);
    }

    void write_add_lamp(const LampMemory& lamp) {
        Program& program = code_.program();
        code_.ld(HL, lamp.in_run);
        work_.row.load(code_);
        code_.ld(E, A);
        code_.sub(at_HL);
        code_.inc(HL);
        code_.cp(at_HL);
        is_alone(lamp) ? code_.jp(if_no_carry, clear_.label) : code_.ret(if_no_carry);

        const Label shadowed = program.label();
        code_.ld(A, at(lamp.shadowing));
        code_.cp(LampMemory::shadowed);
        code_.jp(if_zero, shadowed);
        write_spread_both_ways(lamp, false);
        code_.place(shadowed);
        if (is_alone(lamp)) code_.call(clear_);
        write_find_shadows(lamp);
        write_spread_both_ways(lamp, true);
    }

    // Leaves the shadow of the anchor's cell in this row in BC. Keeps the row in E.
    void write_find_shadows(const LampMemory& lamp) {
        const int cells = work_.map.shadow_cells(), side = 2 * cells + 1;
        code_.ld(A, sm83::high(lamp.levels));
        work_.scratch.store(code_);
        code_.ld(HL, lamp.cell);
        code_.ld(A, at(lamp.anchor));
        code_.sub(at_HL);
        code_.ld(D, A);
        code_.inc(HL);
        code_.ld(A, E);
        code_.sub(at_HL);
        code_.add(cells);
        code_.ld(C, A);
        code_.ld(B, 0);
        code_.ld(L, A);
        code_.ld(H, B);
        for (int bit = static_cast<int>(std::bit_width(static_cast<unsigned>(side))) - 2; bit >= 0; --bit) {
            code_.add(HL, HL);
            if (side >> bit & 1) code_.add(HL, BC);
        }
        code_.ld(C, D);
        code_.add(HL, BC);
        code_.ld(BC, lamp.shadows + cells);
        code_.add(HL, BC);
        code_.ld(B, H);
        code_.ld(C, L);
    }

    // With the row in E.
    void write_spread_both_ways(const LampMemory& lamp, bool shadowed) {
        const Laying laying = shadowed ? Laying::shadowed : is_alone(lamp) ? Laying::alone : Laying::over;
        const Label above = code_.program().label();
        if (!shadowed) code_.ld(B, sm83::high(lamp.levels));
        code_.ld(A, E);
        for (int i = 0; i < 3; ++i) code_.add(A);
        code_.add(4);
        code_.ld(HL, lamp.taken + setting::lamp_y);
        code_.sub(at_HL);
        code_.add(A);
        code_.jr(if_carry, above);
        for (const bool is_above : {false, true}) {
            if (is_above) {
                code_.place(above);
                code_.cpl();
                code_.inc(A);
            }
            code_.push(AF);
            write_find_polar(lamp.tables);
            point_at_wanted({lamp.in_run + 2});
            if (shadowed) code_.push(BC);
            code_.call(spread_.at({laying, is_above}).right);
            if (shadowed) code_.pop(BC);
            if (shadowed) code_.dec(BC);
            code_.pop(AF);
            write_find_polar(lamp.tables + 2);
            point_at_wanted({lamp.in_run + 2});
            code_.dec(L);
            code_.dec(L);
            code_.jp(spread_.at({laying, is_above}).left.label);
        }
    }

    Code& code_;
    const Workspace& work_;
    const RoomReaders& readers_;
    Label directory_;
    std::map<std::pair<Laying, bool>, Spread> spread_;  // by whether the row is above the lamp, too
    Routine clear_;
    std::vector<Routine> add_lamp_;
};

}  // namespace

PolarTables write_polar_tables(Code& code, const LampMap& map) {
    const int reach = map.pool(map.light.radius).reach(), rows = reach + 1;
    Bytes runs;
    std::vector<int> starts;
    for (int i = 0; i < 8 * rows; ++i) {
        // A run stays within a page.
        const std::size_t longest = 2 * (reach / 8 + 1) + 1;
        if ((code.size() + runs.size()) % 256 + longest > 256)
            runs.resize(runs.size() + 256 - (code.size() + runs.size()) % 256);
        starts.push_back(static_cast<int>(runs.size()));
        for (int x = i / rows; Polar({x, i % rows}).distance <= reach; x += 8) {
            const Polar polar({x, i % rows});
            runs.insert(runs.end(), {std::uint8_t(polar.distance), polar.angle});
        }
        runs.push_back(beyond_reach);
    }
    const Label first_run = code.here("lambent_polar_runs");
    code.data(runs);
    const PolarTables tables{code.here("lambent_polar_tables"), 2 * rows};
    for (const int start : starts) code.word(first_run + start);
    // The ninth is the first, without its first cell.
    for (int y = 0; y < rows; ++y) code.word(first_run + (starts[y] + 2));
    return tables;
}

RowRoutines write_row_routines(Code& code, const Workspace& work, const RoomReaders& readers, Label directory) {
    return RowWriter(code, work, readers, directory).write();
}

}  // namespace lambent::gbc::lamp
