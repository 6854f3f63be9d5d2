#include "import/image_file.h"

#include <fmt/core.h>
#include <spng.h>
#include <stb_image.h>
#include <turbojpeg.h>

#include <cstring>
#include <memory>
#include <string_view>

#include "base/error.h"
#include "base/limits.h"
#include "import/exr_file.h"

namespace lambent {
namespace {

using FileBytes = std::span<const std::uint8_t>;

bool is_png(FileBytes bytes) { return bytes.size() >= 4 && std::memcmp(bytes.data(), "\x89PNG", 4) == 0; }
bool is_jpeg(FileBytes bytes) { return bytes.size() >= 2 && bytes[0] == 0xff && bytes[1] == 0xd8; }

Error damaged_image(const std::string& name, std::string_view format, std::string_view cause) {
    return Error(fmt::format("{}: the {} is truncated or damaged ({})", name, format, cause), "save or copy it again");
}

Image decode_png(FileBytes bytes, const std::string& name) {
    const auto check = [&](int status) {
        if (status != 0) throw damaged_image(name, "PNG", spng_strerror(status));
    };
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context(spng_ctx_new(0), spng_ctx_free);
    check(spng_set_png_buffer(context.get(), bytes.data(), bytes.size()));
    spng_ihdr header{};
    check(spng_get_ihdr(context.get(), &header));
    check_image_size(header.width, header.height, name);
    Image image{static_cast<int>(header.width), static_cast<int>(header.height)};
    const auto decode = [&](auto& cells, spng_format format) {
        cells.resize(std::size_t{header.width} * header.height);
        check(spng_decode_image(context.get(), cells.data(), cells.size() * sizeof cells[0], format, SPNG_DECODE_TRNS));
    };
    if (header.bit_depth == 16) {
        decode(image.pixels.emplace<Image::Words16>(), SPNG_FMT_RGBA16);
    } else {
        decode(image.pixels.emplace<Image::Bytes8>(), SPNG_FMT_RGBA8);
    }
    return image;
}

Image decode_jpeg(FileBytes bytes, const std::string& name) {
    const std::unique_ptr<void, decltype(&tjDestroy)> decoder(tjInitDecompress(), tjDestroy);
    const auto check = [&](int status) {
        if (status != 0) throw damaged_image(name, "JPEG", tjGetErrorStr2(decoder.get()));
    };
    Image image;
    int subsampling = 0;
    int space = 0;
    check(tjDecompressHeader3(decoder.get(), bytes.data(), bytes.size(), &image.width, &image.height, &subsampling,
                              &space));
    if (image.width == 0) throw damaged_image(name, "JPEG", "it ends before its picture");
    if (space == TJCS_CMYK || space == TJCS_YCCK) throw Error(name + ": the JPEG is CMYK", "save it as RGB");
    check_image_size(image.width, image.height, name);
    auto& cells = image.pixels.emplace<Image::Bytes8>(static_cast<std::size_t>(image.width) * image.height);
    check(tjDecompress2(decoder.get(), bytes.data(), bytes.size(), &cells[0].r, 0, 0, 0, TJPF_RGBA,
                        TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS));
    return image;
}

Image decode_with_stb(FileBytes bytes, const std::string& name) {
    const int size = static_cast<int>(bytes.size());
    Image image;
    int channels = 0;
    if (bytes.empty()) throw Error(name + ": the file is empty", "save or copy it again");
    if (!stbi_info_from_memory(bytes.data(), size, &image.width, &image.height, &channels)) {
        throw UnknownImageFormat(name + ": this is not an image that Lambent reads", "save it as PNG, JPEG or OpenEXR");
    }
    check_image_size(image.width, std::abs(image.height), name);
    const auto decode = [&](auto& cells, auto load) {
        const std::unique_ptr<void, decltype(&stbi_image_free)> decoded(
            load(bytes.data(), size, &image.width, &image.height, &channels, 4), stbi_image_free);
        if (!decoded) throw damaged_image(name, "image", stbi_failure_reason());
        cells.resize(static_cast<std::size_t>(image.width) * image.height);
        std::memcpy(&cells[0].r, decoded.get(), cells.size() * sizeof cells[0]);
    };
    if (stbi_is_hdr_from_memory(bytes.data(), size)) {
        decode(image.pixels.emplace<Image::Floats>(), stbi_loadf_from_memory);
    } else {
        decode(image.pixels.emplace<Image::Bytes8>(), stbi_load_from_memory);
    }
    return image;
}

}  // namespace

void check_image_size(std::int64_t width, std::int64_t height, const std::string& name) {
    if (width < 1 || height < 1) throw Error(name + ": the image has no pixels", "save it again");
    if (width > limits::image_side || height > limits::image_side || width * height > limits::image_pixels) {
        throw Error(fmt::format("{}: {}x{} is past the limit of {} pixels, and {} on a side", name, width, height,
                                limits::image_pixels, limits::image_side),
                    "save a smaller copy");
    }
}

Image decode_image(FileBytes bytes, const std::string& name) {
    if (is_png(bytes)) return decode_png(bytes, name);
    if (is_jpeg(bytes)) return decode_jpeg(bytes, name);
    if (is_exr(bytes)) return within_float_range(ExrFile(bytes, name).read_picture());
    return within_float_range(decode_with_stb(bytes, name));
}

std::int64_t declared_pixels(Files& files, const std::filesystem::path& path) {
    // A JPEG's size comes after its colour profile and thumbnails.
    constexpr std::size_t longest_header = 1 << 20;
    return declared_pixels(files.read_start(path, longest_header));
}

std::int64_t declared_pixels(FileBytes bytes) {
    int width = 0, height = 0;
    const bool known = stbi_info_from_memory(bytes.data(), static_cast<int>(bytes.size()), &width, &height, nullptr);
    return known ? std::abs(std::int64_t{width} * height) : 0;
}

bool starts_like_image(Files& files, const std::filesystem::path& path) {
    Bytes start = files.read_start(path, 4);
    start.resize(4);
    return is_png(start) || is_jpeg(start) || is_exr(start);
}

Image load_image(Files& files, const std::filesystem::path& path) {
    return decode_image(files.read(path), path.string());
}

}  // namespace lambent
