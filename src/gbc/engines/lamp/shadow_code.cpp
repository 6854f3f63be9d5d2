// HL is on a cell of the shadows, which first holds whether it is a wall. DE is on the darkness that the last row
// passed on, which this row's replaces. B is the darkness from the cell beside this one, and C from the diagonal one.
#include "gbc/engines/lamp/shadow_code.h"

#include <map>

#include "gbc/engines/lamp/shadows.h"

namespace lambent::gbc::lamp {
namespace {

class ShadowWriter {
public:
    ShadowWriter(Code& code, const Workspace& work, const RoomReaders& readers)
        : code_(code),
          work_(work),
          readers_(readers),
          cells_(work.map.shadow_cells()),
          side_(2 * cells_ + 1),
          reach_(work.map.pool(work.map.light.radius).reach()),
          passed_(work.reserve("passed", 2 * side_)),
          start_(work.reserve("shadows_start", 2)),
          place_(work.reserve("shadows_place", 2)),
          any_wall_(work.reserve("any_wall")) {}

    Routine write() {
        write_steps();
        const Routine gather = append_routine(code_, "gather_walls", [&] { write_gather(); });
        std::vector<Routine> rows{Routine{}};
        for (int y = 1; y <= cells_; ++y) rows.push_back(append_routine(code_, "", [&] { write_row(y); }));
        return append_routine(code_, "cast_shadows", [&] {
            code_.call(gather);
            code_.ld(A, at(any_wall_));
            code_.and_(wall_bit);
            code_.ld(A, LampMemory::open);
            code_.ret(if_zero);
            point_at_row(0, passed_);
            write_row(0);
            code_.ld(HL, passed_);
            code_.ld(DE, passed_ + side_);
            code_.repeat(B, side_, [&] {
                code_.ld(A, at_HL_up);
                code_.ld(at_DE, A);
                code_.inc(DE);
            });
            for (const int way : {1, -1}) {
                for (int y = 1; y <= cells_; ++y) {
                    point_at_row(way * y, passed_ + (way > 0 ? 0 : side_));
                    code_.call(rows[y]);
                }
            }
            code_.ld(A, LampMemory::shadowed);
        });
    }

private:
    static constexpr int wall_bit = cell::wall >> 8;

    // How a cell finds its darkness. Each leaves HL and DE on the next cell.
    struct Step {
        int way;        // 1 to the right, and -1 to the left
        bool is_steep;  // so its straight neighbour is in the last row
        int quarters;
        bool is_on_axis;

        auto operator<=>(const Step&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
    };

    Step step_at(int x, int y, int way) const { return {way, x <= y, diagonal_quarters(x, y), x == 0 || y == 0}; }
    // Of the row, those that a lamp anywhere in the middle cell might light.
    int cells_in_row(int y) const {
        int x = 0;
        while (x < cells_ && Polar({8 * (x + 1) - 4, std::max(0, 8 * y - 4)}).distance <= reach_) ++x;
        return x;
    }

    void write_advance(int way) {
        code_.ld(at_DE, A);
        way > 0 ? code_.inc(HL) : code_.dec(HL);
        way > 0 ? code_.inc(DE) : code_.dec(DE);
    }

    // The ends that all steps share. A is a mix for an open cell, and the least of its neighbours for a wall.
    std::pair<Label, Label> write_endings(int way) {
        const auto finish = [&](int shadow, int passed) {
            code_.ld(at_HL, shadow);
            code_.ld(A, passed);
            code_.ld(B, A);
            write_advance(way);
            code_.ret();
        };
        const Label dark = code_.program().label(), open = code_.here();
        code_.cp(darkness::full);
        code_.jr(if_no_carry, dark);
        code_.ld(B, A);
        code_.swap(A);
        code_.and_(0x0F);
        code_.ld(at_HL, A);
        code_.ld(A, B);
        write_advance(way);
        code_.ret();
        const Label wall = code_.here();
        code_.cp(darkness::lights_walls);
        code_.skip(if_no_carry, Runs::usually, [&] { finish(0, darkness::lit_wall); });
        code_.cp(darkness::lit_wall + 1);
        code_.jr(if_no_carry, dark);
        finish(dim_wall_shadow, darkness::dim_wall);
        code_.place(dark);
        finish(total_shadow, darkness::total);
        return {open, wall};
    }

    void write_step(const Step& step, Label open, Label wall, Label wall_among_three) {
        if (step.is_on_axis) {
            step.is_steep ? code_.ld(A, at_DE) : code_.ld(A, B);
            code_.ld(C, A);
            code_.bit(5, at_HL);
            code_.jp(if_zero, open);
            return code_.jp(wall);
        }
        static_assert(wall_bit == 1 << 5);
        code_.bit(5, at_HL);
        code_.jp(if_not_zero, wall_among_three);
        if (step.is_steep) {
            code_.ld(A, at_DE);
            code_.ld(B, A);
        }
        step.quarters == 4 ? code_.ld(A, C) : code_.ld(A, B);
        if (step.quarters % 4 != 0) {
            code_.add(C);
            code_.rra();
        }
        if (step.quarters % 2 != 0) {
            step.quarters == 1 ? code_.add(B) : code_.add(C);
            code_.rra();
        }
        if (step.is_steep) {
            code_.ld(C, B);
        } else {
            code_.ld(B, A);
            code_.ld(A, at_DE);
            code_.ld(C, A);
            code_.ld(A, B);
        }
        code_.jp(open);
    }

