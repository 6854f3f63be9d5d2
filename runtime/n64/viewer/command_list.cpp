#include "viewer/command_list.h"

#include "system/memory_map.h"

namespace console {
namespace {

enum Opcode : std::uint32_t {
    texture_rectangle = 0x24U << 24,
    sync_load = 0x26U << 24,
    sync_pipe = 0x27U << 24,
    sync_tile = 0x28U << 24,
    sync_full = 0x29U << 24,
    set_scissor = 0x2DU << 24,
    set_other_modes = 0x2FU << 24,
    load_lookup_table = 0x30U << 24,
    set_tile_size = 0x32U << 24,
    load_block = 0x33U << 24,
    set_tile_layout = 0x35U << 24,
    fill_rectangle = 0x36U << 24,
    set_fill_color = 0x37U << 24,
    set_blend_color = 0x39U << 24,
    set_combiner = 0x3CU << 24,
    set_texture_image = 0x3DU << 24,
    set_depth_image = 0x3EU << 24,
    set_color_image = 0x3FU << 24,
};

// The other modes' high word.
constexpr std::uint32_t fill_cycles = 3 << 20, perspective = 1 << 19, through_palette = 1 << 15, filtered = 1 << 13;
constexpr std::uint32_t rgb_texels = 3 << 10, no_color_dither = 3 << 6, no_alpha_dither = 3 << 4;
// Their low word.
constexpr std::uint32_t full_coverage = 2 << 8, write_depth = 1 << 5, compare_depth = 1 << 4, compare_alpha = 1;

// One cycle of the combiner, (a - b) * c + d, for colour; its alpha is `alpha` alone.
struct Cycle {
    std::uint32_t a, b, c, d, alpha;
};
enum Input : std::uint32_t { texel0 = 1, zero = 31 };
constexpr Cycle plain_texel{zero, zero, zero, texel0, texel0};

constexpr std::uint32_t combiner_high(Cycle first, Cycle second) {
    return (first.a & 15) << 20 | first.c << 15 | 077 << 9 | (second.a & 15) << 5 | second.c;
}

constexpr std::uint32_t combiner_low(Cycle first, Cycle second) {
    return (first.b & 15) << 28 | (second.b & 15) << 24 | 077 << 18 | (first.d & 7) << 15 | 7 << 12 | first.alpha << 9 |
           (second.d & 7) << 6 | 7 << 3 | second.alpha;
}

constexpr std::uint32_t texture_tile = 7 << 24, palette_tile = 6 << 24;
constexpr std::uint32_t color16 = static_cast<std::uint32_t>(TexelFormat::color16) << 19;
constexpr std::uint32_t palette_memory = 0x100;

constexpr std::uint32_t corner(std::uint32_t x, std::uint32_t y) { return x << 14 | y << 2; }
constexpr std::uint32_t rdp_address(Address address) { return address & 0xFFFFFF; }

}  // namespace

CommandList::CommandList(std::uint32_t* words, std::uint32_t capacity)
    : first_(words), next_(words), limit_(words + 2 * (capacity - 1)) {
    add(set_scissor, corner(screen_width, screen_height));
    add(set_blend_color, 128);  // the alpha below which texels are cut out
    add(set_tile_layout | color16, texture_tile);
    add(set_tile_layout | palette_memory, palette_tile);
}

void CommandList::add(std::uint32_t high, std::uint32_t low) {
    if (next_ == limit_) return;
    *next_++ = high;
    *next_++ = low;
}

void CommandList::settle(std::uint32_t parts) {
    if (busy_ & parts & loader) add(sync_load, 0);
    if (busy_ & parts & pipe) add(sync_pipe, 0);
    if (busy_ & parts & tiles) add(sync_tile, 0);
    busy_ &= ~parts;
}

void CommandList::draw_into(Address frame_buffer) {
    settle(pipe);
    add(set_color_image | color16 | (screen_width - 1), rdp_address(frame_buffer));
}

void CommandList::use_depth_buffer(Address depth_buffer) {
    settle(pipe);
    add(set_depth_image, rdp_address(depth_buffer));
}

void CommandList::set_mode(Mode mode) {
    constexpr std::uint32_t plain = set_other_modes | rgb_texels | no_color_dither | no_alpha_dither;
    settle(pipe);
    switch (mode) {
        case Mode::fill: add(set_other_modes | fill_cycles, 0); return;
        case Mode::swatches: add(plain, full_coverage); break;
        case Mode::pages:
            add(plain | perspective | through_palette | filtered,
                full_coverage | write_depth | compare_depth | compare_alpha);
            break;
    }
    add(set_combiner | combiner_high(plain_texel, plain_texel), combiner_low(plain_texel, plain_texel));
}

void CommandList::set_tile(const Tile& tile) {
    constexpr std::uint32_t clamped = 1 << 19 | 1 << 9;
    const auto format = static_cast<std::uint32_t>(tile.format);
    row_words_ = (4U << (format & 3) << tile.width_log2) / 64;
    settle(tiles);
    add(set_tile_layout | format << 19 | row_words_ << 9, clamped);
    add(set_tile_size, corner((1 << tile.width_log2) - 1, (1 << tile.height_log2) - 1));
}

void CommandList::set_source(Address texels) {
    settle(loader | pipe);
    add(set_texture_image | color16, rdp_address(texels));
}

// Every format loads as 16-bit texels: the RDP cannot load 4-bit ones.
void CommandList::load_texture(Address texels, std::uint32_t rows) {
    set_source(texels);
    add(load_block, texture_tile | (4 * row_words_ * rows - 1) << 12 | 2048 / row_words_);
    busy_ |= tiles;
}

void CommandList::load_palette(Address colors, std::uint32_t count) {
    set_source(colors);
    add(load_lookup_table, palette_tile | corner(count - 1, 0));
    busy_ |= tiles;
}

void CommandList::fill(std::uint32_t two_pixels) {
    settle(pipe);
    add(set_fill_color, two_pixels);
    add(fill_rectangle | corner(screen_width - 1, screen_height - 1), 0);
    busy_ |= pipe;
}

void CommandList::show_tile(const Rectangle& where, std::uint32_t across, std::uint32_t down) {
    std::uint32_t* words = add_primitive(4);
    if (!words) return;
    words[0] = texture_rectangle | corner(where.right, where.bottom);
    words[1] = corner(where.left, where.top);
    words[2] = 0;
    words[3] = 1024 / across << 16 | 1024 / down;
}

std::span<const std::uint64_t> CommandList::finish() {
    *next_++ = sync_full;
    *next_++ = 0;
    return {reinterpret_cast<const std::uint64_t*>(first_), static_cast<std::size_t>(next_ - first_) / 2};
}

}  // namespace console
