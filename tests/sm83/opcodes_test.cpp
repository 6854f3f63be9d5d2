#include <fmt/core.h>
#include <gtest/gtest.h>

#include <sstream>

#include "process/process.h"
#include "sm83/code.h"
#include "sm83/linker.h"

namespace lambent::sm83 {
namespace {

constexpr std::array mnemonic_names{
    "",     "add", "adc",  "sub", "sbc", "and",  "xor",  "or",  "cp",   "rlc", "rrc", "rl",   "rr",   "sla", "sra",
    "swap", "srl", "bit",  "res", "set", "rlca", "rrca", "rla", "rra",  "daa", "cpl", "scf",  "ccf",  "ld",  "ldh",
    "inc",  "dec", "push", "pop", "jr",  "jp",   "call", "ret", "reti", "rst", "nop", "stop", "halt", "di",  "ei"};
// As sdasgb spells them, with the values that sample_value gives.
constexpr std::array operand_names{"",      "b",     "c",       "d",   "e",        "h",        "l",    "(hl)",
                                   "a",     "bc",    "de",      "hl",  "sp",       "af",       "(bc)", "(de)",
                                   "(hl+)", "(hl-)", "(c)",     "nz",  "z",        "nc",       "c",    "",
                                   "#0x5A", "#-3",   "#0x1234", ".+9", "(0x1234)", "(0xFF5A)", "#-3"};

std::string sdas_line(const Opcode& opcode) {
    if (opcode.second == Operand::sp_plus) return "ldhl sp, #-3";
    if (opcode.mnemonic == Mnemonic::jp && opcode.first == Operand::hl) return "jp (hl)";
    const auto name = [&](Operand operand) -> std::string {
        if (operand == Operand::word && opcode.mnemonic != Mnemonic::ld) return "0x1234";
        return operand == Operand::fixed ? std::to_string(opcode.fixed)
                                         : std::string(operand_names[static_cast<int>(operand)]);
    };
    return fmt::format("{} {}{}{}", mnemonic_names[static_cast<int>(opcode.mnemonic)], name(opcode.first),
                       opcode.second == Operand::none ? "" : ", ", name(opcode.second));
}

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

TEST(Opcodes, AllAgreeWithSdas) {
    std::vector<int> used;
    std::string source = ".area CODE (ABS)\n.org 0\n";
    for (int code = 0; code < 512; ++code) {
        if (opcodes[code].mnemonic == Mnemonic::unused) continue;
        used.push_back(code);
        source += sdas_line(opcodes[code]) + "\n";
    }
    ASSERT_EQ(used.size(), 500);
    const ScratchFolder folder;
    folder.write("all.s", to_bytes(source));
    folder.run(find_program("sdasgb", "/usr/bin").value(), {"-l", "all.lst", "all.s"});
    const Bytes listed = folder.read("all.lst");
    std::istringstream listing(std::string(listed.begin(), listed.end()));

    auto next = used.begin();
    for (std::string line; std::getline(listing, line);) {
        // An address and bytes, and from this column on the line's number and its source.
        constexpr std::size_t source_column = 30;
        if (!line.starts_with("      0") || line.find(".org") != std::string::npos) continue;
        ASSERT_NE(next, used.end());
        const int code = *next++;
        std::istringstream fields(line.substr(0, source_column));
        Bytes theirs;
        int number = 0;
        for (fields >> std::hex >> number; fields >> number;) theirs.push_back(number);

        Program program;
        Code ours(program, Region::rom0);
        ours.instruction(code, sample_value(opcodes[code].immediate(), ours.here()));
        Bytes encoded = link(program).rom;
        encoded.resize(ours.size());
        // sdas leaves the byte after `stop` to the programmer.
        if (opcodes[code].mnemonic == Mnemonic::stop) theirs.resize(2);
        EXPECT_EQ(encoded, theirs) << line;
    }
    EXPECT_EQ(next, used.end());
}

}  // namespace
}  // namespace lambent::sm83
