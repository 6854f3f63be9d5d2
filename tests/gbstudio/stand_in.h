// The plugin's C and its engines in mGBA, in console/game.c's stand-in for GB Studio.
#pragma once

#include "gbc_support/debugger.h"
#include "gbc_support/exported.h"
#include "gbstudio/sample_game.h"

namespace lambent::test {

inline gbc::Rom build_stand_in(const Artifacts& plugin) {
    Artifacts files;
    for (const char* header : {"gbdk/platform", "bankdata", "vm", "actor", "data/game_globals", "data_manager",
                               "fade_manager", "game_time", "scroll", "system", "vm_exceptions", "palette"}) {
        files[std::string(header) + ".h"] = to_bytes("#include \"studio.h\"\n");
    }
    files["studio.h"] = DiskFiles().read(source_path("tests/gbstudio/console/studio.h"));
    int bank = 0;
    // SDCC takes an array's declaration only before its definition.
    std::string all = "#include \"lambent_tables.c\"\n", banks;
    for (const auto& [name, bytes] : plugin) {
        std::string text = replaced({bytes.begin(), bytes.end()}, "#pragma bank 255", "");
        if (name.extension() == ".s") {
            const std::string number = std::to_string(++bank);
            text = replaced(text, "_CODE_255", std::string("_CODE_").append(number));
            text = replaced(text, " = 255\n", std::string(" = ").append(number).append("\n"));
        }
        files[name.filename()] = to_bytes(text);
        if (name.extension() != ".c" || name.stem() == "lambent_tables") continue;
        // Some have a macro of this name.
        all += "#include \"" + name.filename().string() + "\"\n#undef sun\n";
        banks += "___bank_" + name.stem().string() + " == 1\n";
    }
    files["banks.s"] = to_bytes(banks);
    files["all_of_the_plugin.h"] = to_bytes(all);
    gbc::Rom rom = build_with_sdcc(source_path("tests/gbstudio/console/game.c"), files);
    constexpr int cartridge_type = 0x147, with_ram = 0x1A, ram_size = 0x149, four_banks = 3;
    rom.bytes[cartridge_type] = with_ram;
    rom.bytes[ram_size] = four_banks;
    return rom;
}

class StandIn {
public:
    enum Job { scene = 1, sun, time, lamp, actor, go_to, push, pop, load, object, replace_tile };

    explicit StandIn(const gbc::Rom& rom) : console(rom) {
        console.run(10);
        write_word(5, 320 - 160);
        write_word(7, 224 - 144);
    }

    void stand_at(glm::ivec2 where) {
        place = where;
        write_word(1, place.x);
        write_word(3, place.y);
    }

    void walk_to(glm::ivec2 goal, int speed) {
        while (place != goal) {
            stand_at(place + glm::clamp(goal - place, -speed, speed));
            console.run(1);
        }
        console.run(20);
    }

    void ask(Job job, const std::vector<int>& values = {}) {
        for (int i = 0; i < std::ssize(values); ++i) write_word(27 + 2 * (i - std::ssize(values)), values[i]);
        console.poke(console.address_of("asked"), job);
        console.run(40);
    }

    int word(const std::string& symbol, int offset) const {
        return console.peek(console.address_of(symbol) + offset) | console.peek(console.address_of(symbol) + offset + 1)
                                                                       << 8;
    }

    Debugger console;
    glm::ivec2 place{0};

private:
    void write_word(std::ptrdiff_t offset, int word) {
        const int address = console.address_of("asked") + static_cast<int>(offset);
        console.poke(address, word & 255);
        console.poke(address + 1, word >> 8 & 255);
    }
};

}  // namespace lambent::test
