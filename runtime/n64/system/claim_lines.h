#pragma once

namespace console {

// Spares the cache from reading an item that is about to be overwritten. It must fill whole lines, of 16 bytes.
template <class Item>
void claim_lines([[maybe_unused]] Item* item) {
    static_assert(sizeof(Item) % 16 == 0);
#ifdef __mips__
    asm volatile(".set line, 0; .rept %1; cache 13, line(%0); .set line, line + 16; .endr"
                 :
                 : "r"(item), "i"(sizeof(Item) / 16)
                 : "memory");
#endif
}

}  // namespace console
