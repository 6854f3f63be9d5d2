#include "viewer/command_list.h"

#include "formats/claim_lines.h"
#include "formats/memory_map.h"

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
constexpr std::uint32_t two_cycles = 1 << 20, fill_cycles = 3 << 20, perspective = 1 << 19, through_palette = 1 << 15,
                        filtered = 1 << 13;
constexpr std::uint32_t rgb_texels = 3 << 10, no_color_dither = 3 << 6, no_alpha_dither = 3 << 4;
// Their low word.
constexpr std::uint32_t full_coverage = 2 << 8, write_depth = 1 << 5, compare_depth = 1 << 4, compare_alpha = 1;
constexpr std::uint32_t coverage_times_alpha = 1 << 12, follow_coverage = 1 << 3;
constexpr std::uint32_t coverage_as_alpha = 1 << 13, read_memory = 1 << 6;
// The blender's two cycles. One mixes a pixel with the one in memory by their coverage; the other passes it on.
constexpr std::uint32_t mix_twice = 0x00550000, pass_then_mix = 0x0C190000;

// In the second cycle, the two texels change places.
enum Input : std::uint32_t { combined = 0, texel0 = 1, texel1 = 2, shade = 4, shade_alpha = 11, zero = 31 };
// One cycle of the combiner: (a - b) * c + d for colour, and alpha_a * alpha_c + alpha_d.
struct Cycle {
    std::uint32_t a, b, c, d;
    std::uint32_t alpha_a, alpha_c = texel0, alpha_d = zero;
};
constexpr Cycle plain_texel{zero, zero, zero, texel0, zero, zero, texel0};
constexpr Cycle squared_alpha{zero, zero, zero, texel0, texel0};

constexpr std::uint32_t combiner_high(Cycle first, Cycle second) {
    return (first.a & 15) << 20 | first.c << 15 | (first.alpha_a & 7) << 12 | (first.alpha_c & 7) << 9 |
           (second.a & 15) << 5 | second.c;
}

constexpr std::uint32_t combiner_low(Cycle first, Cycle second) {
    return (first.b & 15) << 28 | (second.b & 15) << 24 | (second.alpha_a & 7) << 21 | (second.alpha_c & 7) << 18 |
           (first.d & 7) << 15 | 7 << 12 | (first.alpha_d & 7) << 9 | (second.d & 7) << 6 | 7 << 3 |
           (second.alpha_d & 7);
}

constexpr std::uint32_t texture_tile = 7 << 24, palette_tile = 6 << 24, second_palette_tile = 5 << 24;
constexpr std::uint32_t color16 = static_cast<std::uint32_t>(TexelFormat::color16) << 19;
constexpr std::uint32_t palette_memory = 0x100;

constexpr std::uint32_t corner(std::uint32_t x, std::uint32_t y) { return x << 14 | y << 2; }
constexpr std::uint32_t rdp_address(Address address) { return address & 0xFFFFFF; }

}  // namespace

CommandList::CommandList(Order* orders, std::uint32_t capacity, std::uint32_t command_bytes, bool antialiases)
    : first_(orders),
      next_(orders),
      limit_(orders + capacity - 1),
      bytes_left_(command_bytes - sizeof(Order)),
      antialiases_(antialiases) {
    add(set_scissor, corner(screen_width, screen_height));
    add(set_blend_color, 128);  // the alpha below which texels are cut out
    add(set_tile_layout | palette_memory, palette_tile);
    add(set_tile_layout | (palette_memory + 16), second_palette_tile);
}

// Once one order has not fitted, no later one does.
Order* CommandList::add_order(std::uint32_t command_bytes) {
    open_ = nullptr;
    if (command_bytes > bytes_left_) limit_ = next_;
    if (next_ == limit_) return nullptr;
    bytes_left_ -= command_bytes;
    claim_lines(next_, sizeof(Order));
    return next_++;
}

void CommandList::set_view(const ViewOrder& view) {
    if (Order* order = add_order(0)) (order->view = view).kind = VIEW_ORDER;
}

void CommandList::draw(BatchOrder batch) {
    constexpr std::uint16_t textured_with_depth = 0x0B00, with_colors = 0x0400;
    batch.kind = BATCH_ORDER;
    batch.command_start = textured_with_depth | (batch.colors ? with_colors : 0);
    batch.command_bytes = batch.colors ? colored_triangle_bytes : plain_triangle_bytes;
    if (Order* order = add_order(batch.triangle_bytes / sizeof(Triangle) * batch.command_bytes)) order->batch = batch;
    busy_ = every_part;
}

std::uint64_t* CommandList::add_words(std::uint32_t count) {
    if (!open_ || open_->bytes / 8 + count > PlainOrder::most_words) {
        Order* order = add_order(sizeof(PlainOrder::words));
        if (!order) return nullptr;
        open_ = &order->plain;
        open_->kind = PLAIN_ORDER;
        open_->bytes = 0;
    }
    open_->bytes += 8 * count;
    return open_->words + open_->bytes / 8 - count;
}

