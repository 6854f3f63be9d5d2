#include "gbc/engines/lamp/lamp_code.h"

#include "gbc/engines/lamp/shadow_code.h"

namespace lambent::gbc::lamp {
namespace {

// A lamp that is this many cells or more from the window's corner lights nothing in it. It is near enough for one byte
// to tell the two apart, and far enough for the window to scroll a long way before the lamp is taken again.
constexpr int farthest_cells = 64;

class LampWriter {
public:
    LampWriter(const Workspace& work, const RoomReaders& readers, const PolarTables& polar, Label area)
        : code_(work.banked_code()),
          work_(work),
          area_(area),
          asked_(work.reserve("asked", setting::lamp_size)),
          reach_(work.reserve("reach")),
          box_(work.reserve("box", 4)) {
        shadows_ = write_shadow_routines(code_, work, readers);
        write_levels();
        polar_tables_ = code_.here();
        for (int i = 0; i <= 8; ++i) code_.word(polar.first + i * polar.size);
        to_cell_ = append_routine(code_, "to_cell", [&] { write_to_cell(); });
        ask_ = append_routine(code_, "ask_lamp", [&] { write_ask(); });
        find_box_ = append_routine(code_, "find_box", [&] { write_find_box(); });
        join_ = append_routine(code_, "join_boxes", [&] { write_join(); });
        load_levels_ = append_routine(code_, "load_levels", [&] { write_load_levels(); });
        find_table_ = append_routine(code_, "find_polar_table", [&] { write_find_table(); });
    }

    Label write_take(int index) {
        const LampMemory& lamp = work_.lamps[index];
        Program& program = code_.program();
        const Label start = code_.here("lambent_take_lamp" + std::to_string(index)), changed = program.label(),
                    move = program.label(), done = program.label();
        code_.ld(HL, work_.settings + (setting::lamps + index * setting::lamp_size));
        code_.call(ask_);
        code_.ld(A, at(lamp.shadowing));
        static_assert(LampMemory::stale == 0);
        code_.or_(A);
        code_.jr(if_zero, changed);
        code_.ld(HL, asked_);
        code_.ld(DE, lamp.taken);
        code_.repeat(B, setting::lamp_size, [&] {
            code_.ld(A, at_DE);
            code_.cp(at_HL);
            code_.jr(if_not_zero, changed);
            code_.inc(DE);
            code_.inc(HL);
        });
        code_.ret();

        code_.place(changed);
        code_.ld(A, at(work_.settings + setting::period));
        code_.ld(at(lamp.wait), A);
        code_.call(find_box_);
        code_.ld(A, at(box_ + 1));
        code_.or_(A);
        code_.jp(if_zero, move);
        write_shadows(index, move);

        code_.place(move);
        code_.ld(DE, lamp.box);
        code_.call(join_);
        copy(asked_, lamp.taken, setting::lamp_size);
        copy(box_, lamp.box, 4);
        code_.ld(A, at(box_ + 1));
        code_.or_(A);
        code_.jp(if_zero, done);

        code_.ld(A, at(asked_ + setting::lamp_radius));
        code_.ld(HL, lamp.levels_radius);
        code_.cp(at_HL);
        code_.ld(at_HL, A);
        code_.ld(D, sm83::high(lamp.levels));
        code_.call(if_not_zero, load_levels_.label);
        write_anchor(lamp);
        code_.ret();

        // Its shadows must be cast again before it is next lit, so they are said to be for a cell that is far away.
        code_.place(done);
        store(code_, lamp.shadowing, LampMemory::open);
        code_.ld(A, at(work_.window_left));
        code_.add(128);
        code_.ld(at(lamp.cell), A);
        code_.ret();
        return start;
    }

    // After each lamp's `write_take`.
    Label write_go_on() {
        const Label start = code_.here("lambent_go_on_with_lamp");
        code_.ld(A, at(work_.casting));
        for (const Label lamp : go_on_) {
            code_.dec(A);
            code_.jp(if_zero, lamp);
        }
        return start;
    }

private:
    void copy(Value from, Value to, int size) {
        code_.ld(HL, from);
        for (int i = 0; i < size; ++i) {
            code_.ld(A, at_HL_up);
            code_.ld(at(to + i), A);
        }
    }

    // For each radius, where its levels are: first their count.
    void write_levels() {
        std::vector<Label> lists;
        for (int radius = 0; radius <= work_.map.light.radius; ++radius) {
            const Bytes levels = work_.map.pool(radius).levels();
            lists.push_back(code_.here());
            code_.byte(static_cast<int>(levels.size()));
            if (!levels.empty()) code_.data(levels);
        }
        levels_ = code_.here("lambent_levels");
        for (const Label list : lists) code_.word(list);
    }

