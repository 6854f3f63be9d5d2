#pragma once

#include "gbc_support/game_watch.h"
#include "gbc_support/lamp_rig.h"

namespace lambent::test {

// tests/gbc_support/console/lamp_probe.c, with an export called `thing`.
class LampProbe : public GameWatch {
public:
    enum class Job { enter = 1, enter_own, set_cell, get_cell, light_at };
    struct Setup {
        int lines = 70;
        bool quiet = false;  // no timer and no sprites
        bool walks = false;
        unsigned ram_seed = 1;
    };

    LampProbe(const gbc::Rom& rom, const Exported& thing, const Setup& setup)
        : GameWatch(rom, {&thing}, setup.ram_seed) {
        run(10);
        for (const auto& [offset, byte] : {std::pair(2, int{setup.walks}), {1, int{setup.quiet}}, {0, setup.lines}})
            console.poke(console.address_of("asked") + offset, byte);
        run(30);
    }
    static gbc::Rom build(const Exported& thing) {
        return build_with_sdcc(source_path("tests/gbc_support/console/lamp_probe.c"), thing.files());
    }

    void poke_word(int address, int word) {
        console.poke(address, word & 255);
        console.poke(address + 1, word >> 8);
    }
    int ask(Job job, int first = 0, int second = 0) {
        const int asked = console.address_of("asked");
        poke_word(asked + 4, first);
        poke_word(asked + 6, second);
        console.poke(asked + 3, static_cast<int>(job));
        for (int frames = 0; console.peek(asked + 3); run(1)) {
            if (++frames > 600) throw std::runtime_error("the game never did its job");
        }
        return word("asked", 8) & 0xFFFF;
    }
    MapSettings settings() const { return MapSettings::read(console, console.address_of("thing_map"), 4); }
};

}  // namespace lambent::test
