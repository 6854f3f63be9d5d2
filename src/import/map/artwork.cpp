#include "import/map/artwork.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <glm/glm.hpp>
#include <utility>

#include "import/image/frame_views.h"

namespace lambent {
namespace {

// Enough of the image to find its axes from, without holding it all as texels.
Subject sample_windows(const FrameTexels& texels, glm::ivec2 size) {
    constexpr int window_side = 128, most_windows = 12;
    const std::vector<Rect> windows = grid_pieces(size, glm::ivec2(window_side));
    Subject sample{.materials = {{}, {.finish = {.unlit = true}}}};
    for (std::size_t index = 0; index < windows.size(); index += 1 + (windows.size() - 1) / most_windows) {
        const auto& [corner, extent] = windows[index];
        Surface& view = sample.views.emplace_back(extent.x, extent.y);
        for (int y = 0; y < extent.y; ++y) {
            for (int x = 0; x < extent.x; ++x) view(x, y) = texels(texels.division() * (corner + glm::ivec2(x, y)));
        }
    }
    return sample;
}

ArtPixel art_pixel(const Frame& frame, const FrameTexels& texels, const glm::mat3& axes, glm::ivec2 at) {
    const int division = texels.division();
    Texel texel = texels(division * at);
    for (int part = 1; part < division * division; ++part) {
        texel.normal += texels(division * at + glm::ivec2(part % division, part / division)).normal;
    }
    ArtPixel pixel{.normal = glm::round(ArtPixel::unit * (axes * unit_or(texel.normal, {0, 0, 1}))),
                   .unlit = texel.material == 1};
    if (frame.albedo) {
        pixel.color = frame.albedo->srgb(at.x, at.y);
    } else {
        const Rgb8 grey = to_rgb8(texel.albedo);
        pixel.color = {grey.r, grey.g, grey.b, 255 * texel.coverage};
    }
    return pixel;
}

}  // namespace

Frame ArtworkReader::load(const FrameFiles& files, std::optional<glm::u8vec4> transparent) const {
    Frame frame = load_frame(log_.files, files, options_);
    frame.parts.clear();
    if (!transparent) return frame;
    Image& colors = frame.albedo ? *frame.albedo : frame.shape;
    Image::Bytes8 keyed;
    for (int y = 0; y < colors.height; ++y) {
        for (int x = 0; x < colors.width; ++x)
            keyed.push_back(colors.srgb(x, y) == *transparent ? glm::u8vec4(0) : colors.srgb(x, y));
    }
    colors = {colors.width, colors.height, std::move(keyed)};
    return frame;
}

Artwork ArtworkReader::read(Frame frame, const FrameFiles& files, const ArtPieces& tiles) {
    InputOptions options = options_;
    // Axes are for the tilesets that have a normal map. The others are still art.
    if (files.role == MapRole::color) options.normals = NormalSpace::made;
    const Reading reading = choose_reading(std::array{&std::as_const(frame)}, files, options);
    (reading.source == Reading::Source::normals ? used_axes_ : used_depth_) = true;
    give_normals(frame, reading, tiles);
    if (made) made->push_back({files.shape, frame.shape});

    const glm::ivec2 size = frame.layout.view_size;
    const FrameTexels texels(frame, reading.encoding);
    const NormalAxes axes = reading.axes(
        reading.source == Reading::Source::normals ? sample_windows(texels, size) : Subject{}, options, false);
    // A collection may have hundreds of images.
    if (said_.insert(axes.description).second)
        log_.report.say("normals", files.shape.filename().string() + ": " + axes.description);
    Artwork artwork(size.x, size.y);
    tbb::parallel_for(0, size.y, [&](int y) {
        for (int x = 0; x < size.x; ++x) artwork(x, y) = art_pixel(frame, texels, axes.to_light_space, {x, y});
    });
    return artwork;
}

void ArtworkReader::check_settings_used(const std::string& name) const {
    if (options_.depth && !used_depth_) throw idle_depth(name);
    if (options_.vouches_for_normals() && !used_axes_) {
        throw UsageError(name + ": --normals names the axes of a normal map, and none was found",
                         "save it beside its image, such as tiles_n.png for tiles.png");
    }
}

}  // namespace lambent
