#include "gbc/engines/lamp/tile_records.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "sm83/printer.h"

namespace lambent::gbc::lamp {
namespace {

constexpr int page_size = 256;
constexpr int record_size = 32 * (rings + 1);
constexpr int masks_size = crossings * page_size;
constexpr int sheet_angles = angles / 4;

Bytes tile_bytes(const TilePixels& pixels) {
    Bytes bytes(block_size);
    for (int i = 0; i < tile_pixels; ++i) {
        for (const int bit : {0, 1}) bytes[i / 8 * 2 + bit] |= (pixels[i] >> bit & 1) << (7 - i % 8);
    }
    return bytes;
}

Bytes pair_bytes(const TileVariants::Sides& sides) {
    const Bytes outside = tile_bytes(sides[0].pixels), inside = tile_bytes(sides[1].pixels);
    Bytes bytes;
    for (int row = 0; row < 8; ++row) {
        for (const int at : {2 * row, 2 * row + 1})
            bytes.insert(bytes.end(), {std::uint8_t(outside[at] ^ inside[at]), outside[at]});
    }
    return bytes;
}

// For the first quadrant. The hardware flips it for the others.
Bytes sheet_bytes(int outside, int inside) {
    Bytes bytes(sheet_angles * page_size);
    for (int angle = 0; angle < sheet_angles; ++angle) {
        for (int crossing = 0; crossing < crossings; ++crossing) {
            const RingMask mask = ring_mask(crossing, angle << 3);
            TilePixels pixels;
            for (int i = 0; i < tile_pixels; ++i) pixels[i] = mask[i / 8] >> (7 - i % 8) & 1 ? inside : outside;
            std::ranges::copy(tile_bytes(pixels), &bytes[angle * page_size + crossing * block_size]);
        }
    }
    return bytes;
}

// A page for each crossing, with the rows of each angle's mask.
Bytes masks_bytes() {
    Bytes bytes;
    for (int i = 0; i < crossings * angles; ++i) {
        const RingMask mask = ring_mask(i / angles, i % angles << 3);
        bytes.insert(bytes.end(), mask.begin(), mask.end());
    }
    return bytes;
}

bool is_one_color(const Variant& variant) {
    return std::ranges::count(variant.pixels, variant.pixels[0]) == tile_pixels;
}

bool looks_plain(const TileVariants& tile) {
    const auto is_even = [](const auto& ring) {
        return std::ranges::count(ring, ring[0]) == directions && is_one_color(ring[0][0]) && is_one_color(ring[0][1]);
    };
    return tile.shows_rings && is_one_color(tile.unlit) && is_one_color(tile.by_day) &&
           std::ranges::all_of(tile.lit, is_even);
}

// One entry of a record.
struct Entry {
    int place = 0;  // in the record
    int attributes = 0;
    enum class Kind { whole, single, pair, sheet } kind = Kind::whole;
    Bytes bytes;
};

std::vector<Entry> entries_of(const TileVariants& tile, bool uses_sheets, int first_palette,
                              std::map<std::pair<int, int>, Bytes>& sheets) {
    using enum Entry::Kind;
    std::vector<Entry> entries;
    for (int way = 0; way < directions; ++way) {
        const Variant& unlit = way << 5 & day_angle ? tile.by_day : tile.unlit;
        entries.push_back({way * (tile.shows_rings ? 4 : 2), first_palette + unlit.palette,
                           tile.shows_rings ? single : whole, tile_bytes(unlit.pixels)});
        for (int ring = 1; ring <= rings; ++ring) {
            const TileVariants::Sides& sides = tile.lit[ring - 1][way];
            const int place = 32 * ring + 4 * way, palette = first_palette + sides[0].palette;
            if (!tile.shows_rings) {
                for (const int side : {0, 1})
                    entries.push_back({32 * ring + 16 * side + 2 * way, first_palette + sides[side].palette, whole,
                                       tile_bytes(sides[side].pixels)});
            } else if (sides[0] == sides[1]) {
                entries.push_back({place, palette, single, tile_bytes(sides[0].pixels)});
            } else if (uses_sheets) {
                const auto [known, is_new] = sheets.try_emplace({sides[0].pixels[0], sides[1].pixels[0]});
                if (is_new) known->second = sheet_bytes(known->first.first, known->first.second);
                entries.push_back({place, palette | (way << 5 & (mirror_x | mirror_y)) >> 1, sheet, known->second});
            } else {
                entries.push_back({place, palette, pair, pair_bytes(sides)});
            }
        }
    }
    return entries;
}

// Fills one bank. Variants are shared within it, and take the ends of the records' pages.
class BankOfTiles {
public:
    explicit BankOfTiles(const Workspace& work)
        : has_own_kernel_(work.host.banks().home() == Home::each_bank), kernel_size_(work.kernel_size) {}

    // Whether there was room.
    bool add(int tile, const std::vector<Entry>& entries) {
        BankOfTiles more = *this;
        const int record = more.take(record_size, page_size);
        more.tiles_.push_back({tile, record, &entries});
        for (const Entry& entry : entries) {
            more.has_pairs_ |= entry.kind == Entry::Kind::pair;
            const auto size = static_cast<int>(entry.bytes.size());
            if (!more.places_.contains(&entry.bytes))
                more.places_[&entry.bytes] = more.take(size, std::min(size, page_size));
        }
        const int kernel_pages = (kernel_size_ + sm83::bank_guard_size + page_size - 1) / page_size * page_size;
        if (more.size_ >
            sm83::bank_size - (has_own_kernel_ ? kernel_pages + (more.has_pairs_ ? masks_size : 0) + page_size : 0))
            return false;
        *this = std::move(more);
        return true;
    }

