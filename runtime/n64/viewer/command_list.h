// Writes RDP commands, as orders for the RSP. Each method that changes state issues the syncs that the hardware needs
// first, so a caller cannot forget one. Commands that do not fit are dropped whole, and the list can always be
// finished.
#pragma once

#include <cstdint>
#include <span>

#include "formats/model.h"
#include "formats/words.h"
#include "viewer/order.h"

namespace console {

enum class TexelFormat : std::uint32_t { index4 = 0x08, index8 = 0x09, color16 = 0x02, color32 = 0x03 };

struct Tile {
    TexelFormat format;
    std::uint32_t width_log2;
    std::uint32_t height_log2;
    bool repeats = false;
    std::uint32_t mirrored_s = 0, mirrored_t = 0;
    std::uint32_t level = 0;  // texture coordinates are halved this many times
};

struct Rectangle {
    std::uint32_t left, top, right, bottom;  // right and bottom lie outside
};

enum class Mode {
    fill,
    swatches,  // 16-bit texels, unfiltered, without depth
    pages,     // filtered texels through their palette, cut out by alpha, with depth
    sky,       // filtered and dithered texels, without depth
    // Like pages, but with the same texels through two palettes of 16: the sky's and the sun's.
    relief,   // (sky to sun, by the vertex's alpha) * its colour
    classic,  // sky * the vertex's colour + sun * its alpha
};

class CommandList {
public:
    // The orders will make at most `command_bytes` of commands.
    CommandList(Order* orders, std::uint32_t capacity, std::uint32_t command_bytes, bool antialiases);

    bool antialiases() const { return antialiases_; }

    void draw_into(Address frame_buffer);
    void use_depth_buffer(Address depth_buffer);
    // In the modes with two palettes, cutting out needs asking for: it also widens triangles a little.
    void set_mode(Mode mode, bool cuts_out = false);
    // Describes what load_texture loads, and what triangles and rectangles then show.
    void set_tile(const Tile& tile);
    void load_texture(Address texels, std::uint32_t rows);
    void load_palette(Address colors, std::uint32_t count);
    void load_second_palette(Address colors);

    void fill(std::uint32_t two_pixels);
    // Shows the tile from its top left corner, each texel as `across` by `down` pixels.
    void show_tile(const Rectangle& where, std::uint32_t across, std::uint32_t down);
    void set_view(const ViewOrder& view);
    // Its `kind`, `command_bytes` and `command_start` are filled in here.
    void draw(BatchOrder batch);

    std::span<const Order> finish();

private:
    enum Part : std::uint32_t { loader = 1, pipe = 2, tiles = 4, every_part = 7 };

    // Room for a command of this many words, or null.
    std::uint64_t* add_words(std::uint32_t count);
    void add(std::uint32_t high, std::uint32_t low);
    void settle(std::uint32_t parts);
    void set_source(Address texels, std::uint32_t format);

    Order* add_order(std::uint32_t command_bytes);

    Order* first_;
    Order* next_;
    Order* limit_;
    std::uint32_t bytes_left_;
    bool antialiases_;
    PlainOrder* open_ = nullptr;  // the last order, if it is plain
    std::uint32_t busy_ = 0;
    std::uint32_t row_words_ = 1;
    std::uint32_t load_format_ = 0;
};

}  // namespace console