    void point_at_levels() {
        code_.ld(A, at(asked_ + setting::lamp_radius));
        code_.add(A);
        code_.ld(HL, levels_);
        add_to_pair(code_, H, L);
        follow_pointer(code_);
    }

    // Into page D.
    void write_load_levels() {
        point_at_levels();
        code_.ld(A, at_HL_up);
        code_.ld(B, A);
        code_.ld(E, 0);
        code_.loop(1, if_not_zero, [&] {
            code_.ld(A, at_HL_up);
            code_.ld(at_DE, A);
            code_.inc(E);
            code_.dec(B);
        });
        code_.ld(H, D);
        code_.ld(L, E);
        code_.loop(1, if_not_zero, [&] {
            code_.xor_(A);
            code_.ld(at_HL_up, A);
            code_.ld(A, L);
            code_.cp(first_slot);
        });
    }

    // Divides HL by 8, keeping its sign, and leaves its low byte in A too.
    void write_to_cell() {
        code_.ld(A, L);
        for (int i = 0; i < 3; ++i) {
            code_.sra(H);
            code_.rra();
        }
        code_.ld(L, A);
    }

    void load_asked(int axis) {
        code_.ld(HL, asked_ + 2 * axis);
        follow_pointer(code_);
    }

    // Copies the lamp at HL, in case an interrupt moves it. One that is off or far away becomes all zeros.
    void write_ask() {
        const Label off = code_.program().label();
        code_.ld(DE, asked_);
        for (int i = 0; i < setting::lamp_size; ++i) {
            code_.ld(A, at_HL_up);
            code_.ld(at_DE, A);
            if (i + 1 < setting::lamp_size) code_.inc(DE);
        }
        code_.or_(A);
        code_.jr(if_zero, off);
        code_.cp(work_.map.light.radius);
        code_.skip(if_carry, Runs::rarely, [&] {
            code_.ld(A, work_.map.light.radius);
            code_.ld(at_DE, A);
        });
        for (const int axis : {0, 1}) {
            load_asked(axis);
            code_.call(to_cell_);
            code_.ld(A, at(work_.window_left + axis));
            code_.cpl();
            code_.ld(C, A);
            code_.ld(B, 0xFF);
            code_.add(HL, BC);
            code_.ld(BC, farthest_cells);
            code_.add(HL, BC);
            code_.ld(A, L);
            code_.and_(-2 * farthest_cells & 255);
            code_.or_(H);
            code_.jr(if_not_zero, off);
        }
        code_.ret();
        code_.place(off);
        write_switch_off();
    }

    void write_switch_off() {
        code_.xor_(A);
        code_.ld(HL, asked_);
        for (int i = 0; i < setting::lamp_size; ++i) code_.ld(at_HL_up, A);
    }

    // The cells whose middles are within reach. It has no rows if the lamp lights nothing.
    void write_find_box() {
        point_at_levels();
        code_.ld(A, at_HL);
        code_.ld(at(box_ + 1), A);
        code_.or_(A);
        code_.ret(if_zero);
        code_.dec(A);
        code_.ld(at(reach_), A);
        for (const int axis : {1, 0}) {
            const Value span = box_ + (axis == 1 ? 0 : 2);
            load_asked(axis);
            code_.ld(A, at(reach_));
            code_.ld(E, A);
            code_.cpl();
            code_.ld(C, A);
            code_.ld(B, 0xFF);
            code_.add(HL, BC);
            code_.ld(BC, 4);
            code_.add(HL, BC);
            // HL is the lamp's place less its reach, plus 3.
            code_.ld(A, L);
            code_.and_(7);
            code_.add(E);
            code_.add(E);
            code_.inc(A);
            for (int i = 0; i < 3; ++i) code_.srl(A);
            code_.ld(at(span + 1), A);
            code_.call(to_cell_);
            code_.ld(at(span), A);
        }
    }

