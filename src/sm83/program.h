#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "base/artifacts.h"
#include "sm83/value.h"

namespace lambent::sm83 {

constexpr int bank_size = 0x4000;

enum class Region { rom0, romx, wram, hram };

// One line of a section.
struct Item {
    enum class Kind : std::uint8_t {
        instruction,  // `opcode`, with `value` as its immediate
        label,        // places value.label
        byte,
        word,
        data,   // the next value.offset bytes of Section::data
        space,  // value.offset bytes of nothing
    };

    Kind kind = Kind::instruction;
    std::uint16_t opcode = 0;
    Value value;

    int size() const;
};

// Items that the linker keeps together.
struct Section {
    Region region = Region::rom0;
    int alignment = 1;
    std::optional<int> address;  // if it may not float
    std::vector<Item> items;
    Bytes data;
    int size = 0;
};

class Program {
public:
    // A label with no name stays out of the symbol file.
    Label label(std::string name = {});
    // The reference stays good while more sections are added.
    Section& section(Region region, int alignment = 1);

    // Sections that hold one thing each, and return its label.
    Label add_data(std::string name, Region region, const Bytes& bytes, int alignment = 1);
    Label reserve(std::string name, Region region, int size, int alignment = 1);

    const std::deque<Section>& sections() const { return sections_; }
    std::size_t size_of(Region region) const;
    // Indexed by Label::id.
    const std::vector<std::string>& label_names() const { return names_; }

private:
    std::deque<Section> sections_;
    std::vector<std::string> names_{""};
};

}  // namespace lambent::sm83
