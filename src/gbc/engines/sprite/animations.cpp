#include "gbc/engines/sprite/animations.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "base/error.h"
#include "base/source_text.h"
#include "gbc/engine.h"
#include "gbc/sprite_copy.h"

namespace lambent::gbc {
namespace {

constexpr int most_animations = 127, longest_step = 255;
constexpr std::size_t most_animation_steps = 4000;  // of them all, so that they fit a bank with their code

// Those that the input names, or else each row of a sheet that plays.
std::vector<ViewAnimation> animations_of(const Subject& subject) {
    if (!subject.animations.empty() || subject.views_per_second <= 0) return subject.animations;
    std::vector<ViewAnimation> rows;
    const int length = static_cast<int>(subject.views.size()) / subject.rows;
    for (int view = 0; view < length * subject.rows; ++view) {
        if (view % length == 0) rows.push_back({fmt::format("row {}", rows.size() + 1)});
        rows.back().views.push_back(view);
        rows.back().milliseconds.push_back(static_cast<int>(std::lround(1000 / subject.views_per_second)));
    }
    return rows;
}

// A frame and its ticks for each step, and then no_view. Rounding is carried on, so that the whole keeps its length.
Bytes steps_of(const ViewAnimation& animation) {
    Bytes steps;
    double due = 0;
    for (std::size_t i = 0; i < animation.views.size(); ++i) {
        due += animation.milliseconds[i] * refresh_rate / 1000;
        int ticks = std::max(static_cast<int>(std::lround(due)), 1);
        for (due -= ticks; ticks > 0; ticks -= longest_step) {
            steps.push_back(animation.views[i]);
            steps.push_back(std::min(ticks, longest_step));
        }
    }
    if (steps.empty()) steps = {0, 1};
    steps.push_back(no_view);
    return steps;
}

// These two take HL on a copy's ticks, and keep that and DE. This one takes the new animation in A.
Label define_restart(Program& program) {
    const auto write = [](Code& code) {
        code.dec(HL);
        code.ld(at_HL_up, A);
        code.ld(at_HL, 1);
        code.push(HL);
        code.ld(BC, sprite_copy::step + 1 - sprite_copy::ticks);
        code.add(HL, BC);
        code.ld(at_HL, B);
        code.pop(HL);
    };
    return define_routine(program, "lambent_restart_animation", write).label;
}

Label define_step(Program& program, Label first_steps, int animations) {
    const auto write = [&](Code& code) {
        // A number that names no animation plays none.
        code.dec(HL);
        code.ld(A, at_HL_up);
        code.dec(A);
        code.cp(animations);
        code.ret(if_no_carry);
        code.push(DE);
        code.push(HL);
        code.ld(BC, sprite_copy::step - sprite_copy::ticks);
        code.add(HL, BC);
        code.ld(D, H);
        code.ld(E, L);
        code.ld(B, A);
        follow_pointer(code);
        const Label first = program.label();
        code.ld(A, H);
        code.or_(A);
        code.jr(if_zero, first);
        code.ld(A, at_HL);
        code.inc(A);
        code.skip(if_not_zero, Runs::rarely, [&] {
            code.place(first);
            code.ld(A, B);
            code.add(A);
            write_index(code, first_steps);
            follow_pointer(code);
        });
        code.ld(B, at_HL);
        code.inc(HL);
        code.ld(C, at_HL);
        code.inc(HL);
        code.ld(A, L);
        code.ld(at_DE, A);
        code.inc(DE);
        code.ld(A, H);
        code.ld(at_DE, A);
        code.pop(HL);
        code.ld(at_HL, C);
        code.inc(HL);
        code.ld(A, B);
        code.ld(at_HL_down, A);
        code.pop(DE);
    };
    return define_routine(program, "lambent_step_animation", write).label;
}

}  // namespace

void Animator::write_tick(Code& code) const {
    static_assert(sprite_copy::playing == 1 && sprite_copy::ticks == 2 && sprite_copy::frame == 3);
    code.ld(A, at_HL_up);
    code.cp(at_HL);
    code.inc(HL);
    code.call(if_not_zero, restart);
    code.dec(at_HL);
    code.call(if_zero, step);
    code.inc(HL);
}

std::optional<Animator> define_animator(const Host& host) {
    const std::vector<ViewAnimation> animations = animations_of(host.placement->subject());
    if (animations.empty()) return {};
    Program& program = *host.program;
    Code table(program, Region::rom0);
    const Label firsts = table.here("lambent_animations");
    std::set<std::string> names;
    std::size_t steps = 0;
    for (const ViewAnimation& animation : animations) {
        const Bytes bytes = steps_of(animation);
        steps += bytes.size() / 2;
        table.word(program.add_data({}, Region::rom0, bytes));
        std::string name = to_symbol("play " + animation.name);
        while (!names.insert(name).second) name += "_again";
        host.offer_constant({name, static_cast<int>(names.size()), "for a copy's animation"});
    }
    if (animations.size() > most_animations || steps > most_animation_steps) {
        throw Error(fmt::format("it has {} animations of {} steps in all, and a sprite can have {} and {}",
                                animations.size(), steps, most_animations, most_animation_steps),
                    "split the sheet in two");
    }

    return Animator{define_restart(program), define_step(program, firsts, static_cast<int>(animations.size()))};
}

}  // namespace lambent::gbc
