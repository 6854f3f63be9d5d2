#include "gbc/engines/lamp/update_code.h"

#include "gbc/hosts/tile_sharer.h"

namespace lambent::gbc::lamp {
namespace {

constexpr int full_day = 3;  // of Workspace::day_phase
constexpr int animation_size = 5;

class UpdateWriter {
public:
    UpdateWriter(Code& code, const Workspace& work, const RowRoutines& rows, const LampRoutines& lamps, Label area)
        : code_(code),
          work_(work),
          rows_(rows),
          lamps_(lamps),
          area_(area),
          next_lamp_(work.reserve("next_lamp")),
          animating_(work.reserve("animating")),
          animation_due_(sharer_ ? sharer_->animations_changed : work.reserve("animation_due")) {
        tick_ = append_routine(code_, "tick_clock", [&] { work_.write_tick(code_); });
        wanted_phase_ = append_routine(code_, "wanted_day_phase", [&] { write_wanted_phase(); });
        whole_window_ = append_routine(code_, "area_is_window", [&] { write_whole_window(); });
        clip_ = append_routine(code_, "clip_run", [&] { write_clip(); });
        draw_area_ = append_routine(code_, "draw_area", [&] { write_draw_area(); });
    }

    Routine write_restart_animations() {
        if (sharer_) return append_routine(code_, "restart_animations", [] {});
        std::vector<Label> lists;
        for (const TileAnimation& animation : work_.map.animations) {
            lists.push_back(code_.here());
            for (const auto& [held, frames] : animation.frames) {
                code_.byte(frames);
                code_.word(held);
            }
            code_.byte(0);
            code_.word(lists.back());
        }
        if (!lists.empty())
            step_animations_ = append_routine(code_, "step_animations", [&] { write_step_animations(); });
        return append_routine(code_, "restart_animations", [&] {
            if (lists.empty()) return;
            for (std::size_t i = 0; i < lists.size(); ++i) {
                code_.ld(HL, work_.animations + static_cast<int>(animation_size * i + 2));
                for (const Value byte : {Value(1), sm83::low(lists[i]), sm83::high(lists[i])}) {
                    code_.ld(A, byte);
                    code_.ld(at_HL_up, A);
                }
            }
            code_.call(step_animations_);
        });
    }

    void write_redraw(const WindowCode& window) {
        code_.call(window.measure_room);
        code_.call(window.aim);
        code_.call(window.place);
        code_.call(wanted_phase_);
        code_.ld(at(work_.day_phase), A);
        work_.host.write_ask_to_draw(code_);
        code_.xor_(A);
        code_.ld(at(next_lamp_), A);
        code_.ld(at(work_.casting), A);
        for (const LampMemory& lamp : work_.lamps) {
            for (const Value byte : {lamp.box + 1, Value(lamp.shadowing), Value(lamp.levels_radius)})
                code_.ld(at(byte), A);
        }
        const Label go_on = work_.program.label();
        for (const Label take : lamps_.take) {
            work_.write_call_far(code_, take);
            code_.call({go_on});
        }
        for (const Value byte : {area_ + 1, Value(animating_), Value(animation_due_)}) code_.ld(at(byte), A);
        for (const LampMemory& lamp : work_.lamps) code_.ld(at(lamp.wait), A);
        code_.jp(window.reload.label);
        code_.place(go_on);
        code_.ld(A, at(work_.casting));
        code_.or_(A);
        code_.ret(if_zero);
        work_.write_call_far(code_, lamps_.go_on);
        code_.jr(go_on);
    }

