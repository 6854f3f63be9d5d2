#pragma once

#include <cstdint>

namespace lambent::sm83 {

// A place in ROM or RAM, known once the program is linked. Program::label makes them.
struct Label {
    std::uint32_t id = 0;  // 0 is no place

    explicit operator bool() const { return id != 0; }
};

// A number, or an address with an offset, or a part of either.
struct Value {
    enum class Part : std::uint8_t { whole, low, high, bank, bank_high };

    std::int32_t offset = 0;
    Label label;
    Part part = Part::whole;

    constexpr Value(int number = 0) : offset(number) {}
    constexpr Value(Label place, int plus = 0, Part taken = Part::whole) : offset(plus), label(place), part(taken) {}
};

// Offsets apply to the address, before a part is taken.
constexpr Value operator+(Value value, int plus) { return {value.label, value.offset + plus, value.part}; }
constexpr Value low(Value value) { return {value.label, value.offset, Value::Part::low}; }
constexpr Value high(Value value) { return {value.label, value.offset, Value::Part::high}; }
// The low and the high byte of the number of a label's ROM bank.
constexpr Value bank(Label label) { return {label, 0, Value::Part::bank}; }
// Packing may turn `bank` into 0, for the bank that the reference is in. It leaves this one alone.
constexpr Value real_bank(Label label) { return {label, 1, Value::Part::bank}; }
constexpr Value bank_high(Label label) { return {label, 0, Value::Part::bank_high}; }

}  // namespace lambent::sm83
