#include <spng.h>
#include <stb_image.h>
#include <tiffio.h>
#include <turbojpeg.h>

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <glm/glm.hpp>
#include <memory>

#include "import/image/decoders.h"
#include "import/image/image_file.h"

namespace lambent {
namespace {

// stb_image reads zeros past a file's end, and then gives a black picture or never returns. This notices instead.
struct StbSource {
    FileBytes rest;
    const char* own_buffer = nullptr;  // which stb fills ahead of need, so a short read into it is no fault
    bool overran = false;

    static int read(void* user, char* into, int wanted) {
        auto& source = *static_cast<StbSource*>(user);
        if (!source.own_buffer) source.own_buffer = into;
        const int count = static_cast<int>(std::min<std::size_t>(wanted, source.rest.size()));
        std::copy_n(source.rest.begin(), count, into);
        source.rest = source.rest.subspan(count);
        if (count == wanted || (count > 0 && into == source.own_buffer)) return count;
        source.overran = true;
        // As run lengths, these bring every decoder to its end.
        std::fill(into + count, into + wanted, '\xff');
        return wanted;
    }
    static void skip(void* user, int count) {
        FileBytes& rest = static_cast<StbSource*>(user)->rest;
        rest = rest.subspan(std::min<std::size_t>(count, rest.size()));
    }
    static int is_at_end(void* user) { return static_cast<StbSource*>(user)->rest.empty(); }
};

struct TiffSource {
    FileBytes bytes;
    toff_t at = 0;
    std::array<char, 200> fault{};

    static tmsize_t read(thandle_t user, void* into, tmsize_t wanted) {
        auto& source = *static_cast<TiffSource*>(user);
        const FileBytes rest = source.bytes.subspan(std::min<toff_t>(source.at, source.bytes.size()));
        const tmsize_t count = std::min<tmsize_t>(wanted, std::ssize(rest));
        std::copy_n(rest.begin(), count, static_cast<std::uint8_t*>(into));
        source.at += count;
        return count;
    }
    static toff_t seek(thandle_t user, toff_t offset, int from) {
        auto& source = *static_cast<TiffSource*>(user);
        return source.at = offset + (from == SEEK_CUR ? source.at : from == SEEK_END ? source.bytes.size() : 0);
    }
    static toff_t size(thandle_t user) { return static_cast<TiffSource*>(user)->bytes.size(); }
    [[gnu::format(printf, 4, 0)]] static int complain(TIFF*, void* user, const char*, const char* format,
                                                      va_list values) {
        auto& text = static_cast<TiffSource*>(user)->fault;
        std::vsnprintf(text.data(), text.size(), format, values);
        return 1;
    }

    std::unique_ptr<TIFF, decltype(&TIFFClose)> open() {
        const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                       TIFFOpenOptionsFree);
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), complain, this);
        TIFFOpenOptionsSetWarningHandlerExtR(options.get(), complain, this);
        TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), limits::file_bytes);
        return {TIFFClientOpenExt(
                    "file", "rm", this, read, read, seek, [](thandle_t) { return 0; }, size, nullptr, nullptr,
                    options.get()),
                TIFFClose};
    }
};

Image blank_image(std::int64_t width, std::int64_t height, const std::string& name) {
    check_image_size(width, height, name);
    return {static_cast<int>(width), static_cast<int>(height)};
}

template <class Cells>
Cells& allocate_pixels(Image& image) {
    return image.pixels.emplace<Cells>(static_cast<std::size_t>(image.width) * image.height);
}

}  // namespace

DecodedFile decode_png(FileBytes bytes, const std::string& name) {
    const auto check = [&](int status) {
        if (status != 0) throw damaged_image(name, "PNG", spng_strerror(status));
    };
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context(spng_ctx_new(0), spng_ctx_free);
    check(spng_set_png_buffer(context.get(), bytes.data(), bytes.size()));
    spng_ihdr header{};
    check(spng_get_ihdr(context.get(), &header));
    DecodedFile file;
    Image& image = file.frames.emplace_back(blank_image(header.width, header.height, name));
    const auto decode = [&](auto& cells, spng_format format) {
        check(spng_decode_image(context.get(), cells.data(), cells.size() * sizeof cells[0], format, SPNG_DECODE_TRNS));
    };
    if (header.bit_depth == 16) {
        decode(allocate_pixels<Image::Words16>(image), SPNG_FMT_RGBA16);
    } else {
        decode(allocate_pixels<Image::Bytes8>(image), SPNG_FMT_RGBA8);
    }
    if (spng_exif exif{}; spng_get_exif(context.get(), &exif) == 0) {
        file.orientation = exif_orientation({reinterpret_cast<const std::uint8_t*>(exif.data), exif.length});
    }
    if (std::uint8_t intent = 0; spng_get_srgb(context.get(), &intent) == 0) return file;
    if (spng_iccp icc{}; spng_get_iccp(context.get(), &icc) == 0)
        file.profile.assign(icc.profile, icc.profile + icc.profile_len);
    if (double gamma = 0; spng_get_gama(context.get(), &gamma) == 0 && gamma > 0)
        file.gamma = static_cast<float>(1 / gamma);
    return file;
}