    void write_update(const WindowCode& window, const ColorCode& colors, const Routine& redraw) {
        Program& program = work_.program;
        const Label next = program.label(), draw = program.label();
        code_.ld(at(work_.clock + 1), A);
        code_.ldh(A, at_high(reg::LY));
        code_.ld(at(work_.clock), A);
        if (step_animations_) code_.call(step_animations_);
        code_.ld(HL, work_.lamps[0].wait);
        code_.ld(BC, 0x0100);
        for (std::size_t i = 0; i < work_.lamps.size(); ++i) {
            code_.ld(A, at_HL);
            code_.sub(B);
            code_.adc(C);
            code_.ld(at_HL_up, A);
        }
        code_.call(window.follow);
        code_.skip(if_zero, Runs::rarely, [&] {
            code_.call(if_carry, redraw.label);
            code_.call(window.draw_lines);
            code_.ret(if_zero);
        });
        // Such a host gives no lines when it can spare none.
        if (sharer_) {
            code_.ld(A, at(work_.clock + 1));
            code_.or_(A);
            code_.ret(if_zero);
        }
        code_.ld(A, at(area_ + 1));
        code_.or_(A);
        code_.jr(if_zero, next);
        code_.place(draw);
        code_.call(draw_area_);
        code_.ret(if_zero);

        code_.place(next);
        if (work_.animations) store(code_, animating_, 0);
        write_step_day(colors, draw);
        if (sharer_) {
            code_.ld(HL, sharer_->sun + 2);
            code_.srl(at_HL);
            code_.skip(if_no_carry, Runs::rarely, [&] {
                code_.call(whole_window_);
                code_.jp(draw);
            });
        }
        if (work_.animations) {
            code_.ld(HL, animation_due_);
            code_.srl(at_HL);
            code_.skip(if_no_carry, Runs::rarely, [&] {
                store(code_, animating_, 1);
                code_.call(whole_window_);
                code_.jp(draw);
            });
        }
        write_take_a_lamp(draw);
    }

private:
    // 0 or full_day, in A.
    void write_wanted_phase() {
        const LightControls& controls = work_.host.controls.value();
        code_.ld(A, at(controls.given));
        code_.bit(LightControls::ambient_bit, A);
        code_.ld(A, is_daylight(work_.map.light.ambient) ? full_day : 0);
        code_.ret(if_zero);
        static_assert(least_daylight == 0xF0);
        code_.ld(HL, controls.ambient);
        code_.ld(A, at_HL_up);
        code_.and_(at_HL);
        code_.inc(HL);
        code_.and_(at_HL);
        code_.add(256 - least_daylight);
        code_.sbc(A);
        code_.and_(full_day);
    }

    void write_whole_window() {
        code_.ld(HL, area_);
        for (const int axis : {1, 0}) {
            code_.ld(A, at(work_.window_left + axis));
            code_.ld(at_HL_up, A);
            code_.ld(A, axis == 0 ? window_columns : window_rows);
            code_.ld(at_HL_up, A);
        }
    }

    // Makes the run the part of the C columns from A on that is in the window. Sets Z if there is none.
    void write_clip() {
        code_.ld(HL, work_.window_left);
        code_.sub(at_HL);
        code_.ld(B, A);
        code_.add(C);
        code_.bit(7, B);
        code_.skip(if_zero, Runs::rarely, [&] {
            code_.ld(B, 0);
            code_.skip(if_carry, Runs::rarely, [&] { code_.xor_(A); });
        });
        code_.cp(window_columns);
        code_.skip(if_carry, Runs::rarely, [&] { code_.ld(A, window_columns); });
        code_.sub(B);
        code_.skip(if_no_carry, Runs::rarely, [&] { code_.xor_(A); });
        work_.count.store(code_);
        code_.ret(if_zero);
        code_.ld(C, A);
        code_.ld(A, B);
        code_.add(at_HL);
        work_.first.store(code_);
        code_.or_(C);
    }

    void write_animated_row(Label skipped) {
        work_.row.load(code_);
        code_.and_(map_columns - 1);
        code_.add(A);
        code_.ld(HL, work_.animated_spans);
        add_to_pair(code_, H, L);
        // The span only grows while its row is in the window, so it is first cut down to that.
        code_.ld(A, at(work_.window_left));
        code_.ld(B, A);
        code_.cp(at_HL);
        code_.skip(if_no_carry, Runs::usually, [&] { code_.ld(A, at_HL); });
        code_.ld(D, A);
        code_.inc(HL);
        code_.ld(A, B);
        code_.add(window_columns - 1);
        code_.cp(at_HL);
        code_.skip(if_carry, Runs::usually, [&] { code_.ld(A, at_HL); });
        code_.sub(D);
        code_.jp(if_carry, skipped);
        code_.inc(A);
        work_.count.store(code_);
        code_.ld(A, D);
        work_.first.store(code_);
        code_.call(rows_.begin_run);
        code_.call(rows_.reload_animated);
    }

