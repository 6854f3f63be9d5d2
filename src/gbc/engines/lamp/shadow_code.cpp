// HL is on a cell of the shadows, which first holds whether it is a wall. DE is on the darkness that the last row
// passed on, which this row's replaces. B is the darkness from the cell beside this one, and C from the diagonal one.
#include "gbc/engines/lamp/shadow_code.h"

#include <map>

#include "gbc/engines/lamp/shadows.h"

namespace lambent::gbc::lamp {
namespace {

// Between two looks at the clock: about seven lines of the screen. Fewer would keep time better, and spend more on it.
constexpr int rows_at_once = 3;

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
          shadows_(work.reserve("new_shadows", side_ * side_)),
          place_(work.reserve("shadows_place", 2)),
          next_step_(work.reserve("shadows_step", 2)),
          any_wall_(work.reserve("any_wall")) {}

    ShadowRoutines write() {
        write_steps();
        const Label first_step = code_.program().label();
        const Routine begin = append_routine(code_, "begin_shadows", [&] {
            store(code_, next_step_, sm83::low(first_step));
            store(code_, next_step_ + 1, sm83::high(first_step));
        });
        pause_ = append_routine(code_, "", [&] {
            work_.write_tick(code_);
            code_.ret(if_not_zero);
            code_.pop(HL);
            store_pointer(code_, next_step_, H, L);
            code_.pop(DE);
            code_.xor_(A);
        });
        find_columns_ = append_routine(code_, "", [&] { write_find_columns(); });
        gather_row_ = append_routine(code_, "gather_walls", [&] { write_gather_row(); });
        std::vector<Routine> rows{Routine{}};
        for (int y = 1; y <= cells_; ++y) rows.push_back(append_routine(code_, "", [&] { write_row(y); }));
        const Routine go_on = append_routine(code_, "cast_shadows", [&] {
            code_.push(DE);
            load_pointer(code_, next_step_);
            code_.jp(HL);
            code_.place(first_step);
            write_gather();
            code_.ld(A, at(any_wall_));
            code_.and_(wall_bit);
            code_.skip(if_not_zero, Runs::rarely, [&] {
                code_.pop(DE);
                code_.ld(A, LampMemory::open);
                code_.ret();
            });
            write_cast(rows);
            code_.pop(DE);
            code_.ld(HL, shadows_);
            code_.repeat(B, side_, [&] { write_copy_row(); });
            code_.ld(A, LampMemory::shadowed);
        });
        return {place_, begin, go_on};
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
        code_.ld(HL, shadows_ + ((cells_ + y) * side_ + cells_));
        code_.ld(DE, passed + cells_);
    }

    void write_copy_row() {
        for (int x = 0; x < side_; ++x) {
            code_.ld(A, at_HL_up);
            code_.ld(at_DE, A);
            code_.inc(DE);
        }
    }

    void write_cast(std::span<const Routine> rows) {
        point_at_row(0, passed_);
        write_row(0);
        code_.ld(HL, passed_);
        code_.ld(DE, passed_ + side_);
        write_copy_row();
        int rows_done = 1;
        for (const int way : {1, -1}) {
            for (int y = 1; y <= cells_; ++y) {
                if (rows_done++ % rows_at_once == 0) code_.call(pause_);
                point_at_row(way * y, passed_ + (way > 0 ? 0 : side_));
                code_.call(rows[y]);
            }
        }
        code_.call(pause_);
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
        code_.ld(HL, shadows_);
        code_.xor_(A);
        code_.ld(at(any_wall_), A);
        code_.repeat(E, side_, [&] {
            for (int x = 0; x < side_; ++x) code_.ld(at_HL_up, A);
        });
        for (int first = 0; first < side_; first += rows_at_once) {
            code_.ld(HL, shadows_ + first * side_);
            code_.call(find_columns_);
            code_.ld(B, first - cells_);
            for (int y = first; y < std::min(first + rows_at_once, side_); ++y) code_.call(gather_row_);
            code_.call(pause_);
        }
    }

    // Makes the run the columns that are in the room, and moves HL past those before them.
    void write_find_columns() {
        code_.ld(A, at(place_));
        code_.ld(B, A);
        code_.sub(cells_);
        code_.skip(if_no_carry, Runs::rarely, [&] { code_.xor_(A); });
        work_.first.store(code_);
        code_.ld(E, A);
        code_.add(cells_);
        code_.sub(B);
        add_to_pair(code_, H, L);
        code_.ld(A, at(work_.room));
        code_.ld(C, A);
        code_.ld(A, B);
        add_up_to_255(code_, cells_);
        code_.cp(C);
        code_.skip(if_carry, Runs::rarely, [&] { code_.ld(A, C); });
        code_.sub(E);
        code_.inc(A);
        work_.count.store(code_);
    }

    // For the row that is B below the lamp's, into HL. It moves both on.
    void write_gather_row() {
        const Label next_row = code_.program().label();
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
    }

    Code& code_;
    const Workspace& work_;
    const RoomReaders& readers_;
    int cells_, side_, reach_;
    Label passed_, shadows_, place_, next_step_, any_wall_;
    Routine pause_, find_columns_, gather_row_;
    std::map<Step, Label> steps_;
};

}  // namespace

ShadowRoutines write_shadow_routines(Code& code, const Workspace& work, const RoomReaders& readers) {
    return ShadowWriter(code, work, readers).write();
}

}  // namespace lambent::gbc::lamp