DecodedFile decode_jpeg(FileBytes bytes, const std::string& name) {
    const std::unique_ptr<void, decltype(&tjDestroy)> decoder(tjInitDecompress(), tjDestroy);
    const auto check = [&](int status) {
        if (status != 0) throw damaged_image(name, "JPEG", tjGetErrorStr2(decoder.get()));
    };
    int width = 0, height = 0, subsampling = 0, space = 0;
    check(tjDecompressHeader3(decoder.get(), bytes.data(), bytes.size(), &width, &height, &subsampling, &space));
    if (width == 0) throw damaged_image(name, "JPEG", "it ends before its picture");
    if (space == TJCS_CMYK || space == TJCS_YCCK) throw Error(name + ": the JPEG is CMYK", "save it as RGB");
    DecodedFile file{.orientation = exif_orientation(bytes)};
    auto& cells = allocate_pixels<Image::Bytes8>(file.frames.emplace_back(blank_image(width, height, name)));
    check(tjDecompress2(decoder.get(), bytes.data(), bytes.size(), &cells[0].r, 0, 0, 0, TJPF_RGBA,
                        TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS));
    return file;
}

DecodedFile decode_tiff(FileBytes bytes, const std::string& name) {
    TiffSource source{bytes};
    const auto tiff = source.open();
    if (!tiff) throw damaged_image(name, "TIFF", source.fault.data());
    std::array<char, 1024> reason{};
    if (!TIFFRGBAImageOK(tiff.get(), reason.data())) {
        throw Error(name + ": Lambent does not read this kind of TIFF (" + reason.data() + ")",
                    "save it as PNG or OpenEXR");
    }
    std::uint32_t width = 0, height = 0, profile_size = 0;
    std::uint16_t orientation = ORIENTATION_TOPLEFT;
    TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &height);
    TIFFGetField(tiff.get(), TIFFTAG_ORIENTATION, &orientation);
    DecodedFile file{.orientation = orientation};
    if (const std::uint8_t* profile = nullptr; TIFFGetField(tiff.get(), TIFFTAG_ICCPROFILE, &profile_size, &profile)) {
        file.profile.assign(profile, profile + profile_size);
    }
    auto& cells = allocate_pixels<Image::Bytes8>(file.frames.emplace_back(blank_image(width, height, name)));
    std::vector<std::uint32_t> packed(cells.size());
    // Asked for the file's own orientation, the library leaves the rows as stored.
    if (!TIFFReadRGBAImageOriented(tiff.get(), width, height, packed.data(), orientation, 1)) {
        throw damaged_image(name, "TIFF", source.fault.data());
    }
    std::ranges::transform(packed, cells.begin(), [](std::uint32_t pixel) {
        const glm::uvec3 multiplied(TIFFGetR(pixel), TIFFGetG(pixel), TIFFGetB(pixel));
        const unsigned alpha = TIFFGetA(pixel);
        return glm::u8vec4(glm::min((255U * multiplied + alpha / 2) / std::max(alpha, 1U), 255U), alpha);
    });
    return file;
}

DecodedFile decode_with_stb(FileBytes bytes, const std::string& name) {
    const int size = static_cast<int>(bytes.size());
    int width = 0, height = 0, channels = 0;
    if (bytes.empty()) throw Error(name + ": the file is empty", "save or copy it again");
    if (!stbi_info_from_memory(bytes.data(), size, &width, &height, &channels)) {
        throw UnknownImageFormat(name + ": this is not an image that Lambent reads", "save it as PNG, JPEG or OpenEXR");
    }
    DecodedFile file;
    Image& image = file.frames.emplace_back(blank_image(width, std::abs(std::int64_t{height}), name));
    const auto decode = [&]<class Cells>(Cells, auto load) {
        StbSource source{bytes};
        const stbi_io_callbacks callbacks{StbSource::read, StbSource::skip, StbSource::is_at_end};
        const std::unique_ptr<void, decltype(&stbi_image_free)> decoded(
            load(&callbacks, &source, &image.width, &image.height, &channels, 4), stbi_image_free);
        if (source.overran) throw damaged_image(name, "image", "it ends early");
        if (!decoded)
            throw damaged_image(name, "image", stbi_failure_reason() ? stbi_failure_reason() : "no cause given");
        Cells& cells = allocate_pixels<Cells>(image);
        std::memcpy(&cells[0].r, decoded.get(), cells.size() * sizeof cells[0]);
    };
    if (stbi_is_hdr_from_memory(bytes.data(), size)) {
        decode(Image::Floats(), stbi_loadf_from_callbacks);
    } else {
        decode(Image::Bytes8(), stbi_load_from_callbacks);
    }
    return file;
}

}  // namespace lambent
