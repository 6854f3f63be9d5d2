#include "sm83/linker.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <tuple>

#include "sm83/opcodes.h"

namespace lambent::sm83 {
namespace {

struct Gap {
    Region region;
    int bank, start, end;
};

// First fit. Whatever a section leaves free on either side stays on offer.
class Allocator {
public:
    Place take(const Section& section) {
        for (std::size_t i = 0; i < gaps_.size() || open_bank(section); ++i) {
            const Gap gap = gaps_[i];
            const int start = section.address.value_or((gap.start + section.alignment - 1) & -section.alignment);
            if (gap.region != section.region || start < gap.start || start + section.size > gap.end) continue;
            gaps_[i].start = start + section.size;
            if (start > gap.start) gaps_.insert(gaps_.begin() + i, {gap.region, gap.bank, gap.start, start});
            return {gap.bank, start};
        }
        throw std::logic_error(fmt::format("no room for a section of {} bytes", section.size));
    }

    int banks() const { return std::max(banks_, 2); }

private:
    bool open_bank(const Section& section) {
        if (section.region != Region::romx || section.size > bank_size || section.address) return false;
        gaps_.push_back({Region::romx, banks_++, bank_size, 2 * bank_size});
        return true;
    }

    std::vector<Gap> gaps_{
        {Region::rom0, 0, 0, bank_size}, {Region::wram, 0, 0xC000, 0xE000}, {Region::hram, 0, 0xFF80, 0xFFFF}};
    int banks_ = 1;
};

class Encoder {
public:
    Encoder(const Program& program, std::span<const Place> places) : program_(program), places_(places) {}

    void encode(const Section& section, int address, std::uint8_t* out) const {
        const std::uint8_t* data = section.data.data();
        for (const Item& item : section.items) {
            const int size = item.size();
            address += size;
            switch (item.kind) {
                case Item::Kind::instruction: encode_instruction(item, address, out); break;
                case Item::Kind::byte: store(Operand::byte, item.value, address, out); break;
                case Item::Kind::word: store(Operand::word, item.value, address, out); break;
                case Item::Kind::data:
                    std::copy_n(data, size, out);
                    data += size;
                    break;
                default: break;
            }
            out += size;
        }
    }

private:
    void encode_instruction(const Item& item, int next_address, std::uint8_t* out) const {
        if (item.opcode >= prefixed) *out++ = 0xCB;
        *out++ = static_cast<std::uint8_t>(item.opcode);
        const Opcode& opcode = opcodes[item.opcode];
        if (opcode.mnemonic == Mnemonic::stop) *out = 0;
        if (opcode.immediate() != Operand::none) store(opcode.immediate(), item.value, next_address, out);
    }

    int resolve(const Value& value) const {
        const Place place = value.label ? places_[value.label.id] : Place{0, 0};
        if (place.address < 0) throw std::logic_error("label with no place: " + program_[value.label].name);
        const int number = place.address + value.offset;
        switch (value.part) {
            case Value::Part::low: return number & 255;
            case Value::Part::high: return number >> 8 & 255;
            case Value::Part::bank: return place.bank & 255;
            case Value::Part::bank_high: return place.bank >> 8;
            default: return number;
        }
    }

    static std::pair<int, int> range_of(Operand kind) {
        switch (kind) {
            case Operand::byte: return {-128, 255};
            case Operand::word: return {-32768, 65535};
            case Operand::at_word: return {0, 65535};
            case Operand::at_high: return {0xFF00, 0xFFFF};
            default: return {-128, 127};
        }
    }

    void store(Operand kind, const Value& value, int next_address, std::uint8_t* out) const {
        const int number = resolve(value) - (kind == Operand::nearby ? next_address : 0);
        const auto [lowest, highest] = range_of(kind);
        if (number < lowest || number > highest) {
            throw std::logic_error(
                fmt::format("{} is not from {} to {}, before ${:04X}", number, lowest, highest, next_address));
        }
        out[0] = static_cast<std::uint8_t>(number);
        if (immediate_size(kind) == 2) out[1] = static_cast<std::uint8_t>(number >> 8);
    }

    const Program& program_;
    std::span<const Place> places_;
};

}  // namespace

Linked link(const Program& program) {
    const auto& sections = program.sections();
    std::vector<std::size_t> order(sections.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) {
        return std::pair(sections[i].address.has_value(), sections[i].size);
    });

    Linked linked{.places = std::vector<Place>(program.labels().size())};
    Allocator allocator;
    std::vector<Place> starts(sections.size());
    for (const std::size_t i : order) {
        Place place = starts[i] = allocator.take(sections[i]);
        for (const Item& item : sections[i].items) {
            if (item.kind == Item::Kind::label) linked.places[item.value.label.id] = place;
            place.address += item.size();
        }
    }

    linked.rom.assign(static_cast<std::size_t>(allocator.banks()) * bank_size, 0xFF);
    const Encoder encoder(program, linked.places);
    for (std::size_t i = 0; i < sections.size(); ++i) {
        if (sections[i].region > Region::romx) continue;
        const auto [bank, address] = starts[i];
        encoder.encode(sections[i], address, &linked.rom[bank * bank_size + address % bank_size]);
    }
    return linked;
}

Bytes encode(const Program& program, const Section& section, int address, std::span<const Place> places) {
    Bytes bytes(section.size, 0xFF);
    Encoder(program, places).encode(section, address, bytes.data());
    return bytes;
}

std::string symbol_file(const Program& program, const Linked& linked) {
    std::vector<std::tuple<int, int, std::string>> symbols;
    for (std::size_t id = 0; id < linked.places.size(); ++id) {
        const auto [bank, address] = linked.places[id];
        const std::string& name = program.labels()[id].name;
        // Debuggers know the upper half of work RAM as its bank 1.
        const bool upper_wram = address >= 0xD000 && address < 0xE000;
        if (!name.empty() && address >= 0) symbols.emplace_back(upper_wram ? 1 : bank, address, name);
    }
    std::ranges::sort(symbols);
    std::string text;
    for (const auto& [bank, address, name] : symbols) text += fmt::format("{:02X}:{:04X} {}\n", bank, address, name);
    return text;
}

}  // namespace lambent::sm83
