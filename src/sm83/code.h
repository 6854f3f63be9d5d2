#pragma once

#include <span>
#include <stdexcept>
#include <string>

#include "sm83/operands.h"
#include "sm83/program.h"

namespace lambent::sm83 {

// Code that can be called, and the cycles that its usual path takes, `ret` included.
struct Routine {
    Label label;
    int cycles = 0;
    int most_cycles = cycles;  // see Code::most_cycles

    explicit operator bool() const { return static_cast<bool>(label); }
};

// Whether a body of code runs on the path whose cycles are counted.
enum class Runs { usually, rarely };

// Appends instructions and data to a new section, and counts the cycles of the usual path through them.
// A bare conditional branch counts as not taken.
class Code {
public:
    Code(Program& program, Region region, int alignment = 1)
        : program_(&program), section_(&program.section(region, alignment)) {}

    Program& program() const { return *program_; }
    int size() const { return section_->size; }
    int cycles() const { return cycles_; }
    // With every rare body too, though not those of the routines that it calls.
    int most_cycles() const { return cycles_ + rare_cycles_; }
    // With every body skipped that can be.
    int fewest_cycles() const { return cycles_ - skippable_cycles_; }
    // Counts cycles that the instructions do not show, such as waits and DMA.
    void spend(int cycles) { cycles_ += cycles; }

    void fix_at(int address) { section_->address = address; }
    void place(Label label) { append({Item::Kind::label, 0, label}); }
    Label here(std::string name = {});
    void byte(Value value) { append({Item::Kind::byte, 0, value}); }
    void word(Value value) { append({Item::Kind::word, 0, value}); }
    void data(std::span<const std::uint8_t> bytes);
    void space(int size) { append({Item::Kind::space, 0, size}); }
    void align(int alignment);
    void need(Label table) { append({Item::Kind::need, 0, table}); }

    void ld(auto to, auto from) { emit<Mnemonic::ld>(to, from); }
    void ldh(auto to, auto from) { emit<Mnemonic::ldh>(to, from); }
    void add(auto to, auto from) { emit<Mnemonic::add>(to, from); }
    void add(auto source) { emit<Mnemonic::add>(operands::A, source); }
    void adc(auto source) { emit<Mnemonic::adc>(operands::A, source); }
    void sub(auto source) { emit<Mnemonic::sub>(operands::A, source); }
    void sbc(auto source) { emit<Mnemonic::sbc>(operands::A, source); }
    void and_(auto source) { emit<Mnemonic::and_>(operands::A, source); }
    void xor_(auto source) { emit<Mnemonic::xor_>(operands::A, source); }
    void or_(auto source) { emit<Mnemonic::or_>(operands::A, source); }
    void cp(auto source) { emit<Mnemonic::cp>(operands::A, source); }
    void inc(auto target) { emit<Mnemonic::inc>(target); }
    void dec(auto target) { emit<Mnemonic::dec>(target); }
    void rlc(auto target) { emit<Mnemonic::rlc>(target); }
    void rrc(auto target) { emit<Mnemonic::rrc>(target); }
    void rl(auto target) { emit<Mnemonic::rl>(target); }
    void rr(auto target) { emit<Mnemonic::rr>(target); }
    void sla(auto target) { emit<Mnemonic::sla>(target); }
    void sra(auto target) { emit<Mnemonic::sra>(target); }
    void swap(auto target) { emit<Mnemonic::swap>(target); }
    void srl(auto target) { emit<Mnemonic::srl>(target); }
    void push(auto target) { emit<Mnemonic::push>(target); }
    void pop(auto target) { emit<Mnemonic::pop>(target); }
    void jr(auto target) { emit<Mnemonic::jr>(target); }
    void jp(auto target) { emit<Mnemonic::jp>(target); }
    void bit(int number, auto target) { emit_bit<Mnemonic::bit>(number, target); }
    void res(int number, auto target) { emit_bit<Mnemonic::res>(number, target); }
    void set(int number, auto target) { emit_bit<Mnemonic::set>(number, target); }
    void jr(auto condition, Value target) { emit<Mnemonic::jr>(condition, target); }
    void jp(auto condition, Value target) { emit<Mnemonic::jp>(condition, target); }
    void ret(auto condition) { emit<Mnemonic::ret>(condition); }
    void rlca() { emit<Mnemonic::rlca>(); }
    void rrca() { emit<Mnemonic::rrca>(); }
    void rla() { emit<Mnemonic::rla>(); }
    void rra() { emit<Mnemonic::rra>(); }
    void cpl() { emit<Mnemonic::cpl>(); }
    void scf() { emit<Mnemonic::scf>(); }
    void ccf() { emit<Mnemonic::ccf>(); }
    void ret() { emit<Mnemonic::ret>(); }
    void reti() { emit<Mnemonic::reti>(); }
    void nop() { emit<Mnemonic::nop>(); }
    void stop() { emit<Mnemonic::stop>(); }
    void halt() { emit<Mnemonic::halt>(); }
    void di() { emit<Mnemonic::di>(); }
    void ei() { emit<Mnemonic::ei>(); }
    void call(const Routine& routine);
    void call(auto condition, Value target) { emit<Mnemonic::call>(condition, target); }

