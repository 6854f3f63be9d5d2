#include "n64/rom/rom.h"

#include <fmt/format.h>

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

// Boot code that loads an ELF ends at the ROM's table of contents, or at the ELF. The kind that loads a flat binary has
// the classic length.
std::size_t ipl3_length(const Bytes& rom) {
    const std::string_view text(reinterpret_cast<const char*>(rom.data()), rom.size());
    constexpr std::size_t contents_alignment = 16, elf_alignment = 256, sector = 512;
    std::size_t contents = std::string_view::npos;
    for (std::size_t at = boot_bytes; at < rom.size(); at += contents_alignment) {
        if (text.substr(at, 4) == "TOC0") contents = std::min(contents, at);
        if (at % elf_alignment == 0 && text.substr(at, 4) == "\177ELF") return std::min(contents, at);
    }
    // Tools pad a ROM to whole sectors, so anything else is the boot code alone.
    return rom.size() % sector == 0 ? boot_bytes : rom.size();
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

Bytes extract_ipl3(const Bytes& rom, std::string_view name) {
    // Each kind signs itself within its first two stages. All are far smaller than `largest`.
    constexpr std::size_t header_bytes = 0x40, first_game_field = 0x10, largest = 32 << 10;
    const std::size_t length = ipl3_length(rom);
    const std::string_view text(reinterpret_cast<const char*>(rom.data()),
                                std::min({rom.size(), length, 2 * boot_bytes}));
    if (!is_rom(rom) || length > largest || text.find("Libdragon IPL3", header_bytes) == std::string_view::npos) {
        throw Error(fmt::format("{}: this is not libdragon's open boot code, nor a .z64 ROM that starts with it", name),
                    "give --ipl3 the file boot/bin/ipl3_prod.z64 from libdragon's source");
    }
    Bytes ipl3(rom.begin(), rom.begin() + static_cast<std::ptrdiff_t>(length));
    // A game's title, region and kind of save are not ours.
    std::fill(ipl3.begin() + first_game_field, ipl3.begin() + header_bytes, 0);
    return ipl3;
}

Bytes read_ipl3(Files& files, const std::filesystem::path& path) {
    constexpr std::uintmax_t largest_cartridge = 64 << 20;
    return extract_ipl3(files.read(path, largest_cartridge), path.string());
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
