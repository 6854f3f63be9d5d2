#pragma once

#include "gbc/engines/lamp/row_code.h"

namespace lambent::gbc::lamp {

// The column or the row that scrolling has brought into the window. It can take most of a frame, so it is drawn in
// whatever time there is before it comes into sight.
class NewLine {
public:
    // A column if the window moves along axis 0. It appends its routines to `code`, and later writes there too.
    NewLine(Code& code, const Workspace& work, const RowRoutines& rows, int axis);

    // For the room's column or row A. None may be waiting.
    void write_begin() const;
    void write_forget() const;
    // Sets Z if none waits.
    void write_ask() const;
    // For when the window moves a cell along the line.
    void write_window_slides(bool back) const;
    // `scroll` is what the screen will have on this axis.
    void write_finish_if_in_sight(Value scroll) const;

    Routine finish;
    Routine go_on;  // sets Z, with 0 in A, if the time runs out first

private:
    int length() const { return axis_ == 0 ? window_rows : window_columns; }
    void write_find_rest() const;
    void write_draw_column(const RowRoutines& rows, bool pauses) const;
    void write_draw_row(const RowRoutines& rows, bool pauses) const;

    Code& code_;
    const Workspace& work_;
    int axis_;
    Label place_, cells_left_;  // those that are left are its last
};

}  // namespace lambent::gbc::lamp
