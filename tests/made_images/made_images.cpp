#include "made_images/made_images.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfStdIO.h>
#include <ImfStringAttribute.h>
#include <gtest/gtest.h>
#include <lcms2.h>
#include <spng.h>
#include <turbojpeg.h>

#include <algorithm>
#include <array>
#include <glm/gtc/packing.hpp>
#include <list>

namespace lambent::test {
namespace {

std::string icc_profile(double gamma) {
    cmsToneCurve* curve = cmsBuildGamma(nullptr, gamma);
    const std::array curves{curve, curve, curve};
    const cmsCIExyYTRIPLE primaries{{0.64, 0.33, 1}, {0.3, 0.6, 1}, {0.15, 0.06, 1}};
    cmsHPROFILE profile = cmsCreateRGBProfile(cmsD50_xyY(), &primaries, curves.data());
    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(profile, nullptr, &size);
    std::string bytes(size, 0);
    cmsSaveProfileToMem(profile, bytes.data(), &size);
    cmsCloseProfile(profile);
    cmsFreeToneCurve(curve);
    return bytes;
}

}  // namespace

Pixels paint(int width, int height, const std::function<glm::vec4(int, int)>& color) {
    Pixels pixels(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) pixels(x, y) = color(x, y);
    }
    return pixels;
}

Pixels recolor(Pixels pixels, const std::function<glm::vec4(glm::vec4)>& change) {
    for (glm::vec4& pixel : pixels.cells) pixel = change(pixel);
    return pixels;
}

Pixels ball_normals(int side, bool smooth) {
    const int steps = smooth ? 3 : 1;
    return paint(side, side, [&](int x, int y) {
        glm::vec4 sum(0);
        for (int sample = 0; sample < steps * steps; ++sample) {
            const glm::ivec2 step(sample % steps, sample / steps);
            const glm::vec2 at =
                (glm::vec2(x, y) + (glm::vec2(step) + 0.5F) / float(steps) - side / 2.F) / (0.42F * side);
            if (glm::length(at) < 1) sum += glm::vec4(at.x, -at.y, std::sqrt(1 - glm::dot(at, at)), 1);
        }
        return sum.a == 0 ? sum : glm::vec4(0.5F * glm::vec3(sum) / sum.a + 0.5F, sum.a / (steps * steps));
    });
}

Pixels turned(const Pixels& normals, const glm::mat3& change) {
    return recolor(normals, [&](glm::vec4 c) { return glm::vec4(change * (glm::vec3(c) - 0.5F) + 0.5F, c.a); });
}

Pixels flattened(const Pixels& pixels, glm::vec3 background) {
    return recolor(pixels, [&](glm::vec4 c) { return glm::vec4(glm::mix(background, glm::vec3(c), c.a), 1); });
}

Bytes png_file(const Pixels& pixels, const PngForm& form) {
    const std::map<int, std::vector<int>> channels{{0, {0}}, {2, {0, 1, 2}}, {3, {}}, {4, {0, 3}}, {6, {0, 1, 2, 3}}};
    Bytes rows;
    std::vector<glm::u8vec4> palette;
    int bits = 0;
    const auto put = [&](long value) {
        if (form.depth == 16) {
            rows.insert(rows.end(), {std::uint8_t(value), std::uint8_t(value >> 8)});
            return;
        }
        if (bits % 8 == 0) rows.push_back(0);
        rows.back() |= value << (8 - form.depth - bits % 8);
        bits += form.depth;
    };
    for (int y = 0; y < pixels.height; ++y, bits = 0) {
        for (int x = 0; x < pixels.width; ++x) {
            const glm::vec4 pixel = glm::clamp(pixels(x, y), 0.F, 1.F);
            for (const int channel : channels.at(form.color_type))
                put(std::lround(pixel[channel] * ((1 << form.depth) - 1)));
            if (form.color_type != 3) continue;
            const glm::u8vec4 color(255.F * pixel + 0.5F);
            if (std::ranges::count(palette, color) == 0) palette.push_back(color);
            put(std::ranges::find(palette, color) - palette.begin());
        }
    }
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_set_option(context.get(), SPNG_ENCODE_TO_BUFFER, 1);
    spng_ihdr header{std::uint32_t(pixels.width),
                     std::uint32_t(pixels.height),
                     std::uint8_t(form.depth),
                     std::uint8_t(form.color_type),
                     0,
                     0,
                     form.interlaced};
    spng_set_ihdr(context.get(), &header);
    if (form.gamma) spng_set_gama(context.get(), *form.gamma);
    std::string profile = form.profile_gamma ? icc_profile(*form.profile_gamma) : "";
    spng_iccp icc{"made", profile.size(), profile.data()};
    if (form.profile_gamma) spng_set_iccp(context.get(), &icc);
    spng_plte colors{};
    spng_trns alphas{};
    for (const glm::u8vec4 color : palette) {
        colors.entries[colors.n_entries++] = {color.r, color.g, color.b, 255};
        alphas.type3_alpha[alphas.n_type3_entries++] = color.a;
    }
    if (!palette.empty()) {
        spng_set_plte(context.get(), &colors);
        spng_set_trns(context.get(), &alphas);
    }
    EXPECT_EQ(spng_encode_image(context.get(), rows.data(), rows.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE), 0);
    std::size_t size = 0;
    int status = 0;
    auto* buffer = static_cast<std::uint8_t*>(spng_get_png_buffer(context.get(), &size, &status));
    Bytes file(buffer, buffer + size);
    std::free(buffer);
    return file;
}

