#include "gbc/hosts/game/tile_loading.h"

#include <fmt/format.h>

#include "gbc/hosts/game/library.h"

namespace lambent::gbc {

Label define_tile_load(const Host& host, int bank) {
    // A burst may have to aim several times, and then wait for a whole line.
    constexpr int tiles_each_step = 2 * Library::burst_blocks;
    const Routine copy = host.define_tile_copy(bank);
    Code code(*host.program, Region::rom0);
    const Label start = code.here(fmt::format("lambent_load_tiles_{}", bank));
    host.write_pause(code);
    code.ld(A, B);
    code.sub(tiles_each_step + 1);
    code.jp(if_carry, copy.label);
    code.push(AF);
    code.ld(B, tiles_each_step);
    code.call(copy);
    // That left both addresses at its last burst.
    code.ld(BC, Library::burst_blocks * block_size);
    code.add(HL, BC);
    code.ld(A, E);
    code.add(C);
    code.ld(E, A);
    code.skip(if_no_carry, Runs::rarely, [&] { code.inc(D); });
    code.pop(BC);
    code.inc(B);
    code.jr(start);
    return start;
}

int tile_load_cycles(int tiles) { return (tiles + Library::burst_blocks - 1) / Library::burst_blocks * line_cycles; }

}  // namespace lambent::gbc
