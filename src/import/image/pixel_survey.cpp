#include "import/image/pixel_survey.h"

#include "import/image/inflation.h"
#include "import/image/normal_encoding.h"

namespace lambent {
namespace {

// The colour of much of an opaque image's border, if there is one.
std::optional<glm::vec3> border_color(const Image& image) {
    if (image.has_transparency()) return std::nullopt;
    constexpr int steps = 32;
    ColorSamples border;
    for (int step = 0; step < steps; ++step) {
        const int x = step * image.width / steps, y = step * image.height / steps;
        border.insert(border.end(), {image(x, 0), image(x, image.height - 1), image(0, y), image(image.width - 1, y)});
    }
    const auto likeness = [&](glm::vec3 color) {
        return share_of(border, [&](glm::vec3 c) { return is_near(c, color); });
    };
    // A corner is the last place that an object reaches.
    const int right = image.width - 1, bottom = image.height - 1;
    const ColorSamples corners{image(0, 0), image(right, 0), image(0, bottom), image(right, bottom)};
    const glm::vec3 commonest = std::ranges::max(corners, {}, likeness);
    return likeness(commonest) > 0.25F ? std::optional(commonest) : std::nullopt;
}

// Returns how many of the pixels that it looked at are mid-grey, as a share.
float add_to_survey(const Image& image, PixelSurvey& survey) {
    constexpr int most_steps = 128;  // each way; more would cost time and change no verdict
    const glm::ivec2 step = 1 + image.size() / most_steps, count = (image.size() + step - 1) / step;
    Grid<std::uint8_t> tells(count.x, count.y);
    std::size_t mid_grey = 0;
    for (int y = 0; y < count.y; ++y) {
        for (int x = 0; x < count.x; ++x) {
            const glm::vec4 pixel = straight_pixel(image, x * step.x, y * step.y);
            if (pixel.a < 0.5F) continue;
            const auto is = [&](glm::vec3 color) { return is_near(pixel, color); };
            ++survey.opaque;
            ++survey.green_levels[static_cast<int>(255 * std::clamp(pixel.g, 0.F, 1.F))];
            survey.colorless += is(glm::vec3(pixel.g));
            mid_grey += is(glm::vec3(0.5F));
            const bool is_plain = is(glm::vec3(0)) || is(glm::vec3(0.5F)) || is(glm::vec3(1));
            tells(x, y) = !is_plain && !(survey.border && is(*survey.border));
            if (tells(x, y)) survey.telling.emplace_back(pixel);
        }
    }
    for (int y = 0; y < count.y; ++y) {
        for (int x = 0; x < count.x; ++x) {
            if (!tells(x, y)) continue;
            survey.outwards.emplace_back(nearest_cell(tells, x - 1, y) - nearest_cell(tells, x + 1, y),
                                         nearest_cell(tells, x, y + 1) - nearest_cell(tells, x, y - 1));
        }
    }
    return static_cast<float>(mid_grey) / static_cast<float>(tells.cells.size());
}

}  // namespace

PixelSurvey survey_pixels(std::span<const Image* const> images) {
    constexpr float least_area = 0.0005F;  // fewer mid-grey pixels than this share are creases, not holes
    PixelSurvey survey;
    float mid_grey = 0;
    for (const Image* image : images) {
        if (!survey.border) survey.border = border_color(*image);
        mid_grey += add_to_survey(*image, survey) / static_cast<float>(images.size());
    }
    survey.has_grey_areas = mid_grey > least_area;
    return survey;
}

glm::vec3 without_filmic(glm::vec3 stored) {
    const glm::vec3 c = glm::clamp(stored, 0.001F, 0.999F);
    const glm::vec3 below_white = glm::log(c / (1.F - c)) - 1.443F;
    return glm::exp(1.09F * below_white - 0.07F * below_white * below_white);
}

bool lacks_z(const ColorSamples& samples) {
    const float end = std::round(samples[0].b);
    double moved = 0, due = 0;
    for (const glm::vec3 c : samples) {
        const float lean = (1 - NormalEncoding{NormalEncoding::Kind::without_z}.decode(c).z) / 2;
        moved += lean * std::abs(c.b - end);
        due += lean * lean;
    }
    return moved < 0.4 * due && share_of(samples, [&](glm::vec3 c) {
                                    return std::abs(c.b - end) < 0.2F && glm::length(2.F * glm::vec2(c) - 1.F) < 1.05F;
                                }) > 0.97F;
}

bool lacks_remap(const ColorSamples& samples) {
    return share_of(samples,
                    [](glm::vec3 c) {
                        return std::min({c.r, c.g, c.b}) < 0.01F;
                    }) > 0.5F &&
           share_of(samples, [](glm::vec3 c) { return glm::length(without_srgb(c)) < 1.05F; }) > 0.95F;
}

}  // namespace lambent
