#include <fmt/format.h>

#include <bit>
#include <map>

#include "sm83/printer.h"

namespace lambent::sm83 {
namespace {

class RgbdsPrinter : public ItemPrinter {
public:
    RgbdsPrinter(const Program& program, const Module& module)
        : ItemPrinter(program, {'[', ']', "", "$", "db", "dw"}), module_(module) {}

    Artifacts files() {
        std::string text = comment(module_.heading);
        int count = 0;
        for (const Section* section : module_.sections) {
            if (section->size == 0) continue;
            text += '\n' + (module_.shares(*section) ? place_in_shared_ram(*section) : heading_of(*section, ++count)) +
                    '\n';
            print(*section, text);
        }
        Artifacts files{{module_.name + ".asm", to_bytes(text)}};
        if (!binary_.empty()) files[module_.name + ".bin"] = std::move(binary_);
        return files;
    }

private:
    std::string heading_of(const Section& section, int number) const {
        if (section.region == Region::hram) return "SECTION UNION \"lambent scratch\", HRAM";
        constexpr std::array types{"ROM0", "ROMX", "WRAM0"};
        const int bits = std::countr_zero(static_cast<unsigned>(section.alignment));
        return fmt::format("SECTION \"{} {}\", {}{}", module_.name, number, types[static_cast<int>(section.region)],
                           bits > 0 ? fmt::format(", ALIGN[{}]", bits) : "");
    }

    std::string place_in_shared_ram(const Section& section) {
        const int offset = module_.shared_offset + shared_so_far_;
        shared_so_far_ += section.size;
        return fmt::format("SECTION UNION \"{}\", WRAM0, ALIGN[8]\n\tds {}", module_.shared_ram,
                           section.alignment > 1 ? (offset + 255) & ~255 : offset);
    }

    std::string name_of(Label label) const {
        const std::string& name = program_[label].name;
        return name.empty() ? fmt::format("{}_n{}", module_.name, label.id) : name;
    }

    std::string symbolic(const Value& value) const override {
        std::string address = plus(name_of(value.label), value.offset);
        switch (value.part) {
            case Value::Part::low: return "LOW(" + address + ")";
            case Value::Part::high: return "HIGH(" + address + ")";
            case Value::Part::bank: return "BANK(" + name_of(value.label) + ")";
            case Value::Part::bank_high: return "HIGH(BANK(" + name_of(value.label) + "))";
            default: return address;
        }
    }

    std::string definition(Label label) const override {
        return name_of(label) + (program_[label].is_public ? "::" : ":");
    }

    std::string space(int size, Region region) const override {
        return fmt::format("ds {}{}", size, region <= Region::romx ? ", $FF" : "");
    }

    void print_data(std::span<const std::uint8_t> bytes, std::string& out) override {
        constexpr std::size_t longest_in_source = 128;
        if (bytes.size() <= longest_in_source) return ItemPrinter::print_data(bytes, out);
        const auto [start, added] = starts_.try_emplace(Bytes(bytes.begin(), bytes.end()), binary_.size());
        if (added) binary_.insert(binary_.end(), bytes.begin(), bytes.end());
        out += fmt::format("\tINCBIN \"{}.bin\", {}, {}\n", module_.name, start->second, bytes.size());
    }

    const Module& module_;
    int shared_so_far_ = 0;
    Bytes binary_;
    std::map<Bytes, std::size_t> starts_;
};

}  // namespace

Artifacts print_rgbds(const Program& program, const Module& module) { return RgbdsPrinter(program, module).files(); }

}  // namespace lambent::sm83
