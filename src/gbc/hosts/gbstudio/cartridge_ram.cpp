#include "gbc/hosts/gbstudio/cartridge_ram.h"

#include <fmt/format.h>

#include <deque>

#include "base/error.h"
#include "sm83/banks.h"
#include "sm83/printer.h"

namespace lambent::gbc::studio {

CartridgeRam::CartridgeRam(Program& program, const Sections& work, const Sections& high) : program_(&program) {
    constexpr int high_ram_end = 0xFFFF;
    const sm83::Section& all = join_sections(program, Region::wram, work);
    if (all.size > size) {
        throw Error(fmt::format("it needs {} bytes of RAM, and the plugin has {}", all.size, size),
                    "give lamps a smaller --radius, or a model a smaller --size");
    }
    place(all, start);
    const sm83::Section& quick = join_sections(program, Region::hram, high);
    place(quick, high_ram_end - quick.size);
}

void CartridgeRam::place(const sm83::Section& section, int address) {
    for (const sm83::Item& item : section.items) {
        if (item.kind == sm83::Item::Kind::label) addresses_[item.value.label.id] = address;
        address += item.size();
    }
}

// GBDK's linker would put RAM among the game's variables, so it is told only numbers.
Artifacts CartridgeRam::print(const Sections& banks, const std::string& name) const {
    std::deque<sm83::Section> numbered;
    std::vector<sm83::Module> modules;
    for (const sm83::Section* bank : banks) {
        for (sm83::Item& item : numbered.emplace_back(*bank).items) {
            const auto known = addresses_.find(item.value.label.id);
            if (known == addresses_.end()) continue;
            const int address = known->second + item.value.offset;
            const Value::Part part = item.value.part;
            item.value = part == Value::Part::low ? address & 255 : part == Value::Part::high ? address >> 8 : address;
        }
        modules.push_back(
            {fmt::format("{}_bank{}", name, modules.size() + 1), "Written by lambent export.", {&numbered.back()}});
    }
    return print_sdas(*program_, modules, {});
}

}  // namespace lambent::gbc::studio
