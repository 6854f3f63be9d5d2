#include "import/image/image_content.h"

#include <algorithm>
#include <array>
#include <functional>
#include <glm/glm.hpp>
#include <numeric>
#include <unordered_set>

#include "import/image/normal_encoding.h"
#include "import/image/pixel_survey.h"

namespace lambent {
namespace {

// Mean distances from unit length. Looser ones admit rougher normal maps, and more paint with them.
constexpr float rounding_error = 0.005F, filtered_error = 0.03F, painted_error = 0.2F;
// With this many colours, a picture is no palette art, and a fit is unlikely to be chance.
constexpr std::size_t many_colors = 24;
// The area spanned by a silhouette's mean leans rightwards and upwards: 1 on a ball, and 0 where paint is only shaded.
constexpr float clear_rounding = 0.1F;

struct SurfaceEvidence {
    float error = 0;
    bool faces_viewer = false;
    bool is_balanced = false;         // it leans as much one way as the other, as any surface seen whole does
    bool is_rounded = false;          // in some axes, it leans outwards along its silhouette
    bool is_rounded_as_seen = false;  // the same, with red across the picture and green up or down it
};

template <class Decode>
SurfaceEvidence weigh_as_surface(const PixelSurvey& survey, const Decode& decode) {
    SurfaceEvidence seen{.error = length_error(survey.telling, decode)};
    if (seen.error > painted_error) return seen;
    glm::vec3 right(0), up(0), sum(0), moments(0);
    glm::vec2 outward_squares(1e-6F);
    float lean = 0, facing = 0;
    for (std::size_t index = 0; index < survey.telling.size(); ++index) {
        const glm::vec3 normal = decode(survey.telling[index]);
        const glm::vec2 outward = survey.outwards[index];
        right += outward.x * normal;
        up += outward.y * normal;
        outward_squares += outward * outward;
        sum += normal;
        moments += glm::vec3(normal.x * normal.x, normal.y * normal.y, normal.x * normal.y);
        lean += glm::length(glm::vec2(normal));
        facing += normal.z > 0;
    }
    right /= outward_squares.x;
    up /= outward_squares.y;
    const auto count = static_cast<float>(survey.telling.size());
    seen.faces_viewer = facing > 0.8F * count && sum.z > 0.4F * count;
    // Purple beside cyan balances too, but only along one diagonal.
    const bool is_diagonal = lean > 0.1F * count && moments.z * moments.z > 0.36F * moments.x * moments.y;
    seen.is_balanced = seen.faces_viewer && !is_diagonal && glm::length(glm::vec2(sum)) < 0.04F * count + 0.3F * lean;
    seen.is_rounded = glm::length(glm::cross(right, up)) > clear_rounding;
    seen.is_rounded_as_seen = seen.faces_viewer && std::abs(right.x * up.y) - std::abs(right.y * up.x) > clear_rounding;
    return seen;
}

// A height map is a continuous tone. Grey art is a few shades, with at most some anti-aliasing between them.
Content judge_grey(const Image& image, const PixelSurvey& survey) {
    constexpr int most_shades = 8;
    std::array<std::size_t, 256> counts = survey.green_levels;
    std::ranges::sort(counts, std::greater());
    if (counts[1] == 0 && !image.has_transparency()) return Content::blank;
    if (!std::holds_alternative<Image::Bytes8>(image.pixels) && counts[2] > 0) return Content::heights;
    // The commonest level may be a height map's flat ground.
    const auto raised = std::accumulate(counts.begin() + 1, counts.end(), std::size_t{0});
    const auto between = std::accumulate(counts.begin() + 1 + most_shades, counts.end(), std::size_t{0});
    return 10 * between > 3 * raised && 10 * raised > counts[0] ? Content::heights : Content::colors;
}

// If there is nothing but the border's colour, that is the picture.
PixelSurvey survey_of(const Image& image) {
    PixelSurvey survey = survey_pixels(std::array{&image});
    if (survey.telling.empty() && survey.border) {
        survey.telling = {*survey.border};
        survey.outwards = {{0, 0}};
    }
    return survey;
}

std::size_t count_colors(const ColorSamples& samples) {
    std::unordered_set<int> seen;
    for (const glm::vec3 sample : samples) {
        const glm::ivec3 level(255.F * glm::clamp(sample, -1.F, 1.F));
        seen.insert((level.r * 512 + level.g) * 512 + level.b);
        if (seen.size() == many_colors) break;
    }
    return seen.size();
}

}  // namespace

Content judge_content(const Image& image) {
    using Kind = NormalEncoding::Kind;
    const PixelSurvey survey = survey_of(image);
    if (survey.is_grey()) return survey.opaque == 0 ? Content::blank : judge_grey(image, survey);
    const bool is_on_flat_blue = survey.border && is_near(*survey.border, {0.5F, 0.5F, 1});
    if (survey.telling.empty()) return Content::colors;
    const auto weigh_as = [&](Kind kind) {
        return weigh_as_surface(survey, [&](glm::vec3 stored) { return NormalEncoding{kind}.decode(stored); });
    };
    const std::size_t colors = count_colors(survey.telling);
    const SurfaceEvidence usual = weigh_as(Kind::remapped);
    if (is_on_flat_blue && usual.faces_viewer) return Content::normals;
    if (colors < many_colors) {
        // Flat faces of a render, or a map painted with a few directions.
        const bool is_exact = usual.error < rounding_error;
        if (usual.is_balanced && usual.error < fair_length_error) return Content::normals;
        if (usual.is_rounded_as_seen && (usual.is_balanced || usual.error < filtered_error)) return Content::normals;
        if (is_exact && colors > 1 && usual.faces_viewer) return Content::normals;
        if (image.is_float() && weigh_as(Kind::as_is).error < filtered_error) return Content::normals;
        const bool has_ink = survey.green_levels[0] + survey.green_levels[255] > 0;
        return is_exact && (colors > 2 || !has_ink) ? Content::unsure : Content::colors;
    }
    if (usual.is_balanced || usual.is_rounded_as_seen || usual.error < 2 * rounding_error) return Content::normals;

    std::vector readings{usual, weigh_as(Kind::srgb), weigh_as(Kind::whole_z)};
    if (image.is_float()) readings.push_back(weigh_as(Kind::as_is));
    if (lacks_z(survey.telling)) readings.push_back(weigh_as(Kind::without_z));
    // These two are refused later, by name.
    readings.push_back(weigh_as_surface(survey, [](glm::vec3 stored) { return 2.F * without_filmic(stored) - 1.F; }));
    if (lacks_remap(survey.telling)) {
        readings.push_back(weigh_as_surface(survey, [](glm::vec3 c) { return glm::normalize(c - 0.2F); }));
    }
    const auto is_surface = [](const SurfaceEvidence& seen) {
        return (seen.is_rounded && seen.error < fair_length_error) || (seen.is_balanced && seen.error < filtered_error);
    };
    if (std::ranges::any_of(readings, is_surface)) return Content::normals;
    if (image.is_float() && weigh_as(Kind::as_is).error < filtered_error) return Content::normals;
    return usual.error < filtered_error ? Content::unsure : Content::colors;
}

bool could_be_relief(const Image& image) {
    const PixelSurvey survey = survey_of(image);
    return survey.is_grey() || share_of(survey.telling, [](glm::vec3 c) { return c.b > 0.5F; }) > 0.8F;
}

}  // namespace lambent
