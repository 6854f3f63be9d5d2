#include <gif_lib.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <algorithm>
#include <array>

#include "made_images/made_images.h"

namespace lambent::test {
namespace {

std::vector<glm::u8vec4> as_bytes(const Pixels& pixels) {
    std::vector<glm::u8vec4> bytes(pixels.cells.size());
    std::ranges::transform(pixels.cells, bytes.begin(),
                           [](glm::vec4 pixel) { return glm::u8vec4(255.F * pixel + 0.5F); });
    return bytes;
}

// A TIFF header and its one directory, with `data` before that. Each tag has one whole number.
Bytes tiff_structure(const std::map<int, int>& tags, const Bytes& data) {
    Bytes file{'I', 'I', 42, 0};
    const auto put = [&](std::size_t value, int size) {
        for (int byte = 0; byte < size; ++byte) file.push_back(value >> 8 * byte);
    };
    put(8 + data.size(), 4);
    file.insert(file.end(), data.begin(), data.end());
    put(tags.size(), 2);
    for (const auto& [tag, value] : tags) {
        constexpr int short_type = 3;
        put(tag, 2);
        put(short_type, 2);
        put(1, 4);
        put(value, 4);
    }
    put(0, 4);
    return file;
}

constexpr int orientation_tag = 274;

}  // namespace

Bytes with_orientation(Bytes jpeg, int orientation) {
    const Bytes block = tiff_structure({{orientation_tag, orientation}}, {});
    jpeg.insert(jpeg.begin() + 2, block.begin(), block.end());
    jpeg.insert(jpeg.begin() + 2, {0xff, 0xe1, 0, std::uint8_t(block.size() + 8), 'E', 'x', 'i', 'f', 0, 0});
    return jpeg;
}

Bytes tiff_file(const Pixels& pixels, int orientation) {
    Bytes data;
    for (const glm::u8vec4 pixel : as_bytes(pixels)) data.insert(data.end(), {pixel.r, pixel.g, pixel.b, pixel.a});
    // Width, height, bits, RGB, the strip's start, orientation, samples, the strip's length, and straight alpha.
    return tiff_structure({{256, pixels.width},
                           {257, pixels.height},
                           {258, 8},
                           {262, 2},
                           {273, 8},
                           {orientation_tag, orientation},
                           {277, 4},
                           {279, static_cast<int>(data.size())},
                           {338, 2}},
                          data);
}

Bytes grey_tiff_file(const Pixels& pixels, bool as_floats) {
    Bytes data;
    for (const glm::vec4 pixel : pixels.cells) {
        const auto sample =
            as_floats ? glm::floatBitsToUint(pixel.r) : static_cast<unsigned>(std::lround(65535 * pixel.r));
        for (int byte = 0; byte < (as_floats ? 4 : 2); ++byte) data.push_back(sample >> 8 * byte);
    }
    // Width, height, bits, black as 0, the strip's start and length, and the kind of number.
    return tiff_structure({{256, pixels.width},
                           {257, pixels.height},
                           {258, as_floats ? 32 : 16},
                           {262, 1},
                           {273, 8},
                           {279, static_cast<int>(data.size())},
                           {339, as_floats ? 3 : 1}},
                          data);
}

Bytes tga_file(const Pixels& pixels) {
    Bytes file{0, 0,  2,   0, 0, 0, 0, 0, 0, 0, 0, 0, std::uint8_t(pixels.width), 0, std::uint8_t(pixels.height),
               0, 32, 0x28};
    for (const glm::u8vec4 pixel : as_bytes(pixels)) file.insert(file.end(), {pixel.b, pixel.g, pixel.r, pixel.a});
    return file;
}

Bytes gif_file(const std::vector<TimedPixels>& frames) {
    Bytes file;
    GifFileType* gif = EGifOpen(
        &file,
        [](GifFileType* to, const GifByteType* bytes, int count) {
            static_cast<Bytes*>(to->UserData)->insert(static_cast<Bytes*>(to->UserData)->end(), bytes, bytes + count);
            return count;
        },
        nullptr);
    const int width = frames[0].pixels.width, height = frames[0].pixels.height;
    EGifSetGifVersion(gif, true);
    EGifPutScreenDesc(gif, width, height, 8, 0, nullptr);
    std::vector<glm::u8vec4> kept(frames[0].pixels.cells.size(), glm::u8vec4(0));
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
        const auto now = as_bytes(frames[frame].pixels), next = as_bytes(frames[(frame + 1) % frames.size()].pixels);
        std::vector<glm::u8vec4> used{glm::u8vec4(0)};
        std::array<GifColorType, 256> colors{};
        std::vector<GifPixelType> indices(now.size());
        bool must_clear = false;
        for (std::size_t at = 0; at < now.size(); ++at) {
            must_clear |= now[at].a > next[at].a;
            if (now[at].a == 0 || now[at] == kept[at]) continue;
            if (std::ranges::count(used, now[at]) == 0) used.push_back(now[at]);
            indices[at] = std::ranges::find(used, now[at]) - used.begin();
            colors[indices[at]] = {now[at].r, now[at].g, now[at].b};
        }
        kept = must_clear ? std::vector(now.size(), glm::u8vec4(0)) : now;
        const GraphicsControlBlock control{must_clear ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false,
                                           frames[frame].milliseconds / 10, 0};
        std::array<GifByteType, 4> extension{};
        EGifGCBToExtension(&control, extension.data());
        EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data());
        const ColorMapObject palette{256, 8, false, colors.data()};
        EGifPutImageDesc(gif, 0, 0, width, height, false, &palette);
        EGifPutLine(gif, indices.data(), width * height);
    }
    EGifCloseFile(gif, nullptr);
    return file;
}

Bytes webp_file(const std::vector<TimedPixels>& frames) {
    const int width = frames[0].pixels.width, height = frames[0].pixels.height;
    WebPAnimEncoder* encoder = WebPAnimEncoderNew(width, height, nullptr);
    int time = 0;
    for (const auto& [pixels, milliseconds] : frames) {
        WebPPicture picture;
        if (!WebPPictureInit(&picture)) break;
        picture.use_argb = 1;
        picture.width = width;
        picture.height = height;
        if (WebPPictureImportRGBA(&picture, &as_bytes(pixels)[0].r, 4 * width))
            WebPAnimEncoderAdd(encoder, &picture, time, nullptr);
        WebPPictureFree(&picture);
        time += milliseconds;
    }
    WebPData data{};
    WebPAnimEncoderAdd(encoder, nullptr, time, nullptr);
    WebPAnimEncoderAssemble(encoder, &data);
    Bytes file(data.bytes, data.bytes + data.size);
    WebPDataClear(&data);
    WebPAnimEncoderDelete(encoder);
    return file;
}

}  // namespace lambent::test
