#include "gbc/hosts/viewer/viewer.h"

#include <bit>
#include <utility>

#include "gbc/cartridge.h"
#include "gbc/hosts/viewer/boot.h"
#include "gbc/hosts/viewer/controls.h"
#include "gbc/hosts/viewer/listed_controls.h"
#include "gbc/hosts/viewer/viewer_host.h"

namespace lambent::gbc {
namespace {

constexpr int interrupt_entry_cycles = 20;

void write_take_pose(Code& code, const Host& host, const Controls& controls) {
    code.ld(HL, controls.wanted_pose());
    for (int i = 0; i < controls.pose_size(); ++i) {
        code.ld(A, at_HL_up);
        code.ld(at(host.azimuth + i), A);
    }
}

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
int write_main_loop(Code& code, const Host& host, const EngineCode& engine, const Controls& controls, Label finished) {
    const int before = code.cycles();
    const Label changed = host.program->label("viewer_draw");
    const Label idle = code.here("viewer_idle");
    code.halt();
    code.ld(HL, controls.wanted_pose());
    int comparing = 0;
    for (int i = 0; i < controls.pose_size(); ++i) {
        code.ld(A, at(host.azimuth + i));
        code.cp(at_HL);
        code.jr(if_not_zero, changed);
        if (i == 0) comparing = code.cycles();
        code.inc(HL);
    }
    code.jr(idle);
    code.spend(comparing - code.cycles());

    code.place(changed);
    write_take_pose(code, host, controls);
    code.call(engine.draw);
    store(code, finished, 1);
    code.jr(idle);
    return code.cycles() - before - engine.draw.cycles;
}

// With interrupts off, `halt` only waits for one.
RasterOverhead write_raster_loop(Code& code, const Host& host, const EngineCode& engine, const HelpLine& help,
                                 const Controls& controls) {
    RasterOverhead overhead;
    int mark = code.most_cycles();
    const auto lap = [&] { return code.most_cycles() - std::exchange(mark, code.most_cycles()); };
    const Label frame = code.here("viewer_frame");
    store_high(code, reg::IE, 1);
    store_high(code, reg::IF, 0);
    code.halt();
    overhead.after = lap() + sm83::jp_cycles;
    help.write_update(code);
    code.call({engine.present.label});
    overhead.before = lap() + interrupt_entry_cycles;
    controls.write_tick(code, help);
    write_take_pose(code, host, controls);
    code.call({engine.draw.label});
    overhead.between = lap();
    code.jp(frame);
    return overhead;
}

struct Viewer {
    HostCycles cycles;
    RasterOverhead raster;
};

Viewer write_viewer(const Host& host, const Placement& placement, const EngineCode& engine) {
    Program& program = *host.program;
    const HelpLine help(host, placement, engine);
    const Controls controls(program, placement.subject(), engine);

    Code code(program, Region::rom0);
    reserve_header(program, code.here("viewer_boot"));
    write_boot(code, host);
    store_high(code, reg::LCDC, lcdc::low_tiles | lcdc::background);
    controls.write_start(code, engine.zenith);
    code.call(engine.start);
    help.write_start(code);
    code.ld(HL, reg::LCDC);
    code.set(std::countr_zero(unsigned{lcdc::on}), at_HL);
    if (engine.raster) return {.raster = write_raster_loop(code, host, engine, help, controls)};

    const Routine tick = define_routine(program, "viewer_tick", [&](Code& tick_code) {
        help.write_update(tick_code);
        controls.write_tick(tick_code, help);
    });
    const Label finished = program.reserve("viewer_finished", Region::wram, 1);
    store_high(code, reg::IF, 0);
    store_high(code, reg::IE, 1);
    code.ei();
    return {{.each_frame = write_vblank_handler(program, engine, tick, finished),
             .each_picture = write_main_loop(code, host, engine, controls, finished)}};
}

Viewer try_viewer(const Placement& placement, const EngineCode& engine) {
    Program scratch;
    return write_viewer(ViewerHost(scratch, placement), placement, engine);
}

}  // namespace

HostCycles add_viewer(const Host& host, const Placement& placement, const EngineCode& engine) {
    add_control_list(*host.program, listed_controls(placement.subject(), engine));
    return write_viewer(host, placement, engine).cycles;
}

HostCycles viewer_cycles(const Placement& placement, int presets) {
    return try_viewer(placement, {.presets = presets}).cycles;
}

RasterOverhead viewer_raster_overhead(const Placement& placement, int presets) {
    return try_viewer(placement, {.presets = presets, .raster = true}).raster;
}

}  // namespace lambent::gbc
