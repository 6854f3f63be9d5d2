#include "import/image/frame.h"

#include <fmt/core.h>

#include "base/limits.h"
#include "import/image/exr_file.h"
#include "import/image/image_file.h"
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

void check_same_proportions(const Frame& frame, int width, int height, const std::filesystem::path& other) {
    // Either may have been rounded to whole pixels when it was scaled.
    const double skew = std::abs(double{1} * width * frame.shape.height - double{1} * height * frame.shape.width);
    if (skew < std::max({width, height, frame.shape.width, frame.shape.height})) return;
    throw Error(fmt::format("{}: {}x{} is not the shape of {}, which is {}x{}", other.string(), width, height,
                            frame.name, frame.shape.width, frame.shape.height),
                "crop them alike; if this is not its colour image, pass --albedo none");
}

}  // namespace

Frame load_frame(Files& source, const FrameFiles& files, const InputOptions& options) {
    const Bytes bytes = source.read(files.shape);
    const std::string name = files.shape.string();
    Frame frame = is_exr(bytes) && !options.height ? read_render(bytes, name) : Frame{name, decode_image(bytes, name)};
    if (!options.find_albedo) frame.albedo.reset();
    if (!files.albedo.empty()) {
        frame.albedo = load_image(source, files.albedo);
        frame.albedo_is_pass = false;
        check_same_proportions(frame, frame.albedo->width, frame.albedo->height, files.albedo);
    }
    auto file = files.masks.begin();
    for (const PartOptions& part : options.parts) {
        if (part.mask.empty()) continue;
        const Image mask = load_image(source, *file);
        check_same_proportions(frame, mask.width, mask.height, *file++);
        frame.parts.push_back(name_masked_pixels(mask, part.name));
    }
    return frame;
}

}  // namespace lambent
