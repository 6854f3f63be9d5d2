#include <gtest/gtest.h>

#include "process/process.h"
#include "sm83/code.h"
#include "sm83/linker.h"
#include "sm83/printer.h"

namespace lambent::sm83 {
namespace {

Value sample_value(Operand operand, Label here) {
    switch (operand) {
        case Operand::byte: return 0x5A;
        case Operand::word:
        case Operand::at_word: return 0x1234;
        case Operand::nearby: return here + 9;
        case Operand::at_high: return 0xFF5A;
        default: return -3;
    }
}

// One section, at address 0, that has every instruction.
class Opcodes : public testing::Test {
protected:
    Opcodes() {
        Code code(program, Region::rom0);
        for (int opcode = 0; opcode < 512; ++opcode) {
            if (opcodes[opcode].mnemonic == Mnemonic::unused) continue;
            code.instruction(opcode, sample_value(opcodes[opcode].immediate(), code.here()));
            ++count;
        }
        ours = link(program).rom;
        ours.resize(code.size());
        module.sections = {&program.sections()[0]};
    }

    Bytes assemble(const Artifacts& files, const std::vector<std::vector<std::string>>& commands) const {
        const ScratchFolder folder;
        for (const auto& [name, bytes] : files) folder.write(name, bytes);
        for (const auto& words : commands)
            folder.run(find_program(words[0], "/usr/bin").value(), {words.begin() + 1, words.end()});
        Bytes theirs = folder.read("all.gb");
        theirs.resize(ours.size());
        return theirs;
    }

    Program program;
    Module module{"all"};
    int count = 0;
    Bytes ours;
};

TEST_F(Opcodes, AllAgreeWithSdas) {
    ASSERT_EQ(count, 500);
    EXPECT_EQ(ours,
              assemble(print_sdas(program, {&module, 1}, {}), {{"sdasgb", "-o", "all.rel", "all.s"},
                                                               {"sdldgb", "-i", "-b", "_HOME=0", "all.ihx", "all.rel"},
                                                               {"makebin", "all.ihx", "all.gb"}}));
}

TEST_F(Opcodes, AllAgreeWithRgbds) {
    if (!find_program("rgbasm", "/usr/bin")) GTEST_SKIP() << "RGBDS is not installed";
    EXPECT_EQ(ours, assemble(print_rgbds(program, module),
                             {{"rgbasm", "-o", "all.o", "all.asm"}, {"rgblink", "-o", "all.gb", "all.o"}}));
}

}  // namespace
}  // namespace lambent::sm83
