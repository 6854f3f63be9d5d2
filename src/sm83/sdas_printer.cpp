#include <fmt/format.h>

#include <set>
#include <stdexcept>

#include "sm83/printer.h"

namespace lambent::sm83 {
namespace {

constexpr int automatic_bank = 255;
constexpr int high_ram_end = 0xFFFF;

// The linker cannot align. So aligned RAM gets 255 spare bytes and starts at the first page within them, which the
// linker can name by its high byte alone.
bool is_paged(const Section& section) { return section.region == Region::wram && section.alignment > 1; }

int unaligned_size(const Module& module) {
    int size = 0;
    for (const Section* section : module.sections)
        size += module.shares(*section) && !is_paged(*section) ? section->size : 0;
    return size;
}

struct Home {
    const Module* module = nullptr;  // none, if the label is the game's
    const Section* section = nullptr;
    int offset = 0;
    bool used_elsewhere = false;
};

std::vector<Home> find_homes(const Program& program, std::span<const Module> modules) {
    std::vector<Home> homes(program.labels().size());
    for (const Module& module : modules) {
        for (const Section* section : module.sections) {
            int offset = 0;
            for (const Item& item : section->items) {
                if (item.kind == Item::Kind::label) homes[item.value.label.id] = {&module, section, offset};
                offset += item.size();
            }
        }
    }
    for (const Module& module : modules) {
        for (const Section* section : module.sections) {
            for (const Item& item : section->items) {
                Home& home = homes[item.value.label.id];
                home.used_elsewhere |= home.module != &module;
            }
        }
    }
    return homes;
}

class SdasPrinter : public ItemPrinter {
public:
    SdasPrinter(const Program& program, const Module& module, std::span<const Home> homes)
        : ItemPrinter(program, {'(', ')', "#", "0x", ".db", ".dw"}), module_(module), homes_(homes) {}

    std::string text(int bank) {
        std::string body;
        for (const Section* section : module_.sections) {
            if (section->size > 0) print_section(*section, bank, body);
        }
        std::string head = comment(module_.heading) + fmt::format("\n\t.module {}\n", module_.name);
        for (const std::string& name : globals_) head += fmt::format("\t.globl {}\n", name);
        return head + body;
    }

private:
    void print_section(const Section& section, int bank, std::string& out) {
        if (section.region == Region::romx) {
            out += fmt::format("\n\t.area _CODE_{}\n{} = {}\n", bank, global("___bank_" + module_.name), bank);
            for (const Label label : labels_in(section)) {
                if (program_[label].is_public)
                    out += fmt::format("{} = {}\n", global("___bank_" + program_[label].name), bank);
            }
            print(section, out);
            if (section.alignment > 1) out += fill_bank(section.size, bank);
        } else if (section.region == Region::hram) {
            out += '\n';
            for (const Label label : labels_in(section)) {
                const int address = high_ram_end - section.size + homes_[label.id].offset;
                out += fmt::format("{} = {}\n", global(name_of(label)), number(address));
            }
        } else if (module_.shares(section)) {
            out += fmt::format("\n; {} bytes of its work RAM are in {}.\n", section.size, module_.shared_ram);
        } else if (is_paged(section)) {
            out += "\n\t.area _DATA\n; What needs alignment starts at the first multiple of 256 in here.\n";
            out += fmt::format("{}:\n\t.ds {}\n", pages_of(module_), section.size + 255);
        } else {
            out += section.region == Region::rom0 ? "\n\t.area _HOME\n" : "\n\t.area _DATA\n";
            print(section, out);
        }
    }

    // The bank packer counts the fill. With fixed banks nothing does, and GBDK's check for overlaps sees only bytes
    // that are written, and only warns. But the linker fails if a `jr` is out of range. So one aims as far back as it
    // can, from the start of the bank's area, and another as far on as it can, from that area's length.
    std::string fill_bank(int size, int bank) const {
        std::string text;
        if (bank != automatic_bank) {
            if (size + bank_guard_size > bank_size) throw std::logic_error("no room is left to guard a bank");
            constexpr int jr_size = 2, furthest_back = -128, furthest_on = 127;
            text += fmt::format(
                "\n; These never run. If the linker gives a \"Byte PCR relocation error\" for one, something else\n"
                "; is in ROM bank {}, which this file needs to itself.\n"
                "; Move that, or export with another --first-bank.\n",
                bank);
            size += jr_size;
            text += fmt::format("\tjr {}\n", plus(global(fmt::format("s__CODE_{}", bank)), size + furthest_back));
            size += jr_size;
            // The linker keeps the bank above an address's 16 bits, and the right length equals the bank's first
            // address.
            text += fmt::format("\tjr {}+{}\n", global(fmt::format("l__CODE_{}", bank)),
                                number((bank << 16) + size + furthest_on));
        }
        if (size < bank_size)
            text += fmt::format("\n; Filling the bank keeps its tables aligned.\n\t.ds {}\n", bank_size - size);
        return text;
    }

