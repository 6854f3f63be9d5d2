#include "gbc/hosts/viewer/controls.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "gbc/hosts/viewer/pad.h"

namespace lambent::gbc {
namespace {

constexpr int at_rest = 128;
constexpr int highest_zenith = 4;
constexpr int lowest_zenith = 112;

// Timed views each take their own share of a turn.
int view_at_turn(const Subject& subject, int run, int angle) {
    if (std::ssize(subject.view_milliseconds) != run) return angle * run / 256;
    std::vector<std::int64_t> ends(run);
    std::inclusive_scan(subject.view_milliseconds.begin(), subject.view_milliseconds.end(), ends.begin(), std::plus(),
                        std::int64_t{0});
    return static_cast<int>(std::ranges::upper_bound(ends, angle * ends.back() / 256) - ends.begin());
}

}  // namespace

Controls::Controls(Program& program, const Subject& subject, const EngineCode& engine)
    : scroll_range_(engine.scroll_range), presets_(engine.presets), rows_(subject.rows) {
    const int run = static_cast<int>(subject.views.size()) / rows_;
    const double turns_a_frame = subject.views_per_second / run / refresh_rate;
    animation_step_ = static_cast<int>(std::min(32767L, std::lround(65536 * turns_a_frame)));

    wanted_ = program.reserve("viewer_pose", Region::wram, 8);
    held_ = program.reserve("viewer_held", Region::wram, 1);
    show_ = program.reserve("viewer_show", Region::wram, 1);
    turn_ = program.reserve("viewer_turn", Region::wram, 3);
    orbit_ = program.reserve("viewer_orbit", Region::wram, 3);
    raise_ = program.reserve("viewer_raise", Region::wram, 3);
    view_by_turn_ =
        add_page(program, "viewer_view_by_turn", [&](int angle) { return view_at_turn(subject, run, angle); });
    if (rows_ == 1 && !scroll_range_) return;
    tilt_ = program.reserve("viewer_tilt", Region::wram, 3);
    view_by_tilt_ = add_page(program, "viewer_view_by_tilt", [&](int angle) { return angle * rows_ / 256 * run; });
}

void Controls::write_start(Code& code, int zenith) const {
    for (const Label axis : {turn_, orbit_, raise_, tilt_}) {
        if (axis) store(code, axis, at_rest);
    }
    store(code, orbit_ + 2, first_azimuth);
    store(code, raise_ + 2, zenith);
}

void Controls::write_presses(Code& code, const HelpLine& help) const {
    code.ld(HL, held_);
    code.ld(A, at_HL);
    code.ld(at_HL, B);
    code.cpl();
    code.and_(B);
    code.skip(if_zero, Runs::rarely, [&] {
        code.ld(C, A);
        const auto on_press = [&](int button, auto action) {
            code.bit(button, C);
            code.skip(if_zero, Runs::rarely, action);
        };
        on_press(key::select, [&] { help.write_toggle(code); });
        on_press(key::start, [&] {
            code.ld(A, at(show_));
            code.cpl();
            code.ld(at(show_), A);
        });
        if (presets_ == 1) return;
        on_press(key::b, [&] {
            code.ld(A, at(wanted_ + 3));
            code.inc(A);
            code.cp(presets_);
            code.skip(if_carry, Runs::rarely, [&] { code.xor_(A); });
            code.ld(at(wanted_ + 3), A);
        });
    });
}

// Moves an axis by the keys in C. Leaves the angle's high byte in A, and its address in HL.
void Controls::write_axis(Code& code, Label axis, int forward_key, int back_key, Speeds speeds) const {
    code.ld(A, at_rest + speeds.top);
    code.bit(forward_key, C);
    code.skip(if_not_zero, Runs::rarely, [&] {
        code.ld(A, at_rest - speeds.top);
        code.bit(back_key, C);
        code.skip(if_not_zero, Runs::rarely, [&] {
            code.ld(A, at(show_));
            code.and_(speeds.in_show);
            code.add(at_rest);
        });
    });
    code.ld(HL, axis);
    code.cp(at_HL);
    code.skip(if_zero, Runs::rarely, [&] {
        code.sbc(A);
        code.or_(1);
        code.add(at_HL);
        code.ld(at_HL, A);
    });
    code.inc(HL);
    for (int i = 0; i < 3; ++i) code.rrca();
    code.ld(D, A);
    code.and_(0x1F);
    code.sub(at_rest / 8);
    code.ld(E, A);
    code.ld(A, D);
    code.and_(0xE0);
    code.add(at_HL);
    code.ld(at_HL_up, A);
    code.ld(A, E);
    code.adc(at_HL);
    code.ld(at_HL, A);
}

void Controls::write_zenith(Code& code) const {
    code.ld(A, at(raise_));
    code.xor_(at_rest);
    code.or_(C);
    code.skip(if_zero, Runs::rarely, [&] {
        write_axis(code, raise_, key::down, key::up, {.top = 10});
        code.cp(highest_zenith);
        code.skip(if_no_carry, Runs::rarely, [&] { code.ld(at_HL, highest_zenith); });
        code.cp(lowest_zenith);
        code.skip(if_carry, Runs::rarely, [&] { code.ld(at_HL, lowest_zenith); });
    });
    code.ld(A, at(raise_ + 2));
    code.ld(at(wanted_ + 1), A);
}

void Controls::write_view(Code& code) const {
    if (animation_step_) {
        code.ld(HL, turn_ + 1);
        code.ld(A, animation_step_ & 255);
        code.add(at_HL);
        code.ld(at_HL_up, A);
        code.ld(A, animation_step_ >> 8);
        code.adc(at_HL);
        code.ld(at_HL, A);
    }
    write_axis(code, turn_, key::right, key::left, {.top = 48, .in_show = animation_step_ ? 0 : 8});
    code.ld(L, A);
    code.ld(H, sm83::high(view_by_turn_));
    code.ld(A, at_HL);
    if (rows_ > 1) {
        code.push(AF);
        code.ld(C, B);
        write_axis(code, tilt_, key::right, key::left, {.top = 24, .in_show = animation_step_ ? 6 : 2});
        code.ld(L, A);
        code.ld(H, sm83::high(view_by_tilt_));
        code.pop(AF);
        code.add(at_HL);
    }
    code.ld(at(wanted_ + 2), A);
}

// The two axes that would turn the object hold a map's x and y instead, 64 to the pixel.
void Controls::write_scroll(Code& code) const {
    for (const int axis : {0, 1}) {
        const Label state = axis == 0 ? turn_ : tilt_;
        const int furthest = 64 * (*scroll_range_)[axis];
        if (axis == 1) code.ld(C, B);
        write_axis(code, state, key::right, key::left, {.top = 6, .in_show = 1});
        code.ld(D, A);
        code.dec(HL);
        code.ld(E, at_HL);
        code.ld(A, furthest & 255);
        code.sub(E);
        code.ld(A, furthest >> 8);
        code.sbc(D);
        code.skip(if_no_carry, Runs::rarely, [&] {
            // Just below 0 looks like far past the end. The show starts again from the start.
            code.ld(A, at(show_));
            code.or_(D);
            code.inc(A);
            code.ld(DE, 0);
            code.skip(if_zero, Runs::rarely, [&] { code.ld(DE, furthest); });
            code.ld(at_HL, E);
            code.inc(HL);
            code.ld(at_HL, D);
        });
        code.xor_(A);
        for (int i = 0; i < 2; ++i) {
            code.sla(E);
            code.rl(D);
            code.rla();
        }
        code.ld(at(wanted_ + 5 + 2 * axis), A);
        code.ld(A, D);
        code.ld(at(wanted_ + 4 + 2 * axis), A);
    }
}

void Controls::write_tick(Code& code, const HelpLine& help) const {
    write_read_pad(code);
    write_presses(code, help);

    // The directions go to C, or to B while A is held.
    code.ld(C, B);
    code.ld(B, 0);
    code.bit(key::a, C);
    code.skip(if_zero, Runs::rarely, [&] {
        code.ld(B, C);
        code.ld(A, tilt_ ? 0 : 1 << key::left | 1 << key::right);
        code.and_(C);
        code.ld(C, A);
    });
    write_axis(code, orbit_, key::up, key::down, {.top = 41, .in_show = 16});
    code.ld(at(wanted_), A);
    scroll_range_ ? write_scroll(code) : write_view(code);
    code.ld(C, B);
    write_zenith(code);
}

}  // namespace lambent::gbc
