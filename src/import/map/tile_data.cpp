#include "import/map/tile_data.h"

#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <charconv>

#include "base/error.h"
#include "base/tile_map.h"
#include "import/text.h"

namespace lambent::tiled {
namespace {

// Empty unless the stream is whole and fits in `size` bytes.
Bytes decompressed(Bytes packed, const std::string& compression, std::size_t size) {
    if (compression.empty()) return packed;
    Bytes bytes(size);
    if (compression == "zstd") {
        return ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) == size ? bytes : Bytes();
    }
    z_stream stream{.next_in = packed.data(),
                    .avail_in = static_cast<uInt>(packed.size()),
                    .next_out = bytes.data(),
                    .avail_out = static_cast<uInt>(size)};
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    const bool is_whole = inflateInit2(&stream, zlib_or_gzip) == Z_OK && ::inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    return is_whole && stream.avail_out == 0 ? bytes : Bytes();
}

std::vector<Gid> decode_gids(const Node& data, const Node& layer, std::size_t count) {
    std::vector<Gid> gids;
    if (!data.is_string()) {
        for (const Node& gid : data) gids.push_back(gid.is_number_integer() ? gid.get<Gid>() : 0);
        return gids;
    }
    const auto& digits = data.get_ref<const std::string&>();
    if (text(layer, "encoding") == "base64") {
        const Bytes bytes = decompressed(from_base64(digits), text(layer, "compression"), sizeof(Gid) * count);
        gids.resize(bytes.size() / sizeof(Gid));
        for (std::size_t at = 0; at < sizeof(Gid) * gids.size(); ++at) {
            gids[at / sizeof(Gid)] |= Gid{bytes[at]} << 8 * (at % sizeof(Gid));
        }
        return gids;
    }
    for (std::size_t at = 0; (at = digits.find_first_of("0123456789", at)) != std::string::npos;) {
        at = std::from_chars(&digits[at], digits.data() + digits.size(), gids.emplace_back()).ptr - digits.data();
    }
    return gids;
}

Chunk read_chunk(const Node& chunk, const Node& layer, const std::string& name) {
    const glm::ivec2 size(pair(chunk, "width", "height"));
    Chunk read{pair(chunk, "x", "y")};
    if (std::min(size.x, size.y) >= 0 && std::max(size.x, size.y) <= TileMap::most_cells) {
        read.gids = {size.x, size.y};
        std::vector<Gid> gids = decode_gids(member(chunk, "data"), layer, read.gids.cells.size());
        if (gids.size() == read.gids.cells.size()) {
            read.gids.cells = std::move(gids);
            return read;
        }
    }
    throw Error(fmt::format("{}: the layer '{}' is damaged: its data is not {}x{} tiles", name, text(layer, "name"),
                            size.x, size.y),
                "save the map again from Tiled");
}

}  // namespace

std::vector<Chunk> read_chunks(const Node& layer, const std::string& name) {
    std::vector<Chunk> chunks;
    if (layer.contains("data")) chunks.push_back(read_chunk(layer, layer, name));
    for (const Node& chunk : member(layer, "chunks")) chunks.push_back(read_chunk(chunk, layer, name));
    return chunks;
}

}  // namespace lambent::tiled