    // Takes the area's first row off it, into A. Keeps the other registers but HL.
    void write_take_row() {
        code_.ld(HL, area_);
        code_.ld(A, at_HL);
        code_.inc(at_HL);
        code_.inc(HL);
        code_.dec(at_HL);
    }

    // Sets carry if row A is in the window.
    void write_is_in_window() {
        code_.ld(HL, work_.window_top);
        code_.sub(at_HL);
        code_.cp(window_rows);
    }

    // Draws the area's rows from the top, and at least one. Sets Z, with 0 in A, if the time runs out.
    void write_draw_area() {
        Program& program = work_.program;
        const Label skipped = program.label(), finished = program.label();
        code_.ld(HL, area_ + 3);
        code_.ld(A, at_HL_down);
        code_.ld(C, A);
        code_.ld(A, at_HL_down);
        code_.call(clip_);
        code_.jr(if_zero, finished);
        const Label seek = code_.here();
        write_take_row();
        work_.row.store(code_);
        write_is_in_window();
        code_.jr(if_no_carry, skipped);
        const Label animate = program.label();
        if (work_.animations) {
            code_.ld(HL, animating_);
            code_.bit(0, at_HL);
            code_.jr(if_not_zero, animate);
        }
        // A holds the row's place in the window. The area ends where that does.
        code_.cpl();
        code_.add(window_rows);
        code_.ld(HL, area_ + 1);
        code_.cp(at_HL);
        code_.skip(if_no_carry, Runs::rarely, [&] { code_.ld(at_HL, A); });
        code_.call(rows_.begin_run);
        code_.call(rows_.relight);
        const Label drawn = code_.here();
        work_.write_tick(code_);
        code_.ret(if_zero);
        code_.ld(HL, area_ + 1);
        code_.dec(at_HL);
        code_.bit(7, at_HL);
        code_.jr(if_not_zero, finished);
        code_.dec(HL);
        code_.inc(at_HL);
        code_.call(rows_.relight_next);
        code_.jr(drawn);

        code_.place(skipped);
        code_.ld(A, at(area_ + 1));
        code_.or_(A);
        code_.jr(if_not_zero, seek);
        code_.place(finished);
        store(code_, area_ + 1, 0);
        code_.ld(A, at(work_.clock + 1));
        code_.or_(A);
        code_.ret();
        if (!work_.animations) return;
        code_.place(animate);
        write_animated_row(skipped);
        code_.call(tick_);
        code_.jp(if_not_zero, skipped);
    }

    // The phase moves one step at a time. Colours change only between 1 and 2, when no cell that is shown minds.
    void write_step_day(const ColorCode& colors, Label draw) {
        const Label settled = work_.program.label();
        code_.call(wanted_phase_);
        code_.ld(HL, work_.day_phase);
        code_.ld(B, at_HL);
        code_.cp(B);
        code_.jr(if_zero, settled);
        code_.sbc(A);
        code_.or_(1);
        code_.add(B);
        code_.ld(C, A);
        code_.ld(A, at(colors.shown_by_day));
        code_.xor_(B);
        code_.and_(2);
        code_.ld(A, 0);
        code_.ret(if_not_zero);
        code_.ld(at_HL, C);
        code_.ld(A, C);
        code_.xor_(B);
        code_.and_(2);
        code_.skip(if_zero, Runs::rarely, [&] {
            work_.host.write_ask_to_draw(code_);
            code_.xor_(A);
            code_.ret();
        });
        code_.call(whole_window_);
        code_.jp(draw);
        code_.place(settled);
    }

    Value radius_asked(int lamp) const {
        return work_.settings + (setting::lamps + lamp * setting::lamp_size + setting::lamp_radius);
    }

