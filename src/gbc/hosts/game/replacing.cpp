#include "gbc/hosts/game/replacing.h"

namespace lambent::gbc {
namespace {

// As in Library::newcomer: a byte for the kind of its first tiles, their first and last numbers, and then its first and
// last units of shared RAM.
int tile_kind(const Footprint& footprint, const EngineCode& engine) {
    return footprint.first_tiles.bank | engine.uses_sprites << 1;
}

// Goes to `overlap` if the range at HL meets this one. Leaves HL after it.
void write_if_overlap(Code& code, Value first, Value last, Label overlap) {
    code.ld(A, last);
    code.cp(at_HL);
    code.inc(HL);
    code.ld(A, at_HL_up);
    code.skip(if_carry, Runs::usually, [&] {
        code.cp(first);
        code.jr(if_no_carry, overlap);
    });
}

// While the ring is open, lambent_present sees no objects.
void write_leave_ring(Code& code, const Library& library, Label object) {
    const Label absent = code.program().label(), found = code.program().label();
    const auto if_is_object = [&](Label then) {
        code.ld(A, at_HL_up);
        code.xor_(E);
        code.ld(C, A);
        code.ld(A, at_HL_down);
        code.xor_(D);
        code.or_(C);
        code.jr(if_zero, then);
    };
    code.ld(DE, object);
    code.ld(HL, library.count);
    code.ld(A, at_HL);
    code.ld(at_HL, 0);
    code.push(AF);
    code.ld(B, A);
    code.inc(B);
    code.ld(HL, library.turn);
    const Label search = code.here();
    code.dec(B);
    code.jr(if_zero, absent);
    follow_pointer(code);
    if_is_object(found);
    code.jr(search);

    // HL is on the one before it.
    code.place(found);
    code.ld(A, at(object + record::next));
    code.ld(at_HL_up, A);
    code.ld(A, at(object + record::next + 1));
    code.ld(at_HL_down, A);
    store_pointer(code, library.first_to_present, H, L);
    code.ld(A, at(library.paused_bank));
    code.or_(A);
    code.skip(if_not_zero, Runs::usually, [&] { store_pointer(code, library.turn, H, L); });
    code.pop(AF);
    code.dec(A);
    code.push(AF);
    code.place(absent);
    code.pop(AF);
    code.ld(at(library.count), A);
}

}  // namespace

void write_make_way(Code& code, const GameHost& host, const EngineCode& engine) {
    const Footprint& footprint = *host.footprint;
    const TileRun& tiles = footprint.first_tiles;
    const Label erase = code.program().label();
    code.inc(B);
    code.dec(B);
    code.jr(if_zero, erase);
    code.ld(HL, host.library->newcomer);
    code.ld(A, at_HL_up);
    code.cp(tile_kind(footprint, engine));
    code.skip(if_not_zero, Runs::usually,
              [&] { write_if_overlap(code, tiles.first, tiles.first + tiles.count - 1, erase); });
    if (footprint.ram_units) {
        code.ld(HL, host.library->newcomer + 3);
        write_if_overlap(code, footprint.ram_units->first, footprint.ram_units->second, erase);
    }
    code.xor_(A);
    code.ret();

    code.place(erase);
    code.ld(DE, host.record);
    code.call(host.library->stop);
    write_leave_ring(code, *host.library, host.record);
    if (footprint.handler.entry) {
        // Unless a later object has put its own there.
        const Label others = code.program().label(), own = footprint.handler.entry;
        code.ld(HL, host.library->handler + 2);
        for (const Value byte : {sm83::high(own), sm83::low(own), sm83::real_bank(own)}) {
            code.ld(A, at_HL_down);
            code.cp(byte);
            code.jr(if_not_zero, others);
        }
        store(code, host.library->handler, 0);
        code.place(others);
    }
    code.ld(HL, host.library->grading.states + (host.palettes().first + (engine.uses_sprites ? palette_count : 0)));
    code.ld(A, Grading::unused);
    for (int palette = 0; palette < engine.palettes; ++palette) code.ld(at_HL_up, A);
    if (footprint.restore_cells) code.call(footprint.restore_cells);
    code.ld(A, 1);
    code.ret();
}

void write_replace_others(Code& code, const GameHost& host, const EngineCode& engine, Label make_way) {
    const Library& library = *host.library;
    const Footprint& footprint = *host.footprint;
    const TileRun& tiles = footprint.first_tiles;
    const auto [first_unit, last_unit] = footprint.ram_units.value_or(std::pair(255, 0));
    code.ld(HL, library.newcomer);
    for (const int byte :
         {tile_kind(footprint, engine), tiles.first, tiles.first + tiles.count - 1, first_unit, last_unit}) {
        code.ld(A, byte);
        code.ld(at_HL_up, A);
    }

    // B counts the objects that are still to be asked, and C is 0 once this one has been seen.
    const Label again = code.here(), other = code.program().label(), end = code.program().label();
    code.ld(A, at(library.count));
    code.ld(B, A);
    code.inc(B);
    code.ld(C, 1);
    code.ld(HL, library.turn);
    const Label next = code.here();
    code.dec(B);
    code.jr(if_zero, end);
    follow_pointer(code);
    code.push(HL);
    code.ld(DE, record::make_way);
    code.add(HL, DE);
    code.ld(D, H);
    code.ld(E, L);
    code.ldh(A, at_high(library.current_bank));
    for (const auto part : {sm83::low, sm83::high}) {
        code.cp(at_HL);
        code.jr(if_not_zero, other);
        code.inc(HL);
        code.ld(A, part(make_way));
    }
    code.cp(at_HL);
    code.jr(if_not_zero, other);
    code.ld(C, 0);
    code.pop(HL);
    code.jr(next);

    code.place(other);
    code.ld(H, D);
    code.ld(L, E);
    code.push(BC);
    code.ld(B, 1);
    code.call(library.call_through);
    code.pop(BC);
    code.pop(HL);
    code.or_(A);
    code.jr(if_zero, next);
    code.jr(again);
    code.place(end);
    code.ld(A, C);
    code.or_(A);
}

}  // namespace lambent::gbc
