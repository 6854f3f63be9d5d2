#include "gbc/hosts/game/covered_cells.h"

namespace lambent::gbc {
namespace {

void write_wait_for_vram(Code& code) {
    code.loop(1, if_not_zero, [&] {
        code.ldh(A, at_high(reg::STAT));
        code.and_(2);
    });
}

// From HL in VRAM bank A, to A and B. An interrupt can push a read into mode 3, so it reads until two agree.
Routine define_read(Program& program) {
    return define_routine(program, "lambent_read_cell", [](Code& code) {
        code.ldh(at_high(reg::VBK), A);
        code.loop(1, if_not_zero, [&] {
            write_wait_for_vram(code);
            code.ld(B, at_HL);
            write_wait_for_vram(code);
            code.ld(A, at_HL);
            code.cp(B);
        });
    });
}

// From DE, which moves on, to HL in VRAM bank A. It writes until the byte is there.
Routine define_write(Program& program, const Routine& read) {
    return define_routine(program, "lambent_write_cell", [&](Code& code) {
        code.ldh(at_high(reg::VBK), A);
        code.ld(A, at_DE);
        code.inc(DE);
        code.ld(C, A);
        code.loop(1, if_not_zero, [&] {
            write_wait_for_vram(code);
            code.ld(at_HL, C);
            code.ldh(A, at_high(reg::VBK));
            code.call(read);
            code.cp(C);
        });
    });
}

// Runs `body` with each cell's address in HL and its saved bytes at DE, which it must move past them.
Routine define_each_cell(Program& program, std::string name, Label table, Label saved, auto body) {
    return define_routine(program, std::move(name), [&](Code& code) {
        const Label end = program.label();
        code.ldh(A, at_high(reg::VBK));
        code.push(AF);
        code.ld(HL, table);
        code.ld(DE, saved);
        const Label next = code.here();
        code.ld(A, at_HL_up);
        code.ld(C, A);
        code.ld(A, at_HL_up);
        code.or_(A);
        code.jr(if_zero, end);
        code.push(HL);
        code.ld(H, A);
        code.ld(L, C);
        body(code);
        code.pop(HL);
        code.jr(next);
        code.place(end);
        code.pop(AF);
        code.ldh(at_high(reg::VBK), A);
    });
}

}  // namespace

Label keep_covered_cells(const GameHost& host, std::span<const int> addresses, std::span<const TileRun> tiles) {
    Program& program = *host.program;
    const Label saved = program.reserve("lambent_covered", Region::wram, 2 * static_cast<int>(addresses.size()) + 1);
    Bytes bytes;
    for (const int address : addresses) bytes.insert(bytes.end(), {std::uint8_t(address), std::uint8_t(address >> 8)});
    bytes.resize(bytes.size() + 2);
    const Label table = program.add_data({}, Region::rom0, bytes);
    const Routine read = define_read(program), write = define_write(program, read);
    host.footprint->save_cells = define_each_cell(program, "lambent_save_cells", table, saved, [&](Code& code) {
        for (const int bank : {0, 1}) {
            code.ld(A, bank);
            code.call(read);
            code.ld(at_DE, A);
            code.inc(DE);
        }
    });
    host.footprint->restore_cells = define_each_cell(program, "lambent_restore_cells", table, saved, [&](Code& code) {
        const Label theirs = program.label(), end = program.label();
        const auto unless_within = [&](int bank, int mask, int first, int count) {
            code.ld(A, bank);
            code.call(read);
            code.and_(mask);
            code.sub(first);
            code.add(-count & 255);
            if (count < 256) code.jr(if_carry, theirs);
        };
        unless_within(0, 255, tiles[0].first, tiles.back().first + tiles.back().count - tiles[0].first);
        const bool in_one_bank = tiles[0].bank == tiles.back().bank;
        unless_within(1, in_one_bank ? 255 : 255 - attribute_bank,
                      host.palettes().first + (in_one_bank ? tiles[0].bank * attribute_bank : 0),
                      host.palettes().count);
        for (const int bank : {0, 1}) {
            code.ld(A, bank);
            code.call(write);
        }
        code.jr(end);
        code.place(theirs);
        code.inc(DE);
        code.inc(DE);
        code.place(end);
    });
    return saved;
}

}  // namespace lambent::gbc
