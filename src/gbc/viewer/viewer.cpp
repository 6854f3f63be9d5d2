#include "gbc/viewer/viewer.h"

#include "gbc/cartridge.h"
#include "gbc/viewer/boot.h"
#include "gbc/viewer/controls.h"

namespace lambent::gbc {
namespace {

constexpr int vblank_vector = 0x40;
constexpr int interrupt_entry_cycles = 20;
constexpr int pose_size = 4;

// Returns its cycles, without the engine's.
int write_vblank_handler(Program& program, const EngineCode& engine, const Routine& tick, Label finished) {
    Code code(program, Region::rom0);
    code.fix_at(vblank_vector);
    code.here("viewer_vblank");
    code.push(AF);
    code.push(BC);
    code.push(DE);
    code.push(HL);
    code.ld(HL, finished);
    code.srl(at_HL);
    code.skip(if_no_carry, Runs::usually, [&] { code.call(engine.present); });
    code.call(tick);
    code.pop(HL);
    code.pop(DE);
    code.pop(BC);
    code.pop(AF);
    code.reti();
    return code.cycles() - engine.present.cycles + interrupt_entry_cycles;
}

// Sleeps until the pose changes, draws it, and leaves it for VBlank. Returns its cycles, without the engine's.
int write_main_loop(Code& code, const Runtime& runtime, const EngineCode& engine, Label wanted, Label finished) {
    const int before = code.cycles();
    const Label changed = runtime.program->label("viewer_draw");
    const Label idle = code.here("viewer_idle");
    code.halt();
    code.ld(HL, wanted);
    int comparing = 0;
    for (int i = 0; i < pose_size; ++i) {
        code.ld(A, at(runtime.azimuth + i));
        code.cp(at_HL);
        code.jr(if_not_zero, changed);
        if (i == 0) comparing = code.cycles();
        code.inc(HL);
    }
    code.jr(idle);
    code.spend(comparing - code.cycles());

    code.place(changed);
    code.ld(HL, wanted);
    for (int i = 0; i < pose_size; ++i) {
        code.ld(A, at_HL_up);
        code.ld(at(runtime.azimuth + i), A);
    }
    code.call(engine.draw);
    store(code, finished, 1);
    code.jr(idle);
    return code.cycles() - before - engine.draw.cycles;
}

}  // namespace

int ViewerCycles::frames(int engine_cycles) const {
    return (engine_cycles + each_picture - 1) / (frame_cycles - each_frame) + 1;
}

ViewerCycles add_viewer(const Runtime& runtime, const Placement& placement, const EngineCode& engine) {
    Program& program = *runtime.program;
    const HelpLine help(runtime, placement, engine.looks > 1, true);
    const Controls controls(program, placement.subject(), engine.looks);
    const Routine tick = define_routine(program, "viewer_tick", [&](Code& code) {
        help.write_update(code);
        controls.write_tick(code, help);
    });
    const Label finished = program.reserve("viewer_finished", Region::wram, 1);

    Code code(program, Region::rom0);
    reserve_header(program, code.here("viewer_boot"));
    write_boot(code, runtime);
    help.write_start(code);
    controls.write_start(code, engine.zenith);
    code.call(engine.start);
    store_high(code, reg::LCDC, lcdc::on | lcdc::low_tiles | lcdc::background);
    store_high(code, reg::IF, 0);
    store_high(code, reg::IE, 1);
    code.ei();
    return {.each_frame = write_vblank_handler(program, engine, tick, finished),
            .each_picture = write_main_loop(code, runtime, engine, controls.wanted_pose(), finished)};
}

ViewerCycles viewer_cycles(const Placement& placement, int looks) {
    Program scratch;
    return add_viewer(Runtime(scratch), placement, {.looks = looks});
}

}  // namespace lambent::gbc