    // Lamps take turns. Returns with 1 in A if none needs drawing, and with 0 if one is half taken.
    void write_take_a_lamp(Label draw) {
        const auto count = static_cast<int>(work_.lamps.size());
        const Label turns = work_.program.label(), taken = work_.program.label(), tried = work_.program.label();
        const Label go_on = work_.program.label();
        code_.ld(B, count);
        code_.ld(A, at(work_.casting));
        code_.or_(A);
        code_.jp(if_not_zero, go_on);
        if (count > 1) {
            // Most games light one lamp, most of the time.
            for (int i = 1; i < count; ++i) {
                for (const Value radius : {radius_asked(i), work_.lamps[i].taken + setting::lamp_radius}) {
                    code_.ld(HL, radius);
                    code_.or_(at_HL);
                }
            }
            code_.skip(if_not_zero, Runs::usually, [&] {
                code_.ld(at(next_lamp_), A);
                code_.ld(B, 1);
            });
        }
        const Label top = code_.here();
        code_.push(BC);
        code_.ld(HL, next_lamp_);
        code_.ld(A, at_HL);
        for (int i = 0; i < count; ++i) {
            code_.sub(1);
            code_.skip(if_no_carry, Runs::rarely, [&] {
                const LampMemory& lamp = work_.lamps[i];
                code_.ld(at_HL, (i + 1) % count);
                // One that is off and was off needs no far call.
                code_.ld(A, at(radius_asked(i)));
                code_.ld(HL, lamp.taken + setting::lamp_radius);
                code_.or_(at_HL);
                code_.jp(if_zero, tried);
                code_.ld(A, at(lamp.wait));
                code_.or_(A);
                code_.jp(if_not_zero, tried);
                work_.write_call_far(code_, lamps_.take[i]);
                code_.jp(taken);
            });
        }
        code_.place(go_on);
        code_.push(BC);
        work_.write_call_far(code_, lamps_.go_on);
        code_.place(taken);
        code_.ld(A, at(area_ + 1));
        code_.or_(A);
        code_.jr(if_not_zero, turns);
        code_.ld(A, at(work_.casting));
        code_.or_(A);
        code_.skip(if_zero, Runs::rarely, [&] {
            code_.pop(BC);
            code_.xor_(A);
            code_.ret();
        });
        code_.place(tried);
        code_.pop(BC);
        code_.dec(B);
        code_.jp(if_not_zero, top);
        code_.ld(A, 1);
        code_.ret();
        code_.place(turns);
        code_.pop(BC);
        code_.jp(draw);
    }

    void write_step_animations() {
        code_.ld(HL, work_.animations + 2);
        code_.repeat(B, static_cast<int>(work_.map.animations.size()), [&] {
            code_.dec(at_HL);
            code_.skip(if_not_zero, Runs::rarely, [&] {
                code_.push(HL);
                code_.ld(D, H);
                code_.ld(E, L);
                code_.inc(HL);
                follow_pointer(code_);
                code_.ld(A, at_HL_up);
                code_.or_(A);
                code_.skip(if_not_zero, Runs::rarely, [&] {
                    follow_pointer(code_);
                    code_.ld(A, at_HL_up);
                });
                code_.ld(C, A);
                code_.dec(DE);
                code_.dec(DE);
                for (int i = 0; i < animation_size; ++i) {
                    if (i < 2) code_.ld(A, at_HL_up);
                    if (i == 2) code_.ld(A, C);
                    if (i == 3) code_.ld(A, L);
                    if (i == 4) code_.ld(A, H);
                    code_.ld(at_DE, A);
                    code_.inc(DE);
                }
                store(code_, animation_due_, 1);
                code_.pop(HL);
            });
            code_.ld(DE, animation_size);
            code_.add(HL, DE);
        });
    }

    Code& code_;
    const Workspace& work_;
    const TileSharer* sharer_ = TileSharer::of(work_.host);
    const RowRoutines& rows_;
    const LampRoutines& lamps_;
    Label area_, next_lamp_, animating_, animation_due_;
    Routine tick_, wanted_phase_, whole_window_, clip_, draw_area_, step_animations_;
};

}  // namespace

UpdateCode::UpdateCode(Code& code, const Workspace& work, const RowRoutines& rows, const WindowCode& window,
                       const ColorCode& colors, const LampRoutines& lamps, Label area) {
    UpdateWriter writer(code, work, rows, lamps, area);
    restart_animations = writer.write_restart_animations();
    redraw = {code.here("lambent_redraw")};
    writer.write_redraw(window);
    update = {code.here("lambent_run_update")};
    writer.write_update(window, colors, redraw);
}

}  // namespace lambent::gbc::lamp
