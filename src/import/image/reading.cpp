#include "import/image/reading.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/error.h"
#include "import/image/height_map.h"
#include "import/image/image_content.h"

namespace lambent {
namespace {

// Formats with no alpha, and GB Studio, mark a sprite's background with a colour that no artist would paint.
void clear_key_color(Image& art) {
    constexpr std::array<glm::u8vec4, 3> keys{{{255, 0, 255, 255}, {0, 255, 0, 255}, {0x65, 255, 0, 255}}};
    auto* pixels = std::get_if<Image::Bytes8>(&art.pixels);
    if (!pixels) return;
    const glm::ivec2 last = art.size() - 1;
    const std::array corners{art.srgb(0, 0), art.srgb(last.x, 0), art.srgb(0, last.y), art.srgb(last.x, last.y)};
    for (const glm::u8vec4 key : keys) {
        const bool is_backdrop =
            std::ranges::count(corners, key) >= 2 && std::ranges::count(*pixels, key) < std::ssize(*pixels);
        if (is_backdrop && !art.has_transparency()) std::ranges::replace(*pixels, key, glm::u8vec4(0));
    }
}

bool is_art(std::span<const Frame* const> samples, const FrameFiles& files, const InputOptions& options) {
    if (options.normals == NormalSpace::made) return true;
    const Frame& first = *samples[0];
    if (options.height || options.vouches_for_normals() || first.is_render) return false;
    Content content = Content::blank;
    for (const Frame* frame : samples) content = std::max(content, judge_content(frame->shape));
    const bool has_partner = files.is_paired || !files.albedo.empty();
    if (has_partner || files.role == MapRole::normal || files.role == MapRole::height) {
        if (content != Content::colors || could_be_relief(first.shape)) return false;
        if (!has_partner) return true;
        throw Error(
            first.name + ": it does not look like a normal map: it holds a picture's colours",
            "pass --normals make to make normals from the colour image, or --normals camera to use it as it is");
    }
    if (files.role == MapRole::color) return content != Content::normals;
    if (content != Content::unsure) return content == Content::colors;
    throw Error(first.name + ": its pixels could be colours or normals",
                "pass --normals make if it is a picture, or --normals camera if it is a normal map");
}

}  // namespace

NormalAxes Reading::axes(const Subject& views, const InputOptions& options, bool may_be_world) const {
    if (source == Source::art) {
        return {.description = fmt::format(
                    "made from the colours, at --depth {:g} (`lambent normals` saves them to paint over)", depth)};
    }
    if (source == Source::heights) {
        return {.description = fmt::format(
                    "from a height map {:.3g} pixels deep (--depth changes that){}", depth,
                    options.height ? "" : ", because the image is grey (--height or --normals make settles it)")};
    }
    NormalAxes found = options.vouches_for_normals()
                           ? axes_of(options.normals)
                           : detect_axes(views, may_be_world && encoding.has_signed_z(), green);
    found.description += encoding.description();
    return found;
}

Reading choose_reading(std::span<const Frame* const> samples, const FrameFiles& first, const InputOptions& options) {
    if (is_art(samples, first, options)) {
        return {
            .source = Reading::Source::art, .depth = options.depth.value_or(1), .keeps_colors = options.find_albedo};
    }
    std::vector<const Image*> shapes;
    shapes.reserve(samples.size());
    for (const Frame* frame : samples) shapes.push_back(&frame->shape);
    if (!options.height) {
        const NormalEncoding encoding = detect_encoding(shapes, samples[0]->name, options.vouches_for_normals());
        if (encoding.kind != NormalEncoding::Kind::heights)
            return {.encoding = encoding, .green = green_from_name(first.shape)};
    }
    return {.source = Reading::Source::heights,
            .depth = options.depth ? *options.depth : natural_depth(*shapes[shapes.size() / 2])};
}

NormalEncoding confirm_reading(const Frame& frame, const Reading& reading, const InputOptions& options) {
    if (reading.source == Reading::Source::normals) {
        if (!options.vouches_for_normals() && !frame.is_render && !frame.albedo &&
            judge_content(frame.shape) == Content::colors && !could_be_relief(frame.shape)) {
            throw Error(
                frame.name + ": it holds a picture's colours, but other frames are normal maps",
                "name each normal map after its picture, such as hero_n.png for hero.png; or pass --normals camera");
        }
        return confirm_encoding(frame.shape, reading.encoding, frame.name, options.vouches_for_normals());
    }
    if (reading.source == Reading::Source::art && options.normals != NormalSpace::made &&
        judge_content(frame.shape) == Content::normals) {
        throw Error(frame.name + ": it looks like a normal map, but the other frames are pictures",
                    "name it after its picture, such as hero_n.png for hero.png; or pass --normals make");
    }
    return reading.encoding;
}

UsageError idle_depth(const std::string& name) {
    return UsageError(name + ": --depth is only for height maps and made normals, and this has a normal map",
                      "leave it out, or add --normals make");
}

void give_normals(Frame& frame, const Reading& reading, const ArtPieces& pieces) {
    if (reading.source == Reading::Source::heights) frame.shape = normals_from_heights(frame.shape, reading.depth);
    const bool is_sprite = pieces.kind == ArtKind::frame;
    if (is_sprite && frame.albedo) clear_key_color(*frame.albedo);
    if (reading.source != Reading::Source::art) return;
    Image art = std::move(frame.shape);
    if (is_sprite) clear_key_color(art);
    frame.shape = make_normals(art, pieces.listed.empty() ? grid_pieces(art.size(), pieces.grid) : pieces.listed,
                               pieces.kind, reading.depth);
    if (reading.keeps_colors && !frame.albedo) frame.albedo = std::move(art);
}

}  // namespace lambent
