#include "import/image/frame.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <utility>

#include "import/image/exr_file.h"
#include "import/image/image_file.h"
#include "import/image/made_normals.h"
#include "import/image/render_passes.h"

namespace lambent {
namespace {

NameMap name_masked_pixels(const Image& mask, const std::string& name) {
    NameMap map{{mask.width, mask.height}, {"", name}};
    for (int y = 0; y < mask.height; ++y) {
        for (int x = 0; x < mask.width; ++x) {
            const glm::vec4 pixel = mask(x, y);
            map.indices(x, y) = pixel.a >= 0.5F && pixel.r + pixel.g + pixel.b >= 1.5F;
        }
    }
    return map;
}

void check_same_proportions(const Frame& frame, const Image& image, const std::filesystem::path& other,
                            const char* fix) {
    const int width = image.width, height = image.height;
    // Either may have been rounded to whole pixels when it was scaled.
    const double skew = std::abs(double{1} * width * frame.shape.height - double{1} * height * frame.shape.width);
    if (skew < std::max({width, height, frame.shape.width, frame.shape.height})) return;
    throw Error(fmt::format("{}: {}x{} is not the shape of {}, which is {}x{}", other.string(), width, height,
                            frame.name, frame.shape.width, frame.shape.height),
                fix);
}

// An animation's frames lie in rows of at most this many, so that a sheet of them is narrow enough to be read back.
constexpr int most_columns = 16;

glm::ivec2 sheet_shape(std::size_t frames) {
    const int count = static_cast<int>(frames), columns = std::min(count, most_columns);
    return {columns, (count + columns - 1) / columns};
}

// Spare cells repeat the first frames: empty ones would make an opaque animation seem to have transparency.
// Animated files hold bytes.
Image laid_out(std::vector<Image> frames) {
    if (frames.size() == 1) return std::move(frames[0]);
    const glm::ivec2 cell = frames[0].size(), size = cell * sheet_shape(frames.size());
    const std::vector<Rect> places = grid_pieces(size, cell);
    Grid<glm::u8vec4> sheet(size.x, size.y, glm::u8vec4(0));
    for (std::size_t index = 0; index < places.size(); ++index) {
        const auto& pixels = std::get<Image::Bytes8>(frames[index % frames.size()].pixels);
        for (int y = 0; y < cell.y; ++y) {
            std::copy_n(&pixels[static_cast<std::size_t>(y) * cell.x], cell.x,
                        &sheet(places[index].corner.x, places[index].corner.y + y));
        }
    }
    return {size.x, size.y, std::move(sheet.cells), frames[0].gamma};
}

// The partner of an animation of `count` frames of size `cell`, laid out as that is. It may be animated itself, or a
// sheet of the frames in any number of rows, or one image for them all.
Image laid_out_like(ShownImages partner, std::size_t count, glm::ivec2 cell, const std::string& name) {
    if (partner.frames.size() == count) return laid_out(std::move(partner.frames));
    const Image& sheet = partner.frames[0];
    const glm::ivec2 held = sheet.size() / cell, shape = sheet_shape(count);
    const int cells = held.x * held.y;
    if (partner.frames.size() > 1 || held * cell != sheet.size() || (cells > 1 && std::cmp_less(cells, count))) {
        throw Error(fmt::format("{}: it does not match its partner's {} frames of {}x{}", name, count, cell.x, cell.y),
                    "save it with the same frames, animated or as a sheet");
    }
    return rearranged(sheet, cell * shape, [&](glm::ivec2 at) {
        const int index = (at.y / cell.y * shape.x + at.x / cell.x) % std::min(cells, static_cast<int>(count));
        return cell * glm::ivec2(index % held.x, index / held.x) + at % cell;
    });
}

Frame frame_of_images(ShownImages shape, std::optional<ShownImages> albedo, const FrameFiles& files) {
    Frame frame{files.shape.string()};
    const bool is_albedo_animated = albedo && albedo->frames.size() > 1;
    const ShownImages& leader = is_albedo_animated ? *albedo : shape;
    const std::size_t count = leader.frames.size();
    const glm::ivec2 cell = leader.frames[0].size();
    const std::vector<int> milliseconds = leader.milliseconds;
    frame.shape = laid_out_like(std::move(shape), count, cell, frame.name);
    if (albedo) frame.albedo = laid_out_like(std::move(*albedo), count, cell, files.albedo.string());
    if (count == 1) return frame;
    frame.layout = grid_layout(frame.name, frame.drawn().size(), frame.drawn().size() / sheet_shape(count));
    frame.layout.cells.resize(count);
    frame.layout.milliseconds = milliseconds;
    return frame;
}

std::optional<SheetLayout> described_layout(Files& source, const FrameFiles& files, Frame& frame) {
    const std::optional<SheetFile> sheet = files.sheet.empty() ? std::nullopt : read_sheet_file(source, files.sheet);
    if (!sheet) return std::nullopt;
    const glm::ivec2 size = frame.drawn().size();
    const auto fits = [&](const SheetLayout::Cell& cell) {
        const auto& [corner, extent] = cell.area;
        return glm::clamp(corner, glm::ivec2(0), size) == corner &&
               glm::clamp(extent, glm::ivec2(0), size - corner) == extent;
    };
    if (sheet->image_size.value_or(size) != size || !std::ranges::all_of(sheet->layout.cells, fits)) {
        throw Error(fmt::format("{}: its frames are not those of the image, which is {}x{}", files.sheet.string(),
                                size.x, size.y),
                    "export the two together, or pass --frame WxH");
    }
    check_image_size(sheet->layout.view_size.x, sheet->layout.view_size.y, files.sheet.string());
    frame.notes.say("frames", "from " + files.sheet.string());
    return sheet->layout;
}

}  // namespace

Frame load_frame(Files& source, const FrameFiles& files, const InputOptions& options) {
    const Bytes bytes = source.read(files.shape);
    const std::string name = files.shape.string();
    Frame frame;
    if (is_exr(bytes) && !options.height && options.normals != NormalSpace::made) {
        frame = read_render(source, bytes, files.shape, options.view_layer);
        if (!options.find_albedo) frame.albedo.reset();
        if (!files.albedo.empty()) frame.albedo = load_image(source, files.albedo);
        frame.albedo_is_pass &= files.albedo.empty();
    } else if (!options.view_layer.empty()) {
        throw UsageError(name + ": --view-layer is only for OpenEXR renders", "leave it out");
    } else {
        std::optional<ShownImages> albedo;
        if (!files.albedo.empty()) albedo = decode_animation(source.read(files.albedo), files.albedo.string());
        frame = frame_of_images(decode_animation(bytes, name), std::move(albedo), files);
    }
    if (frame.albedo) {
        check_same_proportions(frame, *frame.albedo, files.albedo,
                               "crop them alike; if this is not its colour image, pass --albedo none");
    }
    const bool is_animated = !frame.layout.cells.empty();
    if (!is_animated) {
        const glm::ivec2 sheet = frame.drawn().size();
        const glm::ivec2 cell = options.frame ? glm::ivec2(options.frame->width, options.frame->height) : sheet;
        std::optional<SheetLayout> described = described_layout(source, files, frame);
        frame.layout = described ? std::move(*described) : grid_layout(name, sheet, cell);
    } else if (options.frame) {
        throw UsageError(name + ": --frame has no effect on an animated file, which has frames of its own",
                         "leave it out");
    }
    auto file = files.masks.begin();
    for (const PartOptions& part : options.parts) {
        if (part.mask.empty()) continue;
        ShownImages drawn = decode_animation(source.read(*file), file->string());
        const Image mask = is_animated ? laid_out_like(std::move(drawn), frame.layout.cells.size(),
                                                       frame.layout.view_size, file->string())
                                       : laid_out(std::move(drawn.frames));
        check_same_proportions(frame, mask, *file++, "crop them alike");
        frame.parts.push_back(name_masked_pixels(mask, part.name));
    }
    return frame;
}

}  // namespace lambent
