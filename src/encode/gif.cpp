#include "encode/gif.h"

extern "C" {
#include <cgif.h>
}
#include <tbb/parallel_for.h>

#include <algorithm>
#include <stdexcept>
#include <unordered_map>

namespace lambent {
namespace {

struct IndexedPicture {
    std::vector<Rgb8> palette;
    Bytes indices;
};

int color_key(Rgb8 color) { return color.r << 16 | color.g << 8 | color.b; }

int squared_distance(Rgb8 a, Rgb8 b) {
    return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
}

// Adds the colour that is missed most until none is missed or the palette is full. Chosen colours stay exact.
IndexedPicture choose_palette(const Picture& picture) {
    struct Use {
        Rgb8 color;
        std::int64_t count = 0;
        int distance = 1 << 20;
        std::uint8_t index = 0;
    };
    std::vector<Use> uses;
    std::unordered_map<int, std::size_t> use_of;
    for (const Rgb8 color : picture.cells) {
        const auto [place, added] = use_of.try_emplace(color_key(color), uses.size());
        if (added) uses.push_back({color});
        ++uses[place->second].count;
    }
    IndexedPicture result;
    while (result.palette.size() < std::min<std::size_t>(256, uses.size())) {
        const Rgb8 chosen =
            std::ranges::max_element(uses, {}, [](const Use& use) { return use.count * use.distance; })->color;
        for (Use& use : uses) {
            const int distance = squared_distance(use.color, chosen);
            if (distance >= use.distance) continue;
            use.distance = distance;
            use.index = static_cast<std::uint8_t>(result.palette.size());
        }
        result.palette.push_back(chosen);
    }
    for (const Rgb8 color : picture.cells) result.indices.push_back(uses[use_of[color_key(color)]].index);
    return result;
}

}  // namespace

Bytes encode_gif(std::span<const Picture> pictures, int centiseconds_each) {
    std::vector<IndexedPicture> frames(pictures.size());
    tbb::parallel_for(std::size_t{0}, frames.size(), [&](std::size_t i) { frames[i] = choose_palette(pictures[i]); });

    Bytes file;
    CGIF_Config config{};
    config.width = static_cast<std::uint16_t>(pictures.front().width);
    config.height = static_cast<std::uint16_t>(pictures.front().height);
    config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE;
    config.pContext = &file;
    config.pWriteFn = [](void* context, const std::uint8_t* data, std::size_t size) {
        static_cast<Bytes*>(context)->insert(static_cast<Bytes*>(context)->end(), data, data + size);
        return 0;
    };
    CGIF* gif = cgif_newgif(&config);
    if (!gif) throw std::runtime_error("cannot start a GIF");
    for (IndexedPicture& frame : frames) {
        CGIF_FrameConfig frame_config{};
        frame_config.pImageData = frame.indices.data();
        frame_config.pLocalPalette = reinterpret_cast<std::uint8_t*>(frame.palette.data());
        frame_config.numLocalPaletteEntries = static_cast<std::uint16_t>(frame.palette.size());
        frame_config.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
        frame_config.delay = static_cast<std::uint16_t>(centiseconds_each);
        cgif_addframe(gif, &frame_config);
    }
    if (cgif_close(gif) != CGIF_OK) throw std::runtime_error("cannot encode the GIF");
    return file;
}

}  // namespace lambent
