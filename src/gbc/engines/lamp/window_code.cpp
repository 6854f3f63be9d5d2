#include "gbc/engines/lamp/window_code.h"

#include "gbc/engines/lamp/new_line.h"

namespace lambent::gbc::lamp {
namespace {

// Beyond this many cells, drawing the whole window is about as quick as scrolling it.
constexpr int farthest_scroll = 8;
constexpr std::array screen_size{screen_width, screen_height}, window_size{window_columns, window_rows};

// For one axis: a word for the camera's last place in the room, and then the window's.
constexpr int limits_size = 3;

void write_find_limits(Code& code, const Workspace& work, int axis, Value limits) {
    const auto cells_beyond = [&](int size) {
        code.ld(A, at(work.room + axis));
        code.sub(size - 1);
        code.skip(if_no_carry, Runs::rarely, [&] { code.xor_(A); });
    };
    cells_beyond(screen_size[axis] / 8);
    code.ld(L, A);
    code.ld(H, 0);
    for (int i = 0; i < 3; ++i) code.add(HL, HL);
    code.ld(A, L);
    code.ld(at(limits), A);
    code.ld(A, H);
    code.ld(at(limits + 1), A);
    cells_beyond(window_size[axis]);
    code.ld(at(limits + 2), A);
}

// Keeps the camera in the room, and leaves the window's edge for it in A.
void write_aim_axis(Code& code, const Workspace& work, int axis, Value limits, Label pending_scroll) {
    const Value camera = work.settings + (setting::camera_x + 2 * axis);
    const auto at_least_zero = [&] {
        code.bit(7, H);
        code.skip(if_zero, Runs::rarely, [&] { code.ld(HL, 0); });
    };
    code.ld(A, at(work.settings + setting::follows));
    code.or_(A);
    code.ld(HL, camera);
    code.skip(if_zero, Runs::usually, [&] { code.ld(HL, work.settings + (setting::lamps + 2 * axis)); });
    follow_pointer(code);
    code.skip(if_zero, Runs::usually, [&] {
        code.ld(DE, -screen_size[axis] / 2);
        code.add(HL, DE);
    });
    at_least_zero();
    code.ld(A, at(limits));
    code.sub(L);
    code.ld(A, at(limits + 1));
    code.sbc(H);
    code.skip(if_no_carry, Runs::rarely, [&] {
        code.ld(HL, limits);
        follow_pointer(code);
    });
    code.ld(A, H);
    code.ld(at(camera + 1), A);
    code.ld(A, L);
    code.ld(at(camera), A);
    code.ld(at(pending_scroll + axis), A);

    code.ld(DE, -window_margin);
    code.add(HL, DE);
    at_least_zero();
    code.ld(A, L);
    for (int i = 0; i < 3; ++i) {
        code.srl(H);
        code.rra();
    }
    code.ld(L, A);
    code.ld(A, at(limits + 2));
    code.cp(L);
    code.skip(if_carry, Runs::usually, [&] { code.ld(A, L); });
}

// Adds DE to the origin, which stays among the slots.
void write_move_origin(Code& code, const Workspace& work) {
    load_pointer(code, work.origin);
    code.add(HL, DE);
    code.bit(1, H);
    code.skip(if_zero, Runs::rarely, [&] {
        code.ld(DE, -slots);
        code.add(HL, DE);
    });
    store_pointer(code, work.origin, H, L);
}

// For row A, which is new to the window.
void write_forget_animated_span(Code& code, const Workspace& work) {
    if (!work.animations) return;
    code.push(AF);
    code.and_(map_columns - 1);
    code.add(A);
    code.ld(HL, work.animated_spans);
    add_to_pair(code, H, L);
    code.ld(A, 255);
    code.ld(at_HL_up, A);
    code.ld(at_HL, 0);
    code.pop(AF);
}

// Runs `body` with each of the window's rows in A.
void write_each_row(Code& code, const Workspace& work, const auto& body) {
    code.ld(A, at(work.window_top));
    code.ld(C, A);
    code.repeat(B, window_rows, [&] {
        code.push(BC);
        code.ld(A, C);
        body();
        code.pop(BC);
        code.inc(C);
    });
}

}  // namespace

WindowCode::WindowCode(Code& code, const Workspace& work, const RowRoutines& rows)
    : scroll(work.reserve("scroll_ready", 2)) {
    const Label pending_scroll = work.reserve("pending_scroll", 2), goal = work.reserve("window_goal", 2);
    const Routine move_origin = append_routine(code, "move_origin", [&] { write_move_origin(code, work); });
    const std::array lines{NewLine(code, work, rows, 0), NewLine(code, work, rows, 1)};
    const Routine begin_row = append_routine(code, "begin_row", [&] {
        write_forget_animated_span(code, work);
        lines[1].write_begin();
    });
    draw_lines = append_routine(code, "draw_new_lines", [&] {
        code.call(lines[1].go_on);
        code.call(if_not_zero, lines[0].go_on.label);
        code.ret(if_zero);
        work.write_tick(code);
    });
    // Both bytes change together, in case VBlank comes between them.
    const Routine offer_scroll = append_routine(code, "offer_scroll", [&] {
        load_pointer(code, pending_scroll);
        code.di();
        store_pointer(code, scroll, H, L);
        code.ei();
    });

    const Label limits = work.reserve("camera_limits", 2 * limits_size);
    measure_room = append_routine(code, "measure_room", [&] {
        for (const int axis : {0, 1}) write_find_limits(code, work, axis, limits + axis * limits_size);
    });
    aim = append_routine(code, "aim_window", [&] {
        write_aim_axis(code, work, 0, limits, pending_scroll);
        code.ld(B, A);
        write_aim_axis(code, work, 1, limits + limits_size, pending_scroll);
        code.ld(C, A);
    });
    place = append_routine(code, "place_window", [&] {
        store_pointer(code, work.window_left, C, B);
        code.ld(HL, first_slot);
        store_pointer(code, work.origin, H, L);
    });
    reload = append_routine(code, "reload_window", [&] {
        lines[0].write_forget();
        write_each_row(code, work, [&] {
            code.call(begin_row);
            code.call(lines[1].finish);
        });
        code.call(offer_scroll);
    });
    follow = append_routine(code, "follow_camera", [&] {
        const Label moves = work.program.label(), arrived = work.program.label();
        code.call(aim);
        code.ld(HL, work.window_left);
        code.ld(A, at_HL_up);
        code.xor_(B);
        code.ld(D, A);
        code.ld(A, at_HL);
        code.xor_(C);
        code.or_(D);
        code.jr(if_not_zero, moves);
        lines[0].write_ask();
        code.jp(if_not_zero, arrived);
        lines[1].write_ask();
        code.jp(if_zero, offer_scroll.label);
        code.jp(arrived);
        code.place(moves);
        store_pointer(code, goal, C, B);
        code.ld(HL, work.window_left);
        for (const int axis : {0, 1}) {
            axis == 0 ? code.ld(A, B) : code.ld(A, C);
            code.sub(at_HL);
            code.skip(if_no_carry, Runs::rarely, [&] {
                code.cpl();
                code.inc(A);
            });
            code.ld(D, A);
            code.ld(A, farthest_scroll);
            code.cp(D);
            code.ret(if_carry);
            if (axis == 0) code.inc(HL);
        }
        for (const int axis : {0, 1}) {
            const Label again = code.here(), there = work.program.label(), back = work.program.label();
            const int slots_a_step = axis == 0 ? 1 : window_columns;
            code.ld(A, at(goal + axis));
            code.ld(HL, work.window_left + axis);
            code.cp(at_HL);
            code.jr(if_zero, there);
            code.jr(if_carry, back);
            for (const bool is_back : {false, true}) {
                if (is_back) code.place(back);
                code.call(lines[axis].finish);
                lines[1 - axis].write_window_slides(is_back);
                code.ld(HL, work.window_left + axis);
                is_back ? code.dec(at_HL) : code.inc(at_HL);
                code.ld(DE, is_back ? slots - slots_a_step : slots_a_step);
                code.call(move_origin);
                code.ld(A, at(work.window_left + axis));
                if (!is_back) code.add(window_size[axis] - 1);
                axis == 0 ? lines[0].write_begin() : code.call(begin_row);
                code.jp(again);
            }
            code.place(there);
        }
        code.place(arrived);
        for (const int axis : {0, 1}) lines[axis].write_finish_if_in_sight(pending_scroll + axis);
        code.call(offer_scroll);
        code.or_(1);
    });
}

}  // namespace lambent::gbc::lamp