    // Sets the area to cover the old box at DE and the new one. If they are apart, the lamp goes out instead, and is
    // lit at its new place when it is next taken.
    void write_join() {
        const Label only_old = code_.program().label(), only_one = code_.program().label(),
                    apart = code_.program().label();
        code_.ld(H, D);
        code_.ld(L, E);
        code_.ld(A, at(box_ + 1));
        code_.or_(A);
        code_.jr(if_zero, only_old);
        code_.inc(HL);
        code_.ld(A, at_HL_down);
        code_.or_(A);
        code_.skip(if_not_zero, Runs::rarely, [&] {
            code_.ld(HL, box_);
            code_.jr(only_one);
        });
        for (const int at_axis : {0, 2}) {
            // B and C become the first and the count of the one that starts first. A is how much later the other does.
            code_.ld(A, at_HL_up);
            code_.ld(B, A);
            code_.ld(A, at_HL_up);
            code_.ld(C, A);
            code_.push(HL);
            code_.ld(HL, box_ + (at_axis + 1));
            code_.ld(A, at_HL_down);
            code_.ld(L, at_HL);
            code_.ld(H, A);
            code_.ld(A, L);
            code_.sub(B);
            code_.bit(7, A);
            code_.skip(if_zero, Runs::usually, [&] {
                code_.ld(B, L);
                code_.ld(L, C);
                code_.ld(C, H);
                code_.ld(H, L);
                code_.cpl();
                code_.inc(A);
            });
            code_.cp(window_rows);
            code_.jr(if_no_carry, apart);
            code_.add(H);
            code_.cp(C);
            code_.skip(if_no_carry, Runs::rarely, [&] { code_.ld(A, C); });
            code_.ld(HL, area_ + (at_axis + 1));
            code_.ld(at_HL_down, A);
            code_.ld(at_HL, B);
            code_.pop(HL);
        }
        code_.ret();
        code_.place(apart);
        code_.pop(HL);
        write_switch_off();
        code_.ld(at(box_ + 1), A);
        code_.ld(H, D);
        code_.ld(L, E);
        code_.place(only_old);
        code_.place(only_one);
        for (int i = 0; i < 4; ++i) {
            code_.ld(A, at_HL_up);
            code_.ld(at(area_ + i), A);
        }
    }

    // Stores the address of polar table A at DE, and moves DE on. Keeps C.
    void write_find_table() {
        code_.add(A);
        code_.ld(HL, polar_tables_);
        add_to_pair(code_, H, L);
        for (int i = 0; i < 2; ++i) {
            code_.ld(A, at_HL_up);
            code_.ld(at_DE, A);
            code_.inc(DE);
        }
    }

    void write_anchor(const LampMemory& lamp) {
        load_asked(0);
        for (int i = 0; i < 3; ++i) code_.inc(HL);
        code_.ld(A, L);
        code_.cpl();
        code_.and_(7);
        code_.ld(C, A);
        code_.call(to_cell_);
        code_.ld(at(lamp.anchor), A);
        code_.ld(DE, lamp.tables);
        code_.ld(A, C);
        code_.call(find_table_);
        code_.ld(A, 8);
        code_.sub(C);
        code_.call(find_table_);
    }

    // Goes to `kept` if its shadows hold. A lamp beyond the room casts none. Until they are whole, it stays as it was.
    void write_shadows(int index, Label kept) {
        const LampMemory& lamp = work_.lamps[index];
        const Label moved = code_.program().label(), finish = code_.program().label();
        code_.ld(E, 0);
        for (const int axis : {0, 1}) {
            load_asked(axis);
            code_.call(to_cell_);
            axis == 0 ? code_.ld(B, A) : code_.ld(C, A);
            code_.ld(A, at(work_.room + axis));
            code_.cp(L);
            code_.sbc(A);
            code_.or_(H);
            code_.or_(E);
            code_.ld(E, A);
        }
        code_.ld(HL, lamp.cell);
        code_.ld(A, at(lamp.shadowing));
        code_.or_(A);
        code_.jr(if_zero, moved);
        code_.ld(A, at_HL_up);
        code_.xor_(B);
        code_.ld(D, A);
        code_.ld(A, at_HL_down);
        code_.xor_(C);
        code_.or_(D);
        code_.jr(if_zero, kept);
        code_.place(moved);
        store_pointer(code_, shadows_.cell, C, B);
        code_.ld(A, at(work_.room + 2));
        code_.dec(A);
        code_.or_(E);
        code_.ld(A, LampMemory::open);
        code_.jr(if_not_zero, finish);
        store(code_, work_.casting, index + 1);
        code_.call(shadows_.begin);
        go_on_.push_back(code_.here());
        code_.ld(DE, lamp.shadows);
        code_.call(shadows_.go_on);
        code_.or_(A);
        code_.ret(if_zero);
        code_.ld(HL, work_.casting);
        code_.ld(at_HL, 0);
        code_.place(finish);
        code_.ld(at(lamp.shadowing), A);
        copy(shadows_.cell, lamp.cell, 2);
    }

    Code code_;
    const Workspace& work_;
    Label area_, asked_, reach_, box_, levels_, polar_tables_;
    ShadowRoutines shadows_;
    std::vector<Label> go_on_;
    Routine to_cell_, ask_, find_box_, join_, load_levels_, find_table_;
};

}  // namespace

LampRoutines write_lamp_routines(const Workspace& work, const RoomReaders& readers, const PolarTables& polar,
                                 Label area) {
    LampWriter writer(work, readers, polar, area);
    LampRoutines routines;
    for (int i = 0; i < std::ssize(work.lamps); ++i) routines.take.push_back(writer.write_take(i));
    routines.go_on = writer.write_go_on();
    return routines;
}

}  // namespace lambent::gbc::lamp