void CommandList::add(std::uint32_t high, std::uint32_t low) {
    if (std::uint64_t* word = add_words(1)) *word = halves(high, low);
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

void CommandList::set_mode(Mode mode, bool cuts_out) {
    constexpr std::uint32_t plain = rgb_texels | no_color_dither | no_alpha_dither;
    constexpr std::uint32_t paletted = plain | perspective | filtered | through_palette;
    constexpr std::uint32_t with_depth = write_depth | compare_depth;
    constexpr std::uint32_t smooth = with_depth | follow_coverage | coverage_as_alpha;
    const std::uint32_t solid = antialiases_ ? smooth | read_memory | pass_then_mix : with_depth | full_coverage;
    // In two cycles, a console compares the alpha of the wrong pixel. So there, alpha takes away coverage instead. None
    // is left below an eighth, which the cube of the texel's alpha is where that is a half.
    const std::uint32_t with_holes = solid | (cuts_out ? coverage_times_alpha | follow_coverage : 0);
    const auto set = [this](std::uint32_t high, std::uint32_t low, Cycle first, Cycle second) {
        add(set_other_modes | high, low);
        add(set_combiner | combiner_high(first, second), combiner_low(first, second));
    };
    settle(pipe);
    switch (mode) {
        case Mode::fill: return add(set_other_modes | fill_cycles, 0);
        case Mode::swatches: return set(plain, full_coverage, plain_texel, plain_texel);
        case Mode::pages:
            if (!antialiases_) return set(paletted, solid | compare_alpha, plain_texel, plain_texel);
            // Mixing with memory would let dark, hidden surfaces that lie just beneath show through along edges.
            return set(paletted, smooth | mix_twice | coverage_times_alpha, squared_alpha, squared_alpha);
        case Mode::sky:
            return set(rgb_texels | no_alpha_dither | perspective | filtered, full_coverage, plain_texel, plain_texel);
        case Mode::relief:
            return set(paletted | two_cycles, with_holes, {texel1, texel0, shade_alpha, texel0, texel0},
                       {combined, zero, shade, zero, combined});
        case Mode::classic:
            return set(paletted | two_cycles, with_holes, {texel0, zero, shade, zero, texel0},
                       {texel0, zero, shade_alpha, combined, combined});
    }
}

void CommandList::set_tile(const Tile& tile) {
    const auto axis = [&](std::uint32_t size_log2, std::uint32_t mirrored) {
        constexpr std::uint32_t clamped = 1 << 9;
        return tile.repeats ? mirrored << 8 | size_log2 << 4 | tile.level : clamped;
    };
    const std::uint32_t axes = axis(tile.height_log2, tile.mirrored_t) << 10 | axis(tile.width_log2, tile.mirrored_s);
    const auto format = static_cast<std::uint32_t>(tile.format);
    row_words_ = (4U << (format & 3) << tile.width_log2) / 64;
    settle(tiles);
    // The RDP cannot load 4-bit texels, so indices load as if they were 16-bit colours. It keeps 32-bit texels in two
    // halves, each with rows half as long.
    const bool is_split = tile.format == TexelFormat::color32;
    load_format_ = is_split ? format << 19 : color16;
    add(set_tile_layout | load_format_, texture_tile);
    // The second tile shows the same texels through the second palette.
    for (std::uint32_t i = 0; i < (tile.format == TexelFormat::index4 ? 2 : 1); ++i) {
        add(set_tile_layout | format << 19 | row_words_ << (is_split ? 8 : 9), i << 24 | i << 20 | axes);
        add(set_tile_size, i << 24 | corner((1 << tile.width_log2) - 1, (1 << tile.height_log2) - 1));
    }
}

void CommandList::set_source(Address texels, std::uint32_t format) {
    settle(loader | pipe);
    add(set_texture_image | format, rdp_address(texels));
}

void CommandList::load_texture(Address texels, std::uint32_t rows) {
    set_source(texels, load_format_);
    add(load_block,
        texture_tile | ((load_format_ == color16 ? 4 : 2) * row_words_ * rows - 1) << 12 | 2048 / row_words_);
    busy_ |= tiles;
}

void CommandList::load_palette(Address colors, std::uint32_t count) {
    set_source(colors, color16);
    add(load_lookup_table, palette_tile | corner(count - 1, 0));
    busy_ |= tiles;
}

void CommandList::load_second_palette(Address colors) {
    set_source(colors, color16);
    add(load_lookup_table, second_palette_tile | corner(15, 0));
    busy_ |= tiles;
}

void CommandList::fill(std::uint32_t two_pixels) {
    settle(pipe);
    add(set_fill_color, two_pixels);
    add(fill_rectangle | corner(screen_width - 1, screen_height - 1), 0);
    busy_ |= pipe;
}

void CommandList::show_tile(const Rectangle& where, std::uint32_t across, std::uint32_t down) {
    std::uint64_t* words = add_words(2);
    if (!words) return;
    busy_ = every_part;
    words[0] = halves(texture_rectangle | corner(where.right, where.bottom), corner(where.left, where.top));
    words[1] = 1024 / across << 16 | 1024 / down;
}

std::span<const Order> CommandList::finish() {
    ++limit_;
    bytes_left_ += sizeof(Order);
    add(sync_full, 0);
    return {first_, next_};
}

}  // namespace console
