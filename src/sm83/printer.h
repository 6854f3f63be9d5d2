#pragma once

#include <span>
#include <string>
#include <string_view>

#include "sm83/opcodes.h"
#include "sm83/program.h"

namespace lambent::sm83 {

// Sections that go into one source file.
struct Module {
    std::string name;     // of the file, without its extension; labels with no name are called after it
    std::string heading;  // a comment
    std::vector<const Section*> sections;
    // If not empty, its work RAM is a part of the block with this name, which other modules overlay: first what is not
    // aligned, at this offset, and then the pages of what is.
    std::string shared_ram;
    int shared_offset = 0;
    std::optional<int> bank;           // for print_sdas, instead of the next one
    const Section* own_ram = nullptr;  // one of its sections that stays out of the shared block

    bool shares(const Section& section) const {
        return section.region == Region::wram && !shared_ram.empty() && &section != own_ram;
    }
};

// NAME.asm, and NAME.bin if it has much data. The sections float. High RAM overlays that of other modules.
Artifacts print_rgbds(const Program& program, const Module& module);

// NAME.s for each module, as GBDK-2020 links them: C sees every name, and a module has at most one romx section, which
// fills a bank. The banks count up from `first_bank`, or are left to the bank packer. High RAM ends at $FFFE.
Artifacts print_sdas(const Program& program, std::span<const Module> modules, std::optional<int> first_bank);

// With `first_bank`, an aligned romx section must leave this much of its bank. It makes sharing the bank a link error.
constexpr int bank_guard_size = 4;

// Starts each line with the mark.
std::string comment(std::string_view lines, std::string_view mark = ";");

// What the two dialects share.
class ItemPrinter {
public:
    struct Syntax {
        char open, close;  // around an address
        std::string_view immediate, hexadecimal, byte, word;
    };

    ItemPrinter(const Program& program, Syntax syntax) : program_(program), syntax_(syntax) {}
    virtual ~ItemPrinter() = default;

    void print(const Section& section, std::string& out);

protected:
    std::string number(int value) const;
    std::string expression(const Value& value) const { return value.label ? symbolic(value) : number(value.offset); }
    static std::string plus(const std::string& name, int offset);

    virtual std::string symbolic(const Value& value) const = 0;
    virtual std::string definition(Label label) const = 0;
    virtual std::string space(int size, Region region) const = 0;
    virtual void print_data(std::span<const std::uint8_t> bytes, std::string& out);
    virtual std::string instruction(const Item& item) const;

    const Program& program_;

private:
    std::string operand(const Opcode& opcode, Operand kind, const Value& value) const;

    Syntax syntax_;
};

}  // namespace lambent::sm83
