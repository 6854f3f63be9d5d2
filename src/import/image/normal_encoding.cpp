#include "import/image/normal_encoding.h"

#include <algorithm>
#include <array>
#include <vector>

#include "base/color.h"
#include "base/error.h"

namespace lambent {
namespace {

using EncodingKind = NormalEncoding::Kind;
using Samples = std::vector<glm::vec3>;

bool is_near(glm::vec3 a, glm::vec3 b) { return glm::distance(a, b) < 0.025F; }

template <class Test>
float share_of(const Samples& samples, const Test& test) {
    return static_cast<float>(std::ranges::count_if(samples, test)) / std::max<std::size_t>(samples.size(), 1);
}

// A curve fitted to Blender's Filmic transform: close enough to recognise it, not to undo it.
glm::vec3 without_filmic(glm::vec3 stored) {
    const glm::vec3 c = glm::clamp(stored, 0.001F, 0.999F);
    const glm::vec3 below_white = glm::log(c / (1.F - c)) - 1.443F;
    return glm::exp(1.09F * below_white - 0.07F * below_white * below_white);
}

// The colour of much of an opaque image's border, if there is one.
std::optional<glm::vec3> border_color(const Image& image) {
    if (image.has_transparency()) return std::nullopt;
    constexpr int steps = 32;
    Samples border;
    for (int step = 0; step < steps; ++step) {
        const int x = step * image.width / steps, y = step * image.height / steps;
        border.insert(border.end(), {image(x, 0), image(x, image.height - 1), image(0, y), image(image.width - 1, y)});
    }
    const auto likeness = [&](glm::vec3 color) {
        return share_of(border, [&](glm::vec3 c) { return is_near(c, color); });
    };
    // A corner is the last place that an object reaches.
    const int right = image.width - 1, bottom = image.height - 1;
    const Samples corners{image(0, 0), image(right, 0), image(0, bottom), image(right, bottom)};
    const glm::vec3 commonest = std::ranges::max(corners, {}, likeness);
    return likeness(commonest) > 0.25F ? std::optional(commonest) : std::nullopt;
}

struct Survey {
    Samples telling;  // opaque, and neither background, black, white nor mid-grey
    std::optional<glm::vec3> border;
    bool has_grey_areas = false;
};

Survey survey_pixels(std::span<const Image* const> images) {
    constexpr int most_steps = 128;
    Survey survey;
    std::size_t seen = 0, grey = 0;
    for (const Image* image : images) {
        if (!survey.border) survey.border = border_color(*image);
        for (int y = 0; y < image->height; y += 1 + image->height / most_steps) {
            for (int x = 0; x < image->width; x += 1 + image->width / most_steps, ++seen) {
                const glm::vec4 pixel = straight_pixel(*image, x, y);
                if (pixel.a < 0.5F) continue;
                const auto is = [&](glm::vec3 color) { return is_near(pixel, color); };
                grey += is(glm::vec3(0.5F));
                const bool is_plain = is(glm::vec3(0)) || is(glm::vec3(0.5F)) || is(glm::vec3(1));
                if (!is_plain && !(survey.border && is(*survey.border))) survey.telling.emplace_back(pixel);
            }
        }
    }
    survey.has_grey_areas = grey > seen / 2000;
    return survey;
}

// The mean distance from unit length, in which no one pixel counts for much.
template <class Decode>
float length_error(const Samples& samples, const Decode& decode) {
    double sum = 0;
    for (const glm::vec3 stored : samples) sum += std::min(0.25F, std::abs(glm::length(decode(stored)) - 1));
    return static_cast<float>(sum / samples.size());
}

// Anti-aliasing alone leaves an error of 0.01 to 0.05; a wrong encoding leaves 0.15 or more on a round object.
constexpr float exact_error = 0.01F, fair_error = 0.09F;

// Blue stays at one end of its range, give or take a JPEG's noise, where red and green say that it should move.
bool lacks_z(const Samples& samples) {
    const float end = std::round(samples[0].b);
    double moved = 0, due = 0;
    for (const glm::vec3 c : samples) {
        const float lean = (1 - NormalEncoding{EncodingKind::without_z}.decode(c).z) / 2;
        moved += lean * std::abs(c.b - end);
        due += lean * lean;
    }
    return moved < 0.4 * due && share_of(samples, [&](glm::vec3 c) {
                                    return std::abs(c.b - end) < 0.2F && glm::length(2.F * glm::vec2(c) - 1.F) < 1.05F;
                                }) > 0.97F;
}

bool lacks_remap(const Samples& samples) {
    return share_of(samples,
                    [](glm::vec3 c) {
                        return std::min({c.r, c.g, c.b}) < 0.01F;
                    }) > 0.5F &&
           share_of(samples, [](glm::vec3 c) { return glm::length(without_srgb(c)) < 1.05F; }) > 0.95F;
}

// A tone curve moves the mean of red and green away from the middle.
bool is_centred(const Samples& samples) {
    glm::dvec2 sum(0);
    for (const glm::vec3 c : samples) sum += 2.F * glm::vec2(c) - 1.F;
    return glm::length(sum) < 0.3 * samples.size();
}

// Painted and filtered maps stray from unit length, but still face the viewer.
bool is_loose_normal_map(const Samples& samples) {
    return is_centred(samples) && share_of(samples, [](glm::vec3 c) { return c.b > 0.5F; }) > 0.8F &&
           share_of(samples, [](glm::vec3 c) { return std::abs(glm::length(2.F * c - 1.F) - 1) < 0.42F; }) > 0.8F;
}

EncodingKind choose_kind(const Samples& samples, bool is_float, const std::string& name, bool vouches) {
    if (samples.empty()) return EncodingKind::remapped;
    const auto error_as = [&](EncodingKind kind) {
        return length_error(samples, [&](glm::vec3 c) { return NormalEncoding{kind}.decode(c); });
    };

    const float usual = error_as(EncodingKind::remapped);
    if (usual < exact_error) return EncodingKind::remapped;
    const bool is_grey = share_of(samples, [](glm::vec3 c) { return is_near(c, glm::vec3(c.g)); }) > 0.99F;
    if (is_grey && !vouches) return EncodingKind::heights;
    if (is_grey) throw Error(name + ": it is grey, so it is no normal map", "if it is a height map, pass --height");

    std::vector others{EncodingKind::srgb};
    if (is_centred(samples)) others.push_back(EncodingKind::whole_z);
    if (is_float) others.push_back(EncodingKind::as_is);
    const EncodingKind best = std::ranges::min(others, {}, error_as);
    if (error_as(best) < std::min(usual / 2, fair_error)) return best;
    if (lacks_z(samples)) return EncodingKind::without_z;
    if (usual < fair_error) return EncodingKind::remapped;
    if (length_error(samples, [](glm::vec3 c) { return 2.F * without_filmic(c) - 1.F; }) < fair_error / 2) {
        throw Error(name + ": the Filmic view transform has bent its normals",
                    "in Blender, choose Raw under Color Management > View Transform, and render again");
    }
    if (lacks_remap(samples)) {
        throw Error(name + ": its negative components are clipped to 0, because the remap to 0..1 is missing",
                    "multiply the normal by 0.5 and add 0.5 before saving, or save the Normal pass as OpenEXR");
    }
    if (vouches || is_loose_normal_map(samples)) return EncodingKind::remapped;
    throw Error(name + ": it does not look like a normal map: its vectors are far from unit length",
                "give a colour image with --albedo beside its normal map, or pass --height to emboss it; render with "
                "the Raw view transform or a Normal pass; or pass --normals camera to use it as it is");
}

NormalEncoding with_background(NormalEncoding encoding, const Survey& survey) {
    encoding.has_grey_areas |= survey.has_grey_areas || encoding.kind == EncodingKind::as_is;
    if (survey.border && !is_near(*survey.border, glm::vec3(1))) {
        const glm::vec3 vector = encoding.decode(*survey.border);
        const bool is_grey = is_near(*survey.border, glm::vec3(0.5F));
        if (is_grey || std::abs(glm::length(vector) - 1) > 0.15F) encoding.background = vector;
    }
    return encoding;
}

}  // namespace

std::string NormalEncoding::description() const {
    std::string text;
    if (kind == Kind::srgb) text = ", saved as sRGB";
    if (kind == Kind::whole_z) text = ", Z stored as 0..1";
    if (kind == Kind::without_z) text = ", Z left out";
    const bool is_usual_background = !background || glm::length(*background) < 0.15F;
    return is_usual_background ? text : text + ", background removed";
}

NormalEncoding detect_encoding(std::span<const Image* const> images, const std::string& name, bool vouches) {
    const Survey survey = survey_pixels(images);
    return with_background({choose_kind(survey.telling, images[0]->is_float(), name, vouches)}, survey);
}

NormalEncoding confirm_encoding(const Image& image, const NormalEncoding& others, const std::string& name,
                                bool vouches) {
    constexpr std::size_t enough_to_judge = 100;
    const Survey survey = survey_pixels(std::array{&image});
    const auto as_others = [&](glm::vec3 stored) { return others.decode(stored); };
    const bool agrees = survey.telling.size() < enough_to_judge || length_error(survey.telling, as_others) < fair_error;
    if (agrees) return with_background(others, survey);
    const EncodingKind own = choose_kind(survey.telling, image.is_float(), name, vouches);
    if (own != EncodingKind::heights) return with_background({own}, survey);
    throw Error(name + ": it is grey, but the other frames are normal maps", "keep other images out of their folder");
}

}  // namespace lambent