    void write(const Workspace& work, Label masks, TileRecords& written) const {
        Code code = work.banked_code(page_size);
        const Label start = code.here();
        std::vector<Value> bytes(size_);
        std::map<int, Label> labels;
        for (const auto& [data, place] : places_) std::ranges::copy(*data, bytes.begin() + place);
        for (const auto& [tile, record, entries] : tiles_) {
            written.records[tile] = labels[record] = work.program.label();
            for (const Entry& entry : *entries) {
                const int place = places_.at(&entry.bytes);
                const Value high = sm83::high(start + place);
                const Value kind = entry.kind == Entry::Kind::pair    ? sm83::high(masks)
                                   : entry.kind == Entry::Kind::sheet ? high
                                                                      : 0;
                const std::vector<Value> fields =
                    entry.kind == Entry::Kind::whole
                        ? std::vector<Value>{place % page_size | entry.attributes, high}
                        : std::vector<Value>{entry.attributes, kind, high, place % page_size};
                std::ranges::copy(fields, bytes.begin() + record + entry.place);
            }
        }
        Bytes plain;
        for (int at = 0; at <= size_; ++at) {
            const bool is_plain = at < size_ && !bytes[at].label;
            if ((!is_plain || labels.contains(at)) && !plain.empty()) code.data(std::exchange(plain, {}));
            if (labels.contains(at)) code.place(labels[at]);
            if (is_plain) plain.push_back(bytes[at].offset);
            if (!is_plain && at < size_) code.byte(bytes[at]);
        }
    }

private:
    // First fit, among the gaps that alignment has left.
    int take(int size, int alignment) {
        const auto aligned = [&](int at) { return (at + alignment - 1) / alignment * alignment; };
        auto gap =
            std::ranges::find_if(gaps_, [&](const auto& free) { return aligned(free.first) + size <= free.second; });
        const auto [from, to] = gap == gaps_.end() ? std::pair(size_, aligned(size_) + size) : *gap;
        if (gap != gaps_.end()) gaps_.erase(gap);
        const int place = aligned(from);
        if (from < place) gaps_.emplace_back(from, place);
        if (place + size < to) gaps_.emplace_back(place + size, to);
        size_ = std::max(size_, to);
        return place;
    }

    struct Placed {
        int tile, record;
        const std::vector<Entry>* entries;
    };
    struct ByContents {
        bool operator()(const Bytes* first, const Bytes* second) const { return *first < *second; }
    };

    bool has_own_kernel_;
    int kernel_size_;
    int size_ = 0;
    bool has_pairs_ = false;
    std::vector<std::pair<int, int>> gaps_;
    std::map<const Bytes*, int, ByContents> places_;
    std::vector<Placed> tiles_;
};

}  // namespace

TileRecords write_tile_records(const Workspace& work) {
    const std::vector<TileVariants>& tiles = work.map.lit.tiles;
    std::map<std::pair<int, int>, Bytes> sheets;
    std::vector<std::vector<Entry>> entries(tiles.size());
    TileRecords written{std::vector<Label>(tiles.size()), std::vector<bool>(tiles.size())};
    const auto add = [&](BankOfTiles& bank, int tile, bool as_plain) {
        entries[tile] = entries_of(tiles[tile], as_plain, work.host.palettes().first, sheets);
        return bank.add(tile, entries[tile]);
    };

    // Plain tiles that do not fit the first bank are drawn as any other tile with rings is, so those in use come first.
    std::vector<int> order(tiles.size());
    std::iota(order.begin(), order.end(), 0);
    const auto& drawn = work.map.tileset.tiles;
    std::stable_partition(order.begin(), order.end(),
                          [&](int tile) { return tile < std::ssize(drawn) && drawn[tile].is_used; });
    std::vector<BankOfTiles> banks{BankOfTiles(work)};
    for (const int tile : order) written.is_plain[tile] = looks_plain(tiles[tile]) && add(banks[0], tile, true);
    // Tiles with rings go together, to share their bank's masks.
    std::stable_partition(order.begin(), order.end(), [&](int tile) { return !tiles[tile].shows_rings; });
    for (const int tile : order) {
        if (written.is_plain[tile] || add(banks.back(), tile, false)) continue;
        if (!add(banks.emplace_back(work), tile, false)) throw std::logic_error("a tile fits no bank");
    }

    const Label masks = work.program.add_data("lambent_masks", Region::rom0, masks_bytes(), page_size);
    for (const BankOfTiles& bank : banks) bank.write(work, masks, written);
    return written;
}

void write_tile_directory(Code& code, const Workspace& work, const TileRecords& tiles) {
    for (std::size_t tile = 0; tile < tiles.records.size(); ++tile) {
        code.byte(sm83::bank(tiles.records[tile]));
        // A page of a bank is from $40 to $7F.
        const int kind = tiles.is_plain[tile]
                             ? 0
                             : plane::is_not_plain | (work.map.lit.tiles[tile].shows_rings ? 0 : plane::has_no_rings);
        code.byte(sm83::high(tiles.records[tile] + ((kind << directory_kind_shift) - 0x40) * page_size));
    }
}

}  // namespace lambent::gbc::lamp
