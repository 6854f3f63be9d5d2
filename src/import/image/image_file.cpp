#include "import/image/image_file.h"

#include <fmt/format.h>
#include <lcms2.h>
#include <libexif/exif-data.h>
#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <memory>
#include <string_view>

#include "base/limits.h"
#include "import/image/decoders.h"
#include "import/image/exr_file.h"
#include "import/text.h"

namespace lambent {
namespace {

using namespace std::string_view_literals;

enum class ImageFormat { png, jpeg, gif, webp, tiff, exr, other };

bool has_signature(FileBytes bytes, std::string_view signature, std::size_t at = 0) {
    return as_text(bytes).substr(std::min(at, bytes.size())).starts_with(signature);
}

ImageFormat format_of(FileBytes bytes) {
    if (has_signature(bytes, "\x89PNG")) return ImageFormat::png;
    if (has_signature(bytes, "\xff\xd8")) return ImageFormat::jpeg;
    if (has_signature(bytes, "GIF8")) return ImageFormat::gif;
    if (has_signature(bytes, "RIFF") && has_signature(bytes, "WEBP", 8)) return ImageFormat::webp;
    if (has_signature(bytes, "II*\0"sv) || has_signature(bytes, "MM\0*"sv)) return ImageFormat::tiff;
    return is_exr(bytes) ? ImageFormat::exr : ImageFormat::other;
}

DecodedFile decode_as_stored(FileBytes bytes, const std::string& name, std::size_t most_frames) {
    const ImageFormat format = format_of(bytes);
    if (format == ImageFormat::png) return decode_png(bytes, name);
    if (format == ImageFormat::jpeg) return decode_jpeg(bytes, name);
    if (format == ImageFormat::gif) return decode_gif(bytes, name, most_frames);
    if (format == ImageFormat::webp) return decode_webp(bytes, name, most_frames);
    if (format == ImageFormat::tiff) return decode_tiff(bytes, name);
    DecodedFile file;
    file.frames.push_back(within_float_range(format == ImageFormat::exr
                                                 ? ExrFile(bytes, name).read_picture()
                                                 : std::move(decode_with_stb(bytes, name).frames[0])));
    return file;
}

glm::i64vec2 declared_size(FileBytes bytes, const std::string& name) {
    const ImageFormat format = format_of(bytes);
    if (format == ImageFormat::tiff) return tiff_size(bytes);
    if (format == ImageFormat::exr) return ExrFile(bytes, name).size();
    int width = 0, height = 0;
    const bool known = format == ImageFormat::webp ? WebPGetInfo(bytes.data(), bytes.size(), &width, &height)
                                                   : stbi_info_from_memory(bytes.data(), static_cast<int>(bytes.size()),
                                                                           &width, &height, nullptr);
    return known ? glm::i64vec2(width, height) : glm::i64vec2(0);
}

// The exponent that agrees with the profile's tone curve at mid-grey; 0 if it has none.
float profile_gamma(const Bytes& icc) {
    const std::unique_ptr<void, decltype(&cmsCloseProfile)> profile(
        cmsOpenProfileFromMem(icc.data(), static_cast<cmsUInt32Number>(icc.size())), cmsCloseProfile);
    if (!profile) return 0;
    const auto tag = cmsGetColorSpace(profile.get()) == cmsSigGrayData ? cmsSigGrayTRCTag : cmsSigGreenTRCTag;
    const auto* curve = static_cast<const cmsToneCurve*>(cmsReadTag(profile.get(), tag));
    return curve ? -std::log2(std::clamp(cmsEvalToneCurveFloat(curve, 0.5F), 0.01F, 0.99F)) : 0;
}

float gamma_of(const DecodedFile& file) {
    // Programs write 2.2 when they mean sRGB, and pixel art must keep its exact colours.
    constexpr float srgb_gamma = 2.2F, tolerance = 0.1F;
    const float profiled = file.profile.empty() ? 0 : profile_gamma(file.profile);
    const float gamma = profiled > 0 ? profiled : file.gamma;
    return std::abs(gamma - srgb_gamma) < tolerance ? 0 : gamma;
}

Image upright(Image stored, int orientation) {
    if (orientation < 2 || orientation > 8) return stored;
    const bool transposes = orientation >= 5;
    const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const glm::ivec2 last = stored.size() - 1;
    return rearranged(stored, transposes ? glm::ivec2(stored.height, stored.width) : stored.size(),
                      [&](glm::ivec2 shown) {
                          const glm::ivec2 at = transposes ? glm::ivec2(shown.y, shown.x) : shown;
                          return glm::ivec2(from_right ? last.x - at.x : at.x, from_bottom ? last.y - at.y : at.y);
                      });
}

ShownImages decode_as_shown(FileBytes bytes, const std::string& name, std::size_t most_frames) {
    DecodedFile file = decode_as_stored(bytes, name, most_frames);
    const float gamma = gamma_of(file);
    for (Image& frame : file.frames) {
        frame = upright(std::move(frame), file.orientation);
        frame.gamma = gamma;
    }
    return {std::move(file.frames), std::move(file.milliseconds)};
}

}  // namespace

Error damaged_image(const std::string& name, std::string_view format, std::string_view cause) {
    return Error(fmt::format("{}: the {} is truncated or damaged ({})", name, format, cause), "save or copy it again");
}

void check_image_size(std::int64_t width, std::int64_t height, const std::string& name) {
    if (width < 1 || height < 1) throw Error(name + ": the image has no pixels", "save it again");
    if (width > limits::image_side || height > limits::image_side || width * height > limits::image_pixels) {
        throw Error(fmt::format("{}: {}x{} is past the limit of {} pixels, and {} on a side", name, width, height,
                                limits::image_pixels, limits::image_side),
                    "save a smaller copy");
    }
}

Image blank_image(std::int64_t width, std::int64_t height, const std::string& name) {
    check_image_size(width, height, name);
    return {static_cast<int>(width), static_cast<int>(height)};
}

void check_animation_size(std::size_t frames, const Image& frame, const std::string& name) {
    if (frames <= limits::views &&
        static_cast<std::int64_t>(frames) * frame.width * frame.height <= limits::image_pixels)
        return;
    throw Error(fmt::format("{}: the animation is past the limit of {} frames, and {} pixels in all", name,
                            limits::views, limits::image_pixels),
                "save a shorter or smaller copy");
}

int exif_orientation(FileBytes bytes) {
    constexpr std::string_view marker = "Exif\0\0"sv;
    constexpr std::size_t longest_header = 1 << 18;
    Bytes block(bytes.begin(), bytes.begin() + std::min(bytes.size(), longest_header));
    if (format_of(bytes) == ImageFormat::tiff) block.insert(block.begin(), marker.begin(), marker.end());
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(
        exif_data_new_from_data(block.data(), static_cast<unsigned>(block.size())), exif_data_unref);
    const ExifEntry* entry = exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    return entry && entry->size >= 2 ? exif_get_short(entry->data, exif_data_get_byte_order(exif.get())) : 1;
}

Image decode_image(FileBytes bytes, const std::string& name) {
    return std::move(decode_as_stored(bytes, name, 1).frames[0]);
}

ShownImages decode_animation(FileBytes bytes, const std::string& name) {
    return decode_as_shown(bytes, name, limits::views + 1);
}

Image load_image(Files& files, const std::filesystem::path& path) {
    return std::move(decode_as_shown(files.read(path), path.string(), 1).frames[0]);
}

std::int64_t declared_pixels(Files& files, const std::filesystem::path& path) {
    // A JPEG's size comes after its colour profile and thumbnails. The others' libraries need the whole file.
    constexpr std::size_t longest_header = 1 << 20;
    const Bytes start = files.read_start(path, longest_header);
    const bool needs_all = format_of(start) == ImageFormat::tiff || format_of(start) == ImageFormat::exr;
    return needs_all ? declared_pixels(files.read(path), path.string()) : declared_pixels(start, path.string());
}

std::int64_t declared_pixels(FileBytes bytes, const std::string& name) {
    // One that is larger still is refused by itself.
    const glm::i64vec2 size = glm::min(glm::abs(declared_size(bytes, name)), std::int64_t{limits::image_side});
    return std::min(size.x * size.y, limits::image_pixels);
}

bool starts_like_image(Files& files, const std::filesystem::path& path) {
    constexpr std::size_t longest_signature = 12;
    return format_of(files.read_start(path, longest_signature)) != ImageFormat::other;
}

}  // namespace lambent
