#include "gbc/engines/lamp/new_line.h"

namespace lambent::gbc::lamp {
namespace {

// With fewer lines of the screen left, a row is drawn in parts of so many cells. Each part costs two lines more.
constexpr int lines_for_a_whole_row = 64, cells_in_a_part = 6;

}  // namespace

NewLine::NewLine(Code& code, const Workspace& work, const RowRoutines& rows, int axis)
    : code_(code),
      work_(work),
      axis_(axis),
      place_(work.reserve(axis == 0 ? "new_column" : "new_row")),
      cells_left_(work.reserve(axis == 0 ? "left_of_column" : "left_of_row")) {
    for (const bool pauses : {false, true}) {
        (pauses ? go_on : finish) = append_routine(code, "", [&] {
            const Label top = code.here();
            write_ask();
            if (pauses) {
                code.skip(if_not_zero, Runs::rarely, [&] {
                    code.inc(A);
                    code.ret();
                });
            } else {
                code.ret(if_zero);
            }
            write_find_rest();
            axis == 0 ? write_draw_column(rows, pauses) : write_draw_row(rows, pauses);
            if (!pauses) return;
            if (axis == 0) return code.or_(1);
            work.write_tick(code);
            code.jr(if_not_zero, top);
        });
    }
}

void NewLine::write_begin() const {
    code_.ld(at(place_), A);
    store(code_, cells_left_, length());
}

void NewLine::write_forget() const { store(code_, cells_left_, 0); }

void NewLine::write_ask() const {
    code_.ld(A, at(cells_left_));
    code_.or_(A);
}

// The cell that comes in at the line's start belongs to the other new line.
void NewLine::write_window_slides(bool back) const {
    code_.ld(HL, cells_left_);
    code_.ld(A, at_HL);
    code_.dec(A);
    code_.cp(back ? length() : length() - 1);
    code_.skip(if_no_carry, Runs::usually, [&] { back ? code_.dec(at_HL) : code_.inc(at_HL); });
}

// The screen shows neither of the window's outer lines only when it starts exactly one cell into it.
void NewLine::write_finish_if_in_sight(Value scroll) const {
    code_.ld(A, at(work_.window_left + axis_));
    code_.ld(HL, place_);
    code_.ld(C, A);
    for (int i = 0; i < 3; ++i) code_.add(A);
    code_.ld(B, A);
    code_.ld(A, at(scroll));
    code_.sub(B);
    code_.ld(B, A);
    code_.ld(A, C);
    code_.cp(at_HL);
    code_.ld(A, B);
    code_.skip(if_not_zero, Runs::usually, [&] {
        code_.ld(A, 2 * 8);
        code_.sub(B);
    });
    code_.cp(8 + 1);
    code_.call(if_no_carry, finish.label);
}

// Starts the run at the first of the A cells that are left, and leaves their number in B.
void NewLine::write_find_rest() const {
    code_.ld(B, A);
    code_.ld(A, at(work_.window_left + (1 - axis_)));
    code_.add(length());
    code_.sub(B);
    (axis_ == 0 ? work_.row : work_.first).store(code_);
    code_.ld(A, at(place_));
    (axis_ == 0 ? work_.first : work_.row).store(code_);
}

void NewLine::write_draw_column(const RowRoutines& rows, bool pauses) const {
    const Label done = work_.program.label();
    code_.ld(A, 1);
    work_.count.store(code_);
    code_.call(rows.begin_run);
    const Label top = code_.here();
    code_.call(rows.reload);
    code_.ld(HL, cells_left_);
    code_.dec(at_HL);
    code_.jr(if_zero, done);
    if (pauses) {
        code_.bit(0, at_HL);
        code_.skip(if_not_zero, Runs::usually, [&] {
            work_.write_tick(code_);
            code_.ret(if_zero);
        });
    }
    code_.call(rows.next_row);
    code_.jr(top);
    code_.place(done);
}

void NewLine::write_draw_row(const RowRoutines& rows, bool pauses) const {
    if (pauses) {
        code_.ld(A, at(work_.clock + 1));
        code_.cp(lines_for_a_whole_row);
        code_.skip(if_no_carry, Runs::rarely, [&] {
            code_.ld(A, B);
            code_.cp(cells_in_a_part);
            code_.skip(if_carry, Runs::usually, [&] { code_.ld(B, cells_in_a_part); });
        });
    }
    code_.ld(HL, cells_left_);
    code_.ld(A, at_HL);
    code_.sub(B);
    code_.ld(at_HL, A);
    code_.ld(A, B);
    work_.count.store(code_);
    code_.call(rows.begin_run);
    code_.call(rows.reload);
}

}  // namespace lambent::gbc::lamp