    void write_steps() {
        for (const int way : {1, -1}) {
            const auto [open, wall] = write_endings(way);
            const Label wall_among_three = code_.here();
            const auto least_with = [&](auto other) {
                code_.cp(other);
                code_.skip(if_carry, Runs::usually, [&] { code_.ld(A, other); });
            };
            code_.ld(A, B);
            least_with(C);
            code_.ld(B, A);
            code_.ld(A, at_DE);
            code_.ld(C, A);
            least_with(B);
            code_.jr(wall);
            for (int y = 0; y <= cells_; ++y) {
                for (int x = y == 0 || way < 0; x <= cells_in_row(y); ++x) {
                    const auto [known, is_new] = steps_.try_emplace(step_at(x, y, way));
                    if (!is_new) continue;
                    known->second = code_.here();
                    write_step(known->first, open, wall, wall_among_three);
                }
            }
        }
    }

    void point_at_row(int y, Value passed) {
        load_pointer(code_, start_);
        code_.ld(DE, (cells_ + y) * side_ + cells_);
        code_.add(HL, DE);
        code_.ld(DE, passed + cells_);
    }

    void write_row(int y) {
        code_.push(HL);
        code_.push(DE);
        if (y == 0) {
            code_.xor_(A);
            code_.ld(at_HL, A);
            code_.ld(B, A);
            write_advance(1);
        } else {
            code_.call({steps_.at(step_at(0, y, 1))});
        }
        code_.push(BC);
        for (const int way : {1, -1}) {
            for (int x = 1; x <= cells_in_row(y); ++x) code_.call({steps_.at(step_at(x, y, way))});
            if (way < 0) break;
            code_.pop(BC);
            code_.pop(DE);
            code_.pop(HL);
            code_.dec(DE);
            code_.dec(HL);
        }
    }

    // Copies the high byte of each cell that is in the room, and clears the rest.
    void write_gather() {
        Program& program = code_.program();
        const Label next_row = program.label();
        store_pointer(code_, start_, D, E);
        store_pointer(code_, place_, C, B);
        code_.ld(H, D);
        code_.ld(L, E);
        code_.xor_(A);
        code_.ld(at(any_wall_), A);
        code_.repeat(E, side_, [&] {
            for (int x = 0; x < side_; ++x) code_.ld(at_HL_up, A);
        });

        // The columns, and in `scratch` how many of the first are beyond the room.
        code_.ld(A, B);
        code_.sub(cells_);
        code_.skip(if_no_carry, Runs::rarely, [&] { code_.xor_(A); });
        work_.first.store(code_);
        code_.ld(E, A);
        code_.add(cells_);
        code_.sub(B);
        work_.scratch.store(code_);
        code_.ld(A, B);
        add_up_to_255(code_, cells_);
        code_.ld(HL, work_.room);
        code_.cp(at_HL);
        code_.skip(if_carry, Runs::rarely, [&] { code_.ld(A, at_HL); });
        code_.sub(E);
        code_.inc(A);
        work_.count.store(code_);

        load_pointer(code_, start_);
        work_.scratch.load(code_);
        add_to_pair(code_, H, L);
        code_.ld(B, -cells_);
        const Label top = code_.here();
        // Adding a negative offset carries unless it passes row 0, and a positive one only if it passes row 255.
        code_.ld(A, at(place_ + 1));
        code_.add(B);
        work_.row.store(code_);
        code_.ld(C, A);
        code_.rra();
        code_.xor_(B);
        code_.add(A);
        code_.jr(if_carry, next_row);
        code_.ld(A, at(work_.room + 1));
        code_.cp(C);
        code_.jr(if_carry, next_row);
        code_.push(BC);
        code_.push(HL);
        code_.call(readers_.read_cells);
        code_.pop(DE);
        code_.push(DE);
        code_.ld(HL, work_.cells + 1);
        work_.count.load(code_);
        code_.ld(B, A);
        code_.ld(A, at(any_wall_));
        code_.ld(C, A);
        code_.loop(1, if_not_zero, [&] {
            code_.ld(A, at_HL_up);
            code_.inc(HL);
            code_.ld(at_DE, A);
            code_.inc(DE);
            code_.or_(C);
            code_.ld(C, A);
            code_.dec(B);
        });
        code_.ld(at(any_wall_), A);
        code_.pop(HL);
        code_.pop(BC);
        code_.place(next_row);
        code_.ld(DE, side_);
        code_.add(HL, DE);
        code_.inc(B);
        code_.ld(A, B);
        code_.cp(cells_ + 1);
        code_.jr(if_not_zero, top);
    }

    Code& code_;
    const Workspace& work_;
    const RoomReaders& readers_;
    int cells_, side_, reach_;
    Label passed_, start_, place_, any_wall_;
    std::map<Step, Label> steps_;
};

}  // namespace

Routine write_cast_shadows(Code& code, const Workspace& work, const RoomReaders& readers) {
    return ShadowWriter(code, work, readers).write();
}

}  // namespace lambent::gbc::lamp
