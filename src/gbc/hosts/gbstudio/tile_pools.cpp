#include "gbc/hosts/gbstudio/tile_pools.h"

#include <bit>

#include "gbc/hosts/tile_sharer.h"

namespace lambent::gbc::studio {
namespace {

// A pool's pages, each indexed by a tile: how many cells use it, and the bytes of its key. A free tile has the next
// free one for the first of those, and tile 0 starts that list. The last page has the tile last given to each hash.
constexpr int hint_page = 1 + TileSharer::key_size, pool_pages = hint_page + 1;
constexpr int unshared_key = 255;
constexpr int priority = 0x80;  // in attributes

void turn_pages(Code& code, int pages) {
    for (; pages > 0; --pages) code.inc(H);
    for (; pages < 0; ++pages) code.dec(H);
}

// Puts tile L at the head of the list, with H on the list's page. Changes A and C.
void write_free_tile(Code& code) {
    code.ld(C, L);
    code.ld(L, 0);
    code.ld(A, at_HL);
    code.ld(at_HL, C);
    code.ld(L, C);
    code.ld(at_HL, A);
}

// Shows tile L in the cell and with the attributes that are on the stack, and returns with no carry. Its pixels
// go in the same HBlank, since the cell may be showing that tile already.
void write_show_tile(Code& code, bool uploads) {
    constexpr int drawing_or_searching = 2;  // in STAT
    code.pop(BC);
    code.ld(A, C);
    code.and_(1);
    code.ldh(at_high(reg::VBK), A);
    code.skip(if_zero, Runs::usually, [&] { code.set(std::countr_zero(unsigned{attribute_bank}), B); });
    code.ld(C, L);
    code.pop(HL);
    code.di();
    code.loop(1, if_not_zero, [&] {
        code.ldh(A, at_high(reg::STAT));
        code.and_(drawing_or_searching);
    });
    if (uploads) code.ldh(at_high(reg::HDMA5), A);
    code.ldh(at_high(reg::VBK), A);
    code.ld(at_HL, C);
    code.inc(A);
    code.ldh(at_high(reg::VBK), A);
    code.ld(at_HL, B);
    code.reti();
}

}  // namespace

TilePools::TilePools(Program& program, const Needs& needs)
    : key(program.reserve("lambent_key", Region::wram, TileSharer::key_size)),
      needs_(needs),
      tile_of_slot_(program.reserve("lambent_tile_of_slot", Region::wram, 2 * 256, 256)),
      pools_(program.reserve("lambent_pools", Region::wram, 2 * pool_pages * 256, 256)) {}

void TilePools::write_start(Code& code) const {
    code.ld(B, A);
    for (const int pool : {0, 1}) {
        code.ld(HL, pools_ + (256 * (pool * pool_pages + 1) + end_tile - 1));
        code.loop(1, if_not_zero, [&] {
            const Label is_free = code.program().label(), next = code.program().label();
            code.ld(A, L);
            code.cp(first_sprite_tile);
            code.jr(if_carry, is_free);
            code.cp(B);
            code.jr(if_carry, next);
            code.place(is_free);
            write_free_tile(code);
            code.place(next);
            code.dec(L);
            code.ld(A, L);
            code.cp(needs_.kept_tiles);
        });
    }
}

// Of the pool of slot E, in H.
void TilePools::write_point_at_users(Code& code) const {
    code.ld(A, E);
    code.rrca();
    code.sbc(A);
    code.and_(pool_pages);
    code.add(sm83::high(pools_));
    code.ld(H, A);
}

// Goes to `keep`, with the tile in L, if the cell can draw over the one that it has.
void TilePools::write_release(Code& code, Label keep) const {
    const Label released = code.program().label();
    code.ld(A, at_DE);
    code.or_(A);
    code.jr(if_zero, released);
    code.ld(L, A);
    code.dec(at_HL);
    code.jr(if_not_zero, released);
    code.bit(0, B);
    code.jp(if_zero, keep);
    code.inc(H);
    write_free_tile(code);
    code.dec(H);
    code.place(released);
}

// Goes to `found`, with HL on the tile's users, if one has this key. If not, the next free tile becomes its hint.
void TilePools::write_look_up(Code& code, Label found) const {
    const Label missed = code.program().label();
    code.ld(A, at(key + 1));
    code.ld(C, A);
    for (int i = 0; i < 3; ++i) code.rrca();
    code.add(C);
    code.add(C);
    code.ld(C, A);
    code.ld(A, at(key + 2));
    code.add(C);
    code.ld(C, A);
    code.ld(L, A);
    turn_pages(code, hint_page);
    code.ld(L, at_HL);
    for (int byte = TileSharer::key_size - 1; byte >= 0; --byte) {
        code.dec(H);
        code.ld(A, at(key + byte));
        code.cp(at_HL);
        code.jr(if_not_zero, missed);
    }
    code.dec(H);
    code.ld(A, at_HL);
    code.or_(A);
    code.jp(if_not_zero, found);
    code.place(missed);
    write_point_at_users(code);
    code.inc(H);
    code.ld(L, 0);
    code.ld(A, at_HL);
    turn_pages(code, hint_page - 1);
    code.ld(L, C);
    code.ld(at_HL, A);
    turn_pages(code, -hint_page);
}

// Of slot L in VRAM bank A, in HL. They take the ends of the pools' pages, which no tile has.
void TilePools::write_point_at_priority(Code& code) const {
    static_assert(pool_pages == 5 && end_tile == 0xC0 && hint_page >= 4);
    code.ld(H, A);
    code.add(A);
    code.add(A);
    code.add(H);
    code.add(sm83::high(pools_));
    code.ld(H, A);
    code.ld(A, L);
    for (int i = 0; i < 2; ++i) code.rlca();
    code.and_(3);
    code.add(H);
    code.ld(H, A);
    for (const int bit : {6, 7}) code.set(bit, L);
}

void TilePools::write_note_cell(Code& code) const {
    static_assert(map_cell::in_front >> 4 == priority);
    code.push(HL);
    write_point_at_priority(code);
    code.ld(A, B);
    code.swap(A);
    code.and_(priority);
    code.ld(at_HL, A);
    code.pop(HL);
}

// DE stays on the slot's tile, and B says whether the cell has a key.
Routine TilePools::write_show_cell(Code& code) const {
    Program& program = code.program();
    const Label start = code.here("lambent_show_cell"), fill = program.label(), found = program.label(),
                dry = program.label();
    if (needs_.has_priority) {
        code.push(AF);
        code.ld(L, C);
        write_point_at_priority(code);
        code.ld(A, at_HL);
        code.or_(B);
        code.ld(B, A);
        code.pop(AF);
    }
    code.push(DE);
    code.push(BC);
    code.ld(B, 0);
    code.skip(if_not_zero, Runs::rarely, [&] { code.inc(B); });
    code.add(sm83::high(tile_of_slot_));
    code.ld(D, A);
    code.ld(E, C);
    write_point_at_users(code);
    write_release(code, fill);
    code.bit(0, B);
    code.skip(if_zero, Runs::rarely, [&] { write_look_up(code, found); });

    code.inc(H);
    code.ld(L, 0);
    code.ld(A, at_HL);
    code.or_(A);
    code.jp(if_zero, dry);
    code.ld(at_DE, A);
    code.ld(L, A);
    code.ld(C, at_HL);
    code.ld(L, 0);
    code.ld(at_HL, C);
    code.ld(L, A);
    code.dec(H);

    code.place(fill);
    code.inc(at_HL);
    code.inc(H);
    code.ld(at_HL, unshared_key);
    code.bit(0, B);
    code.skip(if_zero, Runs::rarely, [&] {
        for (int byte = 0; byte < TileSharer::key_size; ++byte) {
            if (byte > 0) code.inc(H);
            code.ld(A, at(key + byte));
            code.ld(at_HL, A);
        }
    });
    // Tiles 0 to 127 are at $9000, and the others at $8800.
    code.ld(A, L);
    code.swap(A);
    code.ldh(at_high(reg::HDMA4), A);
    code.add(8);
    code.and_(0x0F);
    code.add(8);
    code.ldh(at_high(reg::HDMA3), A);
    write_show_tile(code, true);

    code.place(found);
    code.inc(at_HL);
    code.ld(A, L);
    code.ld(at_DE, A);
    write_show_tile(code, false);

    // The cell keeps the tile that it had. Others still use that, or it would have been free.
    code.place(dry);
    code.dec(H);
    code.ld(A, at_DE);
    code.ld(L, A);
    code.or_(A);
    code.skip(if_zero, Runs::usually, [&] { code.inc(at_HL); });
    code.pop(BC);
    code.pop(DE);
    code.scf();
    code.ret();
    return {start};
}

}  // namespace lambent::gbc::studio
