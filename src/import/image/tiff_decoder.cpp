#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <glm/glm.hpp>
#include <memory>

#include "base/limits.h"
#include "import/image/decoders.h"

namespace lambent {
namespace {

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

int tiff_short(TIFF* tiff, std::uint32_t tag) {
    std::uint16_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

std::uint32_t tiff_long(TIFF* tiff, std::uint32_t tag) {
    std::uint32_t value = 0;
    TIFFGetField(tiff, tag, &value);
    return value;
}

// The library converts any kind, but only to 8 bits.
bool read_tiff_bytes(TIFF* tiff, int orientation, Image& image) {
    auto& cells = allocate_pixels<Image::Bytes8>(image);
    std::vector<std::uint32_t> packed(cells.size());
    // Asked for the file's own orientation, the library leaves the rows as stored.
    if (!TIFFReadRGBAImageOriented(tiff, image.width, image.height, packed.data(), orientation, 1)) return false;
    std::ranges::transform(packed, cells.begin(), [](std::uint32_t pixel) {
        const glm::uvec3 multiplied(TIFFGetR(pixel), TIFFGetG(pixel), TIFFGetB(pixel));
        const unsigned alpha = TIFFGetA(pixel);
        return glm::u8vec4(glm::min((255U * multiplied + alpha / 2) / std::max(alpha, 1U), 255U), alpha);
    });
    return true;
}

// Grey or RGB in plain rows, as height maps and bakers' output are.
bool has_plain_rows(TIFF* tiff) {
    const int kind = tiff_short(tiff, TIFFTAG_PHOTOMETRIC), samples = tiff_short(tiff, TIFFTAG_SAMPLESPERPIXEL);
    return !TIFFIsTiled(tiff) && (samples == 1 || tiff_short(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG) &&
           (kind == PHOTOMETRIC_RGB ? samples == 3 || samples == 4 : kind == PHOTOMETRIC_MINISBLACK && samples <= 2);
}

template <class Cells, class Sample>
bool read_tiff_rows(TIFF* tiff, Sample opaque, Image& image) {
    const int samples = tiff_short(tiff, TIFFTAG_SAMPLESPERPIXEL), next_color = samples >= 3 ? 1 : 0;
    std::uint16_t extras = 0, *extra = nullptr;
    const bool is_multiplied = TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extras, &extra) && extras > 0 &&
                               *extra == EXTRASAMPLE_ASSOCALPHA && !std::is_floating_point_v<Sample>;
    std::vector<Sample> row(static_cast<std::size_t>(image.width) * samples);
    auto cell = allocate_pixels<Cells>(image).begin();
    for (int y = 0; y < image.height; ++y) {
        if (TIFFReadScanline(tiff, row.data(), y) < 0) return false;
        for (const Sample* from = row.data(); from != row.data() + row.size(); from += samples) {
            const Sample alpha = samples % 2 == 0 ? from[samples - 1] : opaque;
            glm::vec3 color(from[0], from[next_color], from[2 * next_color]);
            if (is_multiplied && alpha > 0) color = glm::min(color * (1.F * opaque / alpha), 1.F * opaque);
            *cell++ = {color, alpha};
        }
    }
    return true;
}

}  // namespace

glm::i64vec2 tiff_size(FileBytes bytes) {
    TiffSource source{bytes};
    const auto tiff = source.open();
    return tiff ? glm::i64vec2(tiff_long(tiff.get(), TIFFTAG_IMAGEWIDTH), tiff_long(tiff.get(), TIFFTAG_IMAGELENGTH))
                : glm::i64vec2(0);
}

DecodedFile decode_tiff(FileBytes bytes, const std::string& name) {
    TiffSource source{bytes};
    const auto tiff = source.open();
    if (!tiff) throw damaged_image(name, "TIFF", source.fault.data());
    const auto holds = [&](int bits, int format) {
        return tiff_short(tiff.get(), TIFFTAG_BITSPERSAMPLE) == bits &&
               tiff_short(tiff.get(), TIFFTAG_SAMPLEFORMAT) == format && has_plain_rows(tiff.get());
    };
    const bool has_words = holds(16, SAMPLEFORMAT_UINT), has_floats = holds(32, SAMPLEFORMAT_IEEEFP);
    if (std::array<char, 1024> reason{}; !has_floats && !TIFFRGBAImageOK(tiff.get(), reason.data())) {
        throw Error(name + ": Lambent does not read this kind of TIFF (" + reason.data() + ")",
                    "save it as PNG or OpenEXR");
    }
    const std::uint32_t width = tiff_long(tiff.get(), TIFFTAG_IMAGEWIDTH),
                        height = tiff_long(tiff.get(), TIFFTAG_IMAGELENGTH);
    std::uint32_t profile_size = 0;
    DecodedFile file{.orientation = tiff_short(tiff.get(), TIFFTAG_ORIENTATION)};
    if (const std::uint8_t* profile = nullptr; TIFFGetField(tiff.get(), TIFFTAG_ICCPROFILE, &profile_size, &profile)) {
        file.profile.assign(profile, profile + profile_size);
    }
    Image& image = file.frames.emplace_back(blank_image(width, height, name));
    const bool is_whole = has_floats  ? read_tiff_rows<Image::Floats>(tiff.get(), 1.F, image)
                          : has_words ? read_tiff_rows<Image::Words16>(tiff.get(), std::uint16_t{65535}, image)
                                      : read_tiff_bytes(tiff.get(), file.orientation, image);
    if (!is_whole) throw damaged_image(name, "TIFF", source.fault.data());
    image = within_float_range(std::move(image));
    return file;
}

}  // namespace lambent
