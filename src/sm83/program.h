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
        need,   // the code here reaches value.label through a register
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

struct LabelInfo {
    std::string name;
    std::string description;  // for printed source
    bool is_public = false;   // other programs may refer to it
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
    const std::vector<LabelInfo>& labels() const { return labels_; }
    LabelInfo& operator[](Label label) { return labels_[label.id]; }
    const LabelInfo& operator[](Label label) const { return labels_[label.id]; }

private:
    std::deque<Section> sections_;
    std::vector<LabelInfo> labels_{LabelInfo{}};
};

}  // namespace lambent::sm83
