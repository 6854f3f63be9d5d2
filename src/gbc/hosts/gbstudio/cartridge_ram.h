// GB Studio leaves a few hundred bytes of work RAM, and its stack and its interrupts use the switchable half. So an
// engine's RAM is the cartridge's last bank of RAM, which saved games leave alone. Nothing goes into bank 0.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/artifacts.h"
#include "gbc/assembly.h"

namespace lambent::gbc::studio {

class CartridgeRam {
public:
    using Sections = std::vector<const sm83::Section*>;

    // The plugin's C has the bank's last page. GB Studio's own high RAM ends well below these few bytes.
    static constexpr int start = 0xA000, size = 0x1F00, high_ram = 12;

    // Gives these sections their addresses. Throws an Error if they do not fit.
    CartridgeRam(Program& program, const Sections& work, const Sections& high);

    int address_of(Label label) const { return addresses_.at(label.id); }
    // A source file for each, named NAME_bank1.s and so on.
    Artifacts print(const Sections& banks, const std::string& name) const;

private:
    void place(const sm83::Section& section, int address);

    const Program* program_;
    std::map<std::uint32_t, int> addresses_;  // by the labels' numbers
};

}  // namespace lambent::gbc::studio
