#include "encode/png.h"

#include <spng.h>

#include <cstdlib>
#include <memory>
#include <stdexcept>

namespace lambent {
namespace {

template <class Cell>
Bytes encode_cells(const Grid<Cell>& grid, spng_color_type type, spng_plte* palette) {
    const auto check = [](int status) {
        if (status != 0) throw std::runtime_error(spng_strerror(status));
    };
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    check(spng_set_option(context.get(), SPNG_ENCODE_TO_BUFFER, 1));
    spng_ihdr header{.width = static_cast<std::uint32_t>(grid.width),
                     .height = static_cast<std::uint32_t>(grid.height),
                     .bit_depth = 8,
                     .color_type = static_cast<std::uint8_t>(type)};
    check(spng_set_ihdr(context.get(), &header));
    if (palette) check(spng_set_plte(context.get(), palette));
    check(spng_encode_image(context.get(), grid.cells.data(), grid.cells.size() * sizeof(Cell), SPNG_FMT_PNG,
                            SPNG_ENCODE_FINALIZE));
    std::size_t size = 0;
    int status = 0;
    const std::unique_ptr<std::uint8_t, decltype(&std::free)> buffer(
        static_cast<std::uint8_t*>(spng_get_png_buffer(context.get(), &size, &status)), std::free);
    check(status);
    return {buffer.get(), buffer.get() + size};
}

}  // namespace

Bytes encode_png(const Picture& picture) { return encode_cells(picture, SPNG_COLOR_TYPE_TRUECOLOR, nullptr); }

Bytes encode_indexed_png(const Grid<std::uint8_t>& indices, std::span<const Rgb8> palette) {
    spng_plte chunk{};
    for (const Rgb8 color : palette) chunk.entries[chunk.n_entries++] = {color.r, color.g, color.b, 255};
    return encode_cells(indices, SPNG_COLOR_TYPE_INDEXED, &chunk);
}

}  // namespace lambent
