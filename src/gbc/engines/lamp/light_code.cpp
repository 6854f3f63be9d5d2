#include "gbc/engines/lamp/light_code.h"

#include <algorithm>
#include <bit>
#include <map>

#include "gbc/hosts/tile_sharer.h"

namespace lambent::gbc::lamp {
namespace {

// No lamp lights a cell this far away, so its level is 0 and ends a run.
constexpr int beyond_reach = first_slot - 1;

class LightWriter {
public:
    LightWriter(Code& code, const Workspace& work, const RoomReaders& readers)
        : code_(code), work_(work), readers_(readers) {}

    void write(const std::function<void()>& write_entrance) {
        clear_ = append_routine(code_, "clear_run", [&] { write_fill_unlit(0); });
        for (const Laying laying : {Laying::alone, Laying::over, Laying::shadowed}) {
            for (const int above : {0, mirror_y})
                spread_[{laying, above != 0}] = {write_run(laying, above), write_run(laying, above | mirror_x)};
        }
        for (const LampMemory& lamp : work_.lamps)
            add_lamp_.push_back(append_routine(code_, "", [&] { write_add_lamp(lamp); }));
        write_entrance();
        write_light();
    }

private:
    // How a lamp's light is laid on a row. Without fixed light, the first has nothing to outshine, and clears the rest.
    enum class Laying { alone, over, shadowed };

    bool has_fixed_light() const {
        return std::ranges::any_of(work_.map.rooms, [](const Room& room) { return !room.fixed_lamps.empty(); });
    }

    bool is_alone(const LampMemory& lamp) const { return &lamp == work_.lamps.data() && !has_fixed_light(); }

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
        work_.write_load_slot(code_);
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

void write_light_code(Code& code, const Workspace& work, const RoomReaders& readers,
                      const std::function<void()>& write_entrance) {
    LightWriter(code, work, readers).write(write_entrance);
}

}  // namespace lambent::gbc::lamp
