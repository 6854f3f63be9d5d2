#include "gbc/hosts/game/init.h"

#include "gbc/hosts/game/replacing.h"

namespace lambent::gbc {
namespace {

// Returns 0 unless the object can work. Leaves the lines of VBlank that it needs in B.
void write_checks(Code& code, const GameHost& host, const EngineCode& engine) {
    if (host.footprint->starts_with_lcd_off) {
        code.ldh(A, at_high(reg::LCDC));
        code.cpl();
        code.and_(lcdc::on);
        code.ret(if_zero);
    }
    const VblankCost from_the_look = host.vblank(engine) + VblankCost{-VblankCost::entering_cycles};
    code.ld(B, from_the_look.lines());
    // All of KEY1's bits are set on a monochrome Game Boy, and in a game that is not marked for colour.
    code.ldh(A, at_high(reg::KEY1));
    code.inc(A);
    code.ret(if_zero);
    code.dec(A);
    code.and_(double_speed);
    if (!host.works_at_single_speed(engine)) return code.ret(if_zero);
    code.skip(if_not_zero, Runs::rarely, [&] { code.ld(B, from_the_look.lines_at_single_speed()); });
}

// The three routines are in this bank.
void write_record(Code& code, const GameHost& host, const EngineCode& engine, Label draw, Label present,
                  Label make_way) {
    const auto bytes = [&](std::initializer_list<Value> values) {
        for (const Value value : values) {
            code.ld(A, value);
            code.ld(at_HL_up, A);
        }
    };
    const auto word = [&](Value value) { bytes({sm83::low(value), sm83::high(value)}); };
    const auto far_pointer = [&](Label target) {
        code.ldh(A, at_high(host.library->current_bank));
        code.ld(at_HL_up, A);
        word(target);
    };
    const Surface& image = host.placement->subject().views[0];
    code.ld(HL, host.record + record::has_own_light);
    bytes({!engine.takes_direction});
    const auto pose = [&](const Pose& given) { bytes({given.light.azimuth, given.light.zenith, given.view}); };
    const Pose wanted{.view = 0, .light = {first_azimuth, engine.zenith}}, drawn{.view = no_view};
    pose(wanted);
    pose(drawn);
    bytes({host.footprint->handler.entry ? 255 : 0, 0});
    far_pointer(draw);
    word(engine.stack_top);
    bytes({host.placement->views()});
    code.ld(A, B);
    code.ld(at_HL_up, A);
    far_pointer(present);
    far_pointer(make_way);
    for (const int middle :
         {8 * host.map_corner().column + image.width / 2, 8 * host.map_corner().row + image.height / 2}) {
        bytes({middle & 255, middle >> 8});
    }
    code.ld(HL, host.library->carried);
    far_pointer(host.library->aim_objects.label);
    far_pointer(host.library->sprite_light.label);
}

// While the ring is open, lambent_present sees no objects.
void write_join(Code& code, const Library& library, Label object) {
    Program& program = code.program();
    const Label absent = program.label(), counted = program.label();
    code.ld(DE, object);
    code.ld(HL, library.count);
    code.ld(A, at_HL);
    code.ld(at_HL, 0);
    code.ld(B, A);
    code.ld(C, A);
    code.or_(A);
    code.skip(if_not_zero, Runs::rarely, [&] {
        store_pointer(code, library.turn, D, E);
        store_pointer(code, library.first_to_present, D, E);
    });
    load_pointer(code, library.turn);
    code.inc(B);
    const Label search = code.here();
    code.dec(B);
    code.jr(if_zero, absent);
    follow_pointer(code);
    code.cp(E);
    code.jr(if_not_zero, search);
    code.ld(A, H);
    code.cp(D);
    code.jr(if_not_zero, search);
    code.jr(counted);

    // In this order, the first object becomes its own neighbour.
    code.place(absent);
    code.inc(C);
    code.ld(A, at_HL_up);
    code.ld(at(object + record::next), A);
    code.ld(A, at_HL);
    code.ld(at(object + record::next + 1), A);
    code.ld(at_HL, D);
    code.dec(HL);
    code.ld(at_HL, E);
    code.place(counted);
    code.ld(A, C);
    code.ld(at(library.count), A);
}

}  // namespace

Label write_init(const GameHost& host, const EngineCode& engine, const std::optional<sm83::RamCode>& entrances) {
    const Footprint& footprint = *host.footprint;
    Code code(*host.program, Region::romx);
    const Label draw = code.here();
    code.jp(engine.draw.label);
    const Label present = code.here();
    code.jp(engine.present.label);
    const Label make_way = code.here("lambent_make_way");
    write_make_way(code, host, engine);

    const Label init = code.here("lambent_banked_init");
    write_checks(code, host, engine);
    code.push(BC);
    write_replace_others(code, host, engine, make_way);
    if (host.occupant) store(code, host.occupant + 1, 0);
    if (footprint.save_cells) code.call(if_not_zero, footprint.save_cells.label);
    if (entrances) {
        code.ld(HL, entrances->image_start);
        code.ld(DE, entrances->place_start);
        code.ld(BC, entrances->image->size);
        write_copy(code);
    }
    code.pop(BC);
    code.ld(DE, host.record);
    code.call(host.library->stop);
    write_record(code, host, engine, draw, present, make_way);
    code.ldh(A, at_high(reg::VBK));
    code.push(AF);
    code.call(engine.start);
    code.pop(AF);
    code.ldh(at_high(reg::VBK), A);
    if (host.occupant) {
        store(code, host.occupant, sm83::low(host.record));
        store(code, host.occupant + 1, sm83::high(host.record));
    }
    write_join(code, *host.library, host.record);
    store(code, host.record + record::state, record::idle);
    if (const Label handler = footprint.handler.entry) {
        store(code, host.library->handler, 0);
        store(code, host.library->handler + 1, sm83::low(handler));
        store(code, host.library->handler + 2, sm83::high(handler));
        store(code, host.library->handler, sm83::real_bank(handler));
    }
    code.ld(A, 1);
    code.ret();
    return init;
}

}  // namespace lambent::gbc
