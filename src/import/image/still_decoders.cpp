#include <spng.h>
#include <stb_image.h>
#include <turbojpeg.h>

#include <algorithm>
#include <cstring>
#include <glm/glm.hpp>
#include <memory>

#include "import/image/decoders.h"
#include "import/image/image_file.h"
#include "import/text.h"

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

// Its first segment, which holds the tone curves of any profile that has them.
Bytes jpeg_profile(FileBytes bytes) {
    constexpr std::string_view marker("ICC_PROFILE\0\1", 13);
    constexpr std::size_t longest_header = 1 << 20, longest_segment = 1 << 16;
    const std::string_view header = as_text(bytes).substr(0, longest_header);
    const std::size_t start = header.find(marker);
    if (start == header.npos) return {};
    const std::string_view profile = header.substr(std::min(start + marker.size() + 1, header.size()), longest_segment);
    return {profile.begin(), profile.end()};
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
    DecodedFile file{.orientation = exif_orientation(bytes), .profile = jpeg_profile(bytes)};
    auto& cells = allocate_pixels<Image::Bytes8>(file.frames.emplace_back(blank_image(width, height, name)));
    check(tjDecompress2(decoder.get(), bytes.data(), bytes.size(), &cells[0].r, 0, 0, 0, TJPF_RGBA,
                        TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS));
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
