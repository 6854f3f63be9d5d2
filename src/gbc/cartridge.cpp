#include "gbc/cartridge.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "base/error.h"
#include "sm83/code.h"

namespace lambent::gbc {
namespace {

namespace header {
constexpr int entry = 0x100;
constexpr int logo = 0x104;
constexpr int title = 0x134;
constexpr int maker_code = 0x13F;
constexpr int color_flag = 0x143;
constexpr int mapper = 0x147;
constexpr int rom_size = 0x148;
constexpr int destination = 0x14A;
constexpr int checksum = 0x14D;
constexpr int global_checksum = 0x14E;
constexpr int end = 0x150;
}  // namespace header

constexpr std::size_t smallest_cartridge = 32 << 10;
constexpr std::size_t largest_cartridge = 8 << 20;
constexpr std::string_view corrected_maker_code = "LMBC";
constexpr std::string_view raw_maker_code = "LMBR";

// The boot ROM refuses a cartridge without these bytes.
constexpr std::array<std::uint8_t, 48> boot_logo{
    0xCE, 0xED, 0x66, 0x66, 0xCC, 0x0D, 0x00, 0x0B, 0x03, 0x73, 0x00, 0x83, 0x00, 0x0C, 0x00, 0x0D,
    0x00, 0x08, 0x11, 0x1F, 0x88, 0x89, 0x00, 0x0E, 0xDC, 0xCC, 0x6E, 0xE6, 0xDD, 0xDD, 0xD9, 0x99,
    0xBB, 0xBB, 0x67, 0x63, 0x6E, 0x0E, 0xEC, 0xCC, 0xDD, 0xDC, 0x99, 0x9F, 0xBB, 0xB9, 0x33, 0x3E};

std::uint8_t header_checksum(const Bytes& rom) {
    return std::accumulate(&rom[header::title], &rom[header::checksum], 0, [](int sum, int b) { return sum - b - 1; });
}

// The header takes upper-case ASCII only. Any other character becomes one underscore.
std::string header_title(std::string_view title) {
    std::string letters;
    for (const unsigned char c : title) {
        const bool continues_character = (c & 0xC0) == 0x80;
        // macOS spells an accent as a mark after its letter.
        const bool starts_accent = c == 0xCC && !letters.empty();
        if (starts_accent) letters.back() = '_';
        if (continues_character || starts_accent) continue;
        letters += static_cast<char>(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c >= ' ' && c <= '_' ? c : '_');
    }
    return letters.substr(0, header::maker_code - header::title);
}

bool has_maker_code(const Bytes& rom, std::string_view code) {
    return has_valid_header(rom) && std::equal(code.begin(), code.end(), &rom[header::maker_code]);
}

}  // namespace

void reserve_header(sm83::Program& program, sm83::Label entry) {
    sm83::Code code(program, sm83::Region::rom0);
    code.fix_at(header::entry);
    code.nop();
    code.jp(entry);
    code.data(Bytes(header::end - header::logo));
}

void check_cartridge_size(std::size_t bytes) {
    if (bytes <= largest_cartridge) return;
    throw Error(
        fmt::format("its ROM needs about {} KiB, and a cartridge holds {}", bytes >> 10, largest_cartridge >> 10),
        "use fewer or smaller views, or --engine palette, which takes the least room");
}

void finish_cartridge(Bytes& rom, std::string_view title, Lcd lcd) {
    check_cartridge_size(rom.size());
    rom.resize(std::bit_ceil(rom.size()), 0xFF);
    std::ranges::copy(boot_logo, &rom[header::logo]);
    std::ranges::copy(header_title(title), &rom[header::title]);
    std::ranges::copy(lcd == Lcd::corrected ? corrected_maker_code : raw_maker_code, &rom[header::maker_code]);
    rom[header::color_flag] = 0xC0;  // Color only
    rom[header::mapper] = 0x19;      // MBC5
    rom[header::rom_size] = std::countr_zero(rom.size() / smallest_cartridge);
    rom[header::destination] = 1;
    rom[header::checksum] = header_checksum(rom);
    const unsigned sum = std::accumulate(rom.begin(), rom.end(), 0U);
    rom[header::global_checksum] = sum >> 8 & 255;
    rom[header::global_checksum + 1] = sum & 255;
}

bool has_valid_header(const Bytes& rom) {
    return rom.size() >= header::end && std::equal(boot_logo.begin(), boot_logo.end(), &rom[header::logo]) &&
           rom[header::checksum] == header_checksum(rom);
}

Lcd intended_lcd(const Bytes& rom) { return has_maker_code(rom, corrected_maker_code) ? Lcd::corrected : Lcd::raw; }

bool has_viewer(const Bytes& rom) {
    return has_maker_code(rom, corrected_maker_code) || has_maker_code(rom, raw_maker_code);
}

std::string cartridge_title(const Bytes& rom) {
    const auto is_printable = [](std::uint8_t c) { return c >= ' ' && c <= '~'; };
    return {&rom[header::title], std::find_if_not(&rom[header::title], &rom[header::maker_code], is_printable)};
}

std::size_t cartridge_size(const Bytes& rom) {
    const int doublings = rom[header::rom_size];
    return doublings <= std::countr_zero(largest_cartridge / smallest_cartridge) ? smallest_cartridge << doublings : 0;
}

}  // namespace lambent::gbc
