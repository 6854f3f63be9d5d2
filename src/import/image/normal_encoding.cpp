#include "import/image/normal_encoding.h"

#include <algorithm>
#include <array>
#include <glm/glm.hpp>
#include <vector>

#include "base/color.h"
#include "base/error.h"
#include "import/image/pixel_survey.h"

namespace lambent {
namespace {

using EncodingKind = NormalEncoding::Kind;

constexpr float exact_error = 0.01F;  // no other encoding is tried on a map that is this near unit length

// A tone curve moves the mean of red and green away from the middle.
bool is_centred(const ColorSamples& samples) {
    glm::dvec2 sum(0);
    for (const glm::vec3 c : samples) sum += 2.F * glm::vec2(c) - 1.F;
    return glm::length(sum) < 0.3 * samples.size();
}

// Painted and filtered maps stray from unit length, but still face the viewer.
bool is_loose_normal_map(const ColorSamples& samples) {
    return is_centred(samples) && share_of(samples, [](glm::vec3 c) { return c.b > 0.5F; }) > 0.8F &&
           share_of(samples, [](glm::vec3 c) { return std::abs(glm::length(2.F * c - 1.F) - 1) < 0.42F; }) > 0.8F;
}

EncodingKind choose_kind(const ColorSamples& samples, bool is_float, const std::string& name, bool vouches) {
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
    if (error_as(best) < std::min(usual / 2, fair_length_error)) return best;
    if (lacks_z(samples)) return EncodingKind::without_z;
    if (usual < fair_length_error) return EncodingKind::remapped;
    if (length_error(samples, [](glm::vec3 c) { return 2.F * without_filmic(c) - 1.F; }) < fair_length_error / 2) {
        throw Error(name + ": the Filmic view transform has bent its normals",
                    "in Blender, choose Raw under Color Management > View Transform, and render again");
    }
    if (lacks_remap(samples)) {
        throw Error(name + ": its negative components are clipped to 0, because the remap to 0..1 is missing",
                    "multiply the normal by 0.5 and add 0.5 before saving, or save the Normal pass as OpenEXR");
    }
    if (vouches || is_loose_normal_map(samples)) return EncodingKind::remapped;
    throw Error(name + ": it does not look like a normal map: its vectors are far from unit length",
                "render with the Raw view transform or a Normal pass; pass --normals make to make normals from the "
                "colours instead; or pass --normals camera to use it as it is");
}

NormalEncoding with_background(NormalEncoding encoding, const PixelSurvey& survey) {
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
    const PixelSurvey survey = survey_pixels(images);
    return with_background({choose_kind(survey.telling, images[0]->is_float(), name, vouches)}, survey);
}

NormalEncoding confirm_encoding(const Image& image, const NormalEncoding& others, const std::string& name,
                                bool vouches) {
    constexpr std::size_t enough_to_judge = 100;
    const PixelSurvey survey = survey_pixels(std::array{&image});
    const auto as_others = [&](glm::vec3 stored) { return others.decode(stored); };
    const bool agrees =
        survey.telling.size() < enough_to_judge || length_error(survey.telling, as_others) < fair_length_error;
    if (agrees) return with_background(others, survey);
    const EncodingKind own = choose_kind(survey.telling, image.is_float(), name, vouches);
    if (own != EncodingKind::heights) return with_background({own}, survey);
    throw Error(name + ": it is grey, but the other frames are normal maps", "keep other images out of their folder");
}

}  // namespace lambent