Bytes with_profile(Bytes jpeg, double gamma) {
    const std::string body = std::string("ICC_PROFILE\0\1\1", 14) + icc_profile(gamma);
    jpeg.insert(jpeg.begin() + 2, body.begin(), body.end());
    jpeg.insert(jpeg.begin() + 2, {0xff, 0xe2, std::uint8_t((body.size() + 2) >> 8), std::uint8_t(body.size() + 2)});
    return jpeg;
}

Bytes jpeg_file(const Pixels& pixels) {
    std::vector<glm::u8vec4> bytes;
    for (const glm::vec4 pixel : pixels.cells) bytes.emplace_back(255.F * pixel + 0.5F);
    const std::unique_ptr<void, decltype(&tjDestroy)> encoder(tjInitCompress(), tjDestroy);
    Bytes file(tjBufSize(pixels.width, pixels.height, TJSAMP_420));
    unsigned char* start = file.data();
    unsigned long size = file.size();
    EXPECT_EQ(tjCompress2(encoder.get(), &bytes[0].r, pixels.width, 0, pixels.height, TJPF_RGBA, &start, &size,
                          TJSAMP_420, 90, TJFLAG_NOREALLOC),
              0);
    file.resize(size);
    return file;
}

Bytes exr_file(const std::vector<ExrLayer>& layers, const std::map<std::string, std::string>& attributes,
               int compression) {
    std::vector<Imf::Header> headers;
    std::vector<Imf::FrameBuffer> slices;
    std::list<std::vector<glm::u16vec4>> halves;
    for (const ExrLayer& layer : layers) {
        if (headers.empty() || !layer.part.empty()) {
            headers.emplace_back(layer.pixels.width, layer.pixels.height).compression() =
                static_cast<Imf::Compression>(compression);
            headers.back().setType(Imf::SCANLINEIMAGE);
            if (!layer.part.empty()) headers.back().setName(layer.part);
            slices.emplace_back();
        }
        const Imath::Box2i window = headers.back().dataWindow();
        auto& packed = halves.emplace_back();
        for (const glm::vec4 pixel : layer.pixels.cells) packed.push_back(glm::packHalf(pixel));
        for (int channel = 0; channel < std::ssize(layer.letters); ++channel) {
            const std::string name =
                layer.prefix + (layer.spelling.empty() ? layer.letters.substr(channel, 1) : layer.spelling[channel]);
            headers.back().channels().insert(name, {layer.half ? Imf::HALF : Imf::FLOAT});
            slices.back().insert(name, layer.half
                                           ? Imf::Slice::Make(Imf::HALF, &packed[0][channel], window, 8)
                                           : Imf::Slice::Make(Imf::FLOAT, &layer.pixels.cells[0][channel], window, 16));
        }
    }
    for (const auto& [name, text] : attributes) headers[0].insert(name, Imf::StringAttribute(text));
    Imf::StdOSStream stream;
    {
        Imf::MultiPartOutputFile file(stream, headers.data(), static_cast<int>(headers.size()));
        for (int index = 0; index < file.parts(); ++index) {
            Imf::OutputPart part(file, index);
            part.setFrameBuffer(slices[index]);
            part.writePixels(layers[0].pixels.height);
        }
    }
    return to_bytes(stream.str());
}

}  // namespace lambent::test
