#include "n64/rom/rom.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "formats/memory_map.h"

namespace lambent::embedded {
std::span<const std::uint8_t> n64_viewer();
std::span<const std::uint8_t> n64_stub();
}  // namespace lambent::embedded

namespace lambent::n64 {
namespace {

constexpr std::size_t boot_bytes = 0x1000, title_offset = 0x20, title_length = 20;
// Where each kind of boot code leaves the television type: the last byte of a word in RAM, or a byte in the RSP.
constexpr std::uint32_t television_in_ram = 0xA0000303, television_in_rsp = 0xA4000009;

void put_word(Bytes& bytes, std::size_t offset, std::uint32_t word) {
    for (int i = 0; i < 4; ++i) bytes[offset + i] = static_cast<std::uint8_t>(word >> (24 - 8 * i));
}

void pad_to_multiple(Bytes& bytes, std::size_t unit) { bytes.resize((bytes.size() + unit - 1) / unit * unit); }

void set_television(Bytes& program, std::uint32_t address) {
    put_word(program, console::television_pointer_address - console::program_address, address);
}

Bytes joined_rom(Bytes boot, const Bytes& payload, std::string_view title) {
    const std::string name = fmt::format("{:{}}", header_title(title), title_length);
    std::ranges::copy(name, boot.begin() + title_offset);
    boot[0x3B] = 'N';  // a cartridge
    pad_to_multiple(boot, 256);
    boot.insert(boot.end(), payload.begin(), payload.end());
    // Flash cartridges load whole sectors.
    pad_to_multiple(boot, 16 << 10);
    return boot;
}

// For boot code that loads a flat binary, whose size it finds in the header.
Bytes flat_rom(Bytes boot, Bytes program, std::string_view title) {
    set_television(program, television_in_ram);
    put_word(boot, 0x08, console::program_address);
    put_word(boot, 0x10, program.size());
    return joined_rom(std::move(boot), program, title);
}

}  // namespace

Bytes link_program(std::span<const std::uint8_t> code, const Bytes& data) {
    Bytes program(code.begin(), code.end());
    program.resize(console::data_address - console::program_address);
    program.insert(program.end(), data.begin(), data.end());
    return program;
}

Bytes link_viewer(const Bytes& data) { return link_program(embedded::n64_viewer(), data); }

Bytes rom_with_stub(Bytes program, std::string_view title) {
    return flat_rom({embedded::n64_stub().begin(), embedded::n64_stub().end()}, std::move(program), title);
}

void check_ipl3(const Bytes& ipl3, std::string_view name) {
    constexpr std::size_t largest = 32 << 10;
    const std::string_view text(reinterpret_cast<const char*>(ipl3.data()), ipl3.size());
    if (!is_rom(ipl3) || ipl3.size() > largest || text.find("Libdragon IPL3") == std::string_view::npos) {
        throw Error(fmt::format("{}: this is not libdragon's boot code", name),
                    "give --ipl3 the file boot/bin/ipl3_prod.z64 from libdragon's source");
    }
}

Bytes rom_with_ipl3(Bytes program, std::string_view title, const Bytes& ipl3) {
    if (ipl3.size() == boot_bytes) return flat_rom(ipl3, std::move(program), title);
    return joined_rom(ipl3, program_as_elf(std::move(program)), title);
}

Bytes program_as_elf(Bytes program) {
    constexpr std::uint32_t offset = 0x100, address = console::program_address;
    const auto size = static_cast<std::uint32_t>(program.size());
    // A big-endian 32-bit MIPS executable, then its one loadable segment.
    const std::uint32_t words[] = {0x7F454C46, 0x01020100, 0,          0,          0x00020008, 1, address,
                                   52,         0,          0x20000000, 0x00340020, 0x00010000, 0, 1,
                                   offset,     address,    address,    size,       size,       7, 16};
    Bytes elf(offset);
    for (std::size_t i = 0; i < std::size(words); ++i) put_word(elf, 4 * i, words[i]);
    set_television(program, television_in_rsp);
    elf.insert(elf.end(), program.begin(), program.end());
    return elf;
}

std::string header_title(std::string_view title) {
    std::string text;
    for (const char character : title) {
        const auto byte = static_cast<unsigned char>(character);
        const bool continues_character = (byte & 0xC0) == 0x80;
        if (!continues_character) text += byte >= ' ' && byte <= '~' ? character : '_';
    }
    return text.substr(0, title_length);
}

bool is_rom(const Bytes& bytes) {
    return bytes.size() >= boot_bytes && bytes[0] == 0x80 && bytes[1] == 0x37 && bytes[2] == 0x12 && bytes[3] == 0x40;
}

}  // namespace lambent::n64
