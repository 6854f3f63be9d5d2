// Addresses as words, and pairs of words.
#pragma once

#include <cstdint>

namespace console {

template <class Type>
Type* at(std::uint32_t address) {
    return reinterpret_cast<Type*>(address);
}

inline std::uint32_t address_of(const volatile void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

inline std::uint64_t halves(std::uint32_t high, std::uint32_t low) { return std::uint64_t{high} << 32 | low; }

}  // namespace console
