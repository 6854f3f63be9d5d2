#include "sm83/printer.h"

#include <fmt/format.h>

#include <sstream>

namespace lambent::sm83 {
namespace {

constexpr std::array<std::string_view, 45> mnemonic_names{
    "",     "add", "adc",  "sub", "sbc", "and",  "xor",  "or",  "cp",   "rlc", "rrc", "rl",   "rr",   "sla", "sra",
    "swap", "srl", "bit",  "res", "set", "rlca", "rrca", "rla", "rra",  "daa", "cpl", "scf",  "ccf",  "ld",  "ldh",
    "inc",  "dec", "push", "pop", "jr",  "jp",   "call", "ret", "reti", "rst", "nop", "stop", "halt", "di",  "ei"};
// Up to Operand::fixed, without brackets.
constexpr std::array<std::string_view, 23> register_names{"",    "b",   "c",  "d",  "e",  "h",  "l",  "hl",
                                                          "a",   "bc",  "de", "hl", "sp", "af", "bc", "de",
                                                          "hl+", "hl-", "c",  "nz", "z",  "nc", "c"};

}  // namespace

std::string comment(std::string_view lines, std::string_view mark) {
    std::istringstream stream{std::string(lines)};
    std::string text;
    for (std::string line; std::getline(stream, line);) text += fmt::format("{} {}\n", mark, line);
    return text;
}

std::string ItemPrinter::number(int value) const {
    return value < 10 ? std::to_string(value) : fmt::format("{}{:02X}", syntax_.hexadecimal, value);
}

std::string ItemPrinter::plus(const std::string& name, int offset) {
    return offset == 0 ? name : fmt::format("{}{:+}", name, offset);
}

std::string ItemPrinter::operand(const Opcode& opcode, Operand kind, const Value& value) const {
    using enum Operand;
    if (kind == fixed) return number(opcode.fixed);
    if (kind == sp_plus) return fmt::format("sp{:+}", value.offset);
    const std::string text = kind < fixed ? std::string(register_names[static_cast<int>(kind)]) : expression(value);
    if (kind == at_hl || (kind >= at_bc && kind <= at_high_c) || kind >= at_word) {
        return syntax_.open + text + syntax_.close;
    }
    const bool is_target = kind == nearby || (kind == word && opcode.mnemonic != Mnemonic::ld);
    return kind > fixed && !is_target ? std::string(syntax_.immediate) + text : text;
}

std::string ItemPrinter::instruction(const Item& item) const {
    const Opcode& opcode = opcodes[item.opcode];
    std::string text(mnemonic_names[static_cast<int>(opcode.mnemonic)]);
    if (opcode.first != Operand::none) text += ' ' + operand(opcode, opcode.first, item.value);
    if (opcode.second != Operand::none) text += ", " + operand(opcode, opcode.second, item.value);
    return text;
}

void ItemPrinter::print_data(std::span<const std::uint8_t> bytes, std::string& out) {
    constexpr std::size_t on_a_line = 16;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        i % on_a_line ? out += ',' : ((out += '\t') += syntax_.byte) += ' ';
        fmt::format_to(std::back_inserter(out), "{}{:02X}", syntax_.hexadecimal, bytes[i]);
        if ((i + 1) % on_a_line == 0 || i + 1 == bytes.size()) out += '\n';
    }
}

void ItemPrinter::print(const Section& section, std::string& out) {
    const auto line = [&](std::string_view text) { ((out += '\t') += text) += '\n'; };
    std::span<const std::uint8_t> data = section.data;
    for (const Item& item : section.items) {
        switch (item.kind) {
            case Item::Kind::instruction: line(instruction(item)); break;
            case Item::Kind::label:
                if (const LabelInfo& info = program_[item.value.label]; !info.name.empty())
                    out += '\n' + comment(info.description);
                out += definition(item.value.label) + '\n';
                break;
            case Item::Kind::byte: line(fmt::format("{} {}", syntax_.byte, expression(item.value))); break;
            case Item::Kind::word: line(fmt::format("{} {}", syntax_.word, expression(item.value))); break;
            case Item::Kind::data:
                print_data(data.first(item.size()), out);
                data = data.subspan(item.size());
                break;
            case Item::Kind::space:
                if (item.size() > 0) line(space(item.size(), section.region));
                break;
            case Item::Kind::need: break;
        }
    }
}

}  // namespace lambent::sm83
