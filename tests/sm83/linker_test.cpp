#include "sm83/linker.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "sm83/code.h"

namespace lambent::sm83 {
namespace {

using namespace operands;

Bytes encoded(auto write) {
    Program program;
    Code code(program, Region::rom0);
    write(code);
    Bytes rom = link(program).rom;
    rom.resize(code.size());
    return rom;
}

TEST(Code, OperandTypesChooseTheOpcode) {
    EXPECT_EQ(encoded([](Code& c) { c.ld(A, 5); }), (Bytes{0x3E, 5}));
    EXPECT_EQ(encoded([](Code& c) { c.ld(HL, 5); }), (Bytes{0x21, 5, 0}));
    EXPECT_EQ(encoded([](Code& c) { c.ld(A, at(5)); }), (Bytes{0xFA, 5, 0}));
    EXPECT_EQ(encoded([](Code& c) { c.ldh(at_high(0xFF40), A); }), (Bytes{0xE0, 0x40}));
    EXPECT_EQ(encoded([](Code& c) { c.add(SP, -2); }), (Bytes{0xE8, 0xFE}));
    EXPECT_EQ(encoded([](Code& c) { c.set(7, at_HL); }), (Bytes{0xCB, 0xFE}));
    EXPECT_EQ(encoded([](Code& c) { c.jr(if_carry, c.here()); }), (Bytes{0x38, 0xFE}));
}

TEST(Code, ValuesOutOfRangeAndLabelsWithNoPlaceAreCaught) {
    EXPECT_THROW(encoded([](Code& c) { c.ld(A, 256); }), std::logic_error);
    EXPECT_THROW(encoded([](Code& c) { c.ldh(A, at_high(0xC000)); }), std::logic_error);
    EXPECT_THROW(encoded([](Code& c) { c.jr(c.here() + 130); }), std::logic_error);
    EXPECT_THROW(encoded([](Code& c) { c.jp(c.program().label()); }), std::logic_error);
    EXPECT_THROW(encoded([](Code& c) { c.space(bank_size + 1); }), std::logic_error);
}

TEST(Code, CountsLoopsCallsAndRarePaths) {
    Program program;
    const Routine routine =
        define_routine(program, "three", [](Code& code) { code.repeat(B, 3, [&] { code.nop(); }); });
    EXPECT_EQ(routine.cycles, 8 + 3 * (4 + 4) + 12 + 12 + 8 + 16);
    Code code(program, Region::rom0);
    code.call(routine);
    code.skip(if_zero, Runs::rarely, [&] { code.push(AF); });
    EXPECT_EQ(code.cycles(), 24 + routine.cycles + 12);
    EXPECT_EQ(code.most_cycles(), 24 + routine.cycles + 8 + 16);
}

TEST(Linker, SectionsAreAlignedWholeAndApart) {
    EXPECT_TRUE(rc::check([] {
        Program program;
        std::vector<std::tuple<Label, Bytes, int>> sections;
        for (int i = *rc::gen::inRange(1, 30); i > 0; --i) {
            const Bytes bytes(*rc::gen::resize(100, rc::gen::inRange(1, bank_size + 1)), i);
            const int alignment = 1 << *rc::gen::inRange(0, 9);
            sections.emplace_back(program.add_data({}, Region::romx, bytes, alignment), bytes, alignment);
        }
        const Linked linked = link(program);
        for (const auto& [label, bytes, alignment] : sections) {
            const auto [bank, address] = linked[label];
            RC_ASSERT(bank >= 1 && address >= bank_size && address + std::ssize(bytes) <= 2 * bank_size);
            RC_ASSERT((address & (alignment - 1)) == 0);
            RC_ASSERT(std::equal(bytes.begin(), bytes.end(), linked.rom.begin() + (bank - 1) * bank_size + address));
        }
    }));
}

TEST(Linker, TheSymbolFileNamesBankAndAddress) {
    Program program;
    program.add_data("far", Region::romx, Bytes(bank_size));
    program.add_data("farther", Region::romx, Bytes(2));
    program.reserve("quick", Region::hram, 1);
    program.reserve({}, Region::wram, 1);
    EXPECT_EQ(symbol_file(program, link(program)), "00:FF80 quick\n01:4000 far\n02:4000 farther\n");
}

}  // namespace
}  // namespace lambent::sm83