    static std::vector<Label> labels_in(const Section& section) {
        std::vector<Label> labels;
        for (const Item& item : section.items) {
            if (item.kind == Item::Kind::label) labels.push_back(item.value.label);
        }
        return labels;
    }

    const std::string& global(std::string name) const { return *globals_.insert(std::move(name)).first; }
    const std::string& pages_of(const Module& module) const { return global("_" + module.name + "_pages"); }

    std::string in_shared_ram(const Module& module, int offset) const {
        return plus(global("_" + module.shared_ram), module.shared_offset + offset);
    }

    std::string name_of(Label label) const {
        const std::string& name = program_[label].name;
        return name.empty() ? fmt::format("{}_n{}", homes_[label.id].module->name, label.id) : "_" + name;
    }

    bool in_pages(const Value& value) const {
        return homes_[value.label.id].section && is_paged(*homes_[value.label.id].section);
    }

    std::string symbolic(const Value& value) const override {
        const Home& home = homes_[value.label.id];
        if (value.part == Value::Part::bank) return global("___bank_" + home.module->name);
        if (value.part == Value::Part::bank_high) throw std::logic_error("GBDK's banks are numbered in one byte");
        if (in_pages(value)) {
            if (value.part == Value::Part::whole) throw std::logic_error("an aligned address has to be two bytes");
            const int offset = home.offset + value.offset;
            if (value.part == Value::Part::low) return number(offset & 255);
            if (home.module->shared_ram.empty())
                return fmt::format(">({}+{})", pages_of(*home.module), (offset & ~255) + 255);
            return fmt::format(">({})",
                               in_shared_ram(*home.module, unaligned_size(*home.module) + (offset & ~255) + 255));
        }
        const bool is_shared = home.section && home.module->shares(*home.section);
        std::string address = name_of(value.label);
        if (home.module != &module_ && !is_shared) global(address);
        address = is_shared ? in_shared_ram(*home.module, home.offset + value.offset) : plus(address, value.offset);
        if (value.part == Value::Part::whole) return address;
        return (value.part == Value::Part::low ? "<(" : ">(") + address + ")";
    }

    std::string definition(Label label) const override {
        return name_of(label) + (program_[label].is_public || homes_[label.id].used_elsewhere ? "::" : ":");
    }

    std::string space(int size, Region /*region*/) const override { return fmt::format(".ds {}", size); }

    std::string instruction(const Item& item) const override {
        const Opcode& opcode = opcodes[item.opcode];
        if (in_pages(item.value) && item.value.part == Value::Part::whole) {
            const std::string meant = ItemPrinter::instruction({item.kind, item.opcode, 0});
            const std::string address = plus(program_[item.value.label].name, item.value.offset);
            return fmt::format(".db {}, {}, {} ; {}", number(item.opcode), symbolic(low(item.value)),
                               symbolic(high(item.value)), std::string(meant).replace(meant.find('0'), 1, address));
        }
        if (opcode.second == Operand::sp_plus) return fmt::format("ldhl sp, #{}", item.value.offset);
        if (opcode.mnemonic == Mnemonic::jp && opcode.first == Operand::hl) return "jp (hl)";
        if (opcode.mnemonic == Mnemonic::stop) return ".db 0x10, 0 ; stop";
        return ItemPrinter::instruction(item);
    }

    const Module& module_;
    std::span<const Home> homes_;
    mutable std::set<std::string> globals_;
};

}  // namespace

Artifacts print_sdas(const Program& program, std::span<const Module> modules, std::optional<int> first_bank) {
    const std::vector<Home> homes = find_homes(program, modules);
    Artifacts files;
    for (const Module& module : modules) {
        files[module.name + ".s"] = to_bytes(
            SdasPrinter(program, module, homes).text(module.bank.value_or(first_bank.value_or(automatic_bank))));
        if (first_bank && !module.bank && module.sections[0]->region == Region::romx) ++*first_bank;
    }
    return files;
}

}  // namespace lambent::sm83