    // Jumps over `body` on the condition.
    void skip(auto condition, Runs runs, auto body) {
        const Label end = program_->label();
        jr(condition, end);
        const int if_skipped = cycles_ + taken_branch_extra;
        const int skippable_before = skippable_cycles_;
        body();
        place(end);
        skippable_cycles_ = skippable_before + (runs == Runs::usually ? cycles_ - if_skipped : 0);
        if (runs == Runs::usually) return;
        rare_cycles_ += cycles_ - if_skipped;
        cycles_ = if_skipped;
    }

    // Runs `body` again while the condition holds after it; `times` in all, for the count.
    void loop(int times, auto condition, auto body) {
        const int before = cycles_;
        const Label top = here();
        body();
        jr(condition, top);
        cycles_ += (times - 1) * (cycles_ - before + taken_branch_extra);
    }

    // Runs `body` from 1 to 256 times, counting in a register.
    void repeat(auto counter, int times, auto body) {
        ld(counter, times & 255);
        loop(times, operands::if_not_zero, [&] {
            body();
            dec(counter);
        });
    }

    // Any opcode of the table.
    void instruction(int opcode, Value immediate = {}) {
        section_->items.push_back({Item::Kind::instruction, static_cast<std::uint16_t>(opcode), immediate});
        section_->size += instruction_size(opcode);
        cycles_ += opcodes[opcode].cycles;
    }

private:
    using Nothing = Named<Operand::none>;
    static constexpr int taken_branch_extra = opcodes[0x20].cycles_taken - opcodes[0x20].cycles;

    template <Mnemonic Name, class First = Nothing, class Second = Nothing>
    void emit(First first = {}, Second second = {}) {
        constexpr int opcode = find_opcode<First, Second>(Name);
        static_assert(opcode >= 0, "the SM83 has no such instruction");
        Value immediate;
        take_value(first, immediate);
        take_value(second, immediate);
        instruction(opcode, immediate);
    }

    template <Mnemonic Name, class Target>
    void emit_bit(int number, Target /*target*/) {
        constexpr int opcode = find_opcode<Named<Operand::fixed>, Target>(Name);
        static_assert(opcode >= 0, "the SM83 has no such instruction");
        if (number < 0 || number > 7) throw std::logic_error("a byte has bits 0 to 7");
        instruction(opcode + 8 * number);
    }

    template <class Given>
    static void take_value([[maybe_unused]] const Given& given, Value& value) {
        if constexpr (is_number<Given>) {
            value = given;
        } else if constexpr (Given::operand >= Operand::at_word) {
            value = given.value;
        }
    }

    void append(const Item& item);

    Program* program_;
    Section* section_;
    int cycles_ = 0;
    int rare_cycles_ = 0;
    int skippable_cycles_ = 0;
};

// A routine in bank 0: what `body` writes, then `ret`.
Routine define_routine(Program& program, std::string name, auto body) {
    Code code(program, Region::rom0);
    const Label start = code.here(std::move(name));
    body(code);
    code.ret();
    return {start, code.cycles(), code.most_cycles()};
}

}  // namespace lambent::sm83
