#include "import/image/made_normals.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>
#include <string>
#include <unordered_map>

#include "import/image/inflation.h"

namespace lambent {
namespace {

// How much of each cue goes into the slopes. docs/pixel-art.md has the errors against painted maps.
struct ReliefStyle {
    float roundness;      // 1 would make a disc a half sphere; artists paint flatter
    float outline_share;  // 0 rounds the silhouette as one body, 1 rounds each outlined region by itself
    float emboss;         // more shows finer detail, and takes more of the paint's colour for shape
    float bevel;          // pixels over which a region levels off; 0 lets it swell to its middle
};
constexpr ReliefStyle body_style{.roundness = 0.45F, .outline_share = 0.2F, .emboss = 3.4F, .bevel = 0};
// Ground must level off, or tiles would meet at an angle.
constexpr ReliefStyle ground_style{.roundness = 0.6F, .outline_share = 1, .emboss = 1.4F, .bevel = 2};

constexpr float rim_steepening = 1.45F;  // an exponent on slopes: higher flattens the middle and steepens the rim
constexpr float steepest_emboss = 1.8F;  // a slope: lower keeps a body's shape clearer where colours contrast sharply
constexpr float radius_per_stroke = 22;  // a body's radius over the width of its lines: lower smooths more detail away
constexpr float blur_per_stroke = 0.6F;  // less leaves stair steps on slanted lines
constexpr float darkness_floor = 0.1F;   // added to a lightness that divides, so that near-black noise is no detail
constexpr float faintest_outline = 0.15F;     // a line that is darker than its sides by less than this share is texture
constexpr float firmest_outline = 0.65F;      // and one that is darker by this share holds the surface right down
constexpr float outline_anchoring = 4;        // higher cuts deeper grooves
constexpr int picture_side_per_stroke = 160;  // a picture that fits the screen is pixel art
constexpr int largest_worked_side = 512;      // larger art is reduced first: the screen could not show the difference

constexpr float no_paint = -1;

// Lightness as the eye sees it, or `no_paint`.
Grid<float> lightness_of(const Image& art, const Rect& piece, int reduction) {
    const glm::ivec2 size = (piece.size + reduction - 1) / reduction;
    Grid<glm::vec3> sums(size.x, size.y, glm::vec3(0));  // lightness, painted pixels, pixels
    for (int y = 0; y < piece.size.y; ++y) {
        for (int x = 0; x < piece.size.x; ++x) {
            const glm::vec4 pixel = glm::vec4(art.srgb(piece.corner.x + x, piece.corner.y + y)) / 255.F;
            const float luma = glm::dot(glm::vec3(pixel), {0.3F, 0.59F, 0.11F});
            sums(x / reduction, y / reduction) += pixel.a >= 0.5F ? glm::vec3(luma, 1, 1) : glm::vec3(0, 0, 1);
        }
    }
    Grid<float> lightness(size.x, size.y);
    std::ranges::transform(sums.cells, lightness.cells.begin(),
                           [](glm::vec3 sum) { return 2 * sum.y >= sum.z ? sum.x / sum.y : no_paint; });
    return lightness;
}

// Along rows and then columns, folds into each cell the two that lie 1, 2 ... `reach` to either side of it.
template <class Cell, class Fold>
Grid<Cell> filter_separably(Grid<Cell> grid, int reach, const Fold& fold) {
    for (const glm::ivec2 axis : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
        const Grid<Cell> before = grid;
        for (int y = 0; y < grid.height; ++y) {
            for (int away = 1; away <= reach; ++away) {
                const glm::ivec2 step = away * axis;
                for (int x = 0; x < grid.width; ++x) {
                    grid(x, y) = fold(grid(x, y), nearest_cell(before, x - step.x, y - step.y),
                                      nearest_cell(before, x + step.x, y + step.y), away);
                }
            }
        }
    }
    return grid;
}

// A Gaussian blur in which unpainted pixels have no say, so that a silhouette makes no cliff.
Grid<float> blurred_paint(const Grid<float>& lightness, float sigma) {
    const int reach = static_cast<int>(std::ceil(2.5F * sigma));
    std::vector<float> weights(reach + 1);
    for (int away = 0; away <= reach; ++away) weights[away] = std::exp(-0.5F * (away / sigma) * (away / sigma));
    Grid<glm::vec2> sums(lightness.width, lightness.height);
    std::ranges::transform(lightness.cells, sums.cells.begin(),
                           [](float value) { return value == no_paint ? glm::vec2(0) : glm::vec2(value, 1); });
    sums = filter_separably(std::move(sums), reach, [&](glm::vec2 sum, glm::vec2 first, glm::vec2 second, int away) {
        return sum + weights[away] * (first + second);
    });
    Grid<float> blurred(lightness.width, lightness.height);
    std::ranges::transform(sums.cells, blurred.cells.begin(), [](glm::vec2 sum) { return sum.x / (sum.y + 1e-9F); });
    return blurred;
}

// Outlines are lines up to two strokes wide that are darker than both their sides: what a morphological closing fills.
void anchor_outlines(const Grid<float>& lightness, float mean_lightness, int stroke, Grid<float>& anchoring) {
    Grid<float> closed = lightness;
    std::ranges::replace(closed.cells, no_paint, mean_lightness);
    closed = filter_separably(closed, stroke, [](float a, float b, float c, int) { return std::max({a, b, c}); });
    closed = filter_separably(closed, stroke, [](float a, float b, float c, int) { return std::min({a, b, c}); });
    for (std::size_t at = 0; at < closed.cells.size(); ++at) {
        const float darker = (closed.cells[at] - lightness.cells[at]) / (closed.cells[at] + darkness_floor);
        const float firmness = std::clamp((darker - faintest_outline) / (firmest_outline - faintest_outline), 0.F, 1.F);
        anchoring.cells[at] += firmness * outline_anchoring / static_cast<float>(stroke * stroke);
    }
}

// Rightwards and upwards.
glm::vec2 gradient_at(const Grid<float>& grid, int x, int y) {
    return 0.5F * glm::vec2(nearest_cell(grid, x + 1, y) - nearest_cell(grid, x - 1, y),
                            nearest_cell(grid, x, y - 1) - nearest_cell(grid, x, y + 1));
}

glm::vec2 membrane_slope(const Grid<float>& squared_heights, int x, int y) {
    return gradient_at(squared_heights, x, y) / (2 * std::sqrt(std::max(squared_heights(x, y), 0.1F)));
}

Grid<float> with_bare_margin(const Grid<float>& lightness) {
    Grid<float> wider(lightness.width + 2, lightness.height + 2, no_paint);
    for (int y = 0; y < lightness.height; ++y) std::copy_n(&lightness(0, y), lightness.width, &wider(1, y + 1));
    return wider;
}

// A barrel in a tileset is a body. Grass that runs on into the next tile is ground.
bool stands_free(const Grid<float>& lightness, ArtKind kind) {
    // Of the edge that may be painted. Things are often drawn to fill their frame or tile, though not its corners.
    constexpr float most_if_filling = 0.6F, most_otherwise = 0.125F;
    const int right = lightness.width - 1, bottom = lightness.height - 1;
    const bool has_bare_corners =
        std::max({lightness(0, 0), lightness(right, 0), lightness(0, bottom), lightness(right, bottom)}) == no_paint;
    const float most_painted = kind == ArtKind::frame || has_bare_corners ? most_if_filling : most_otherwise;
    int painted = 0;
    for (int x = 0; x < lightness.width; ++x) {
        painted += (lightness(x, 0) != no_paint) + (lightness(x, lightness.height - 1) != no_paint);
    }
    for (int y = 0; y < lightness.height; ++y) {
        painted += (lightness(0, y) != no_paint) + (lightness(lightness.width - 1, y) != no_paint);
    }
    return static_cast<float>(painted) < most_painted * 2 * static_cast<float>(lightness.width + lightness.height);
}

Grid<glm::vec2> slopes_of(const Grid<float>& lightness, ArtKind kind, bool is_body) {
    const ReliefStyle style = is_body ? body_style : ground_style;
    const int side = std::max(lightness.width, lightness.height);
    int stroke = kind == ArtKind::frame ? std::max(1, side / picture_side_per_stroke) : 1;

    Grid<float> anchoring(lightness.width, lightness.height);
    const float levelling = is_body ? 0 : 1 / (style.bevel * style.bevel * static_cast<float>(stroke * stroke));
    std::ranges::transform(lightness.cells, anchoring.cells.begin(),
                           [&](float value) { return value == no_paint ? pinned : levelling; });
    Grid<float> body(lightness.width, lightness.height);
    // Ground is embossed alike however light it is, so that neighbouring tiles agree.
    float mean_lightness = 0.5F;
    if (is_body) {
        body = inflate(anchoring);
        const float radius = std::sqrt(std::max(std::ranges::max(body.cells), 0.F));
        stroke = std::max(1, static_cast<int>(std::lround(radius / radius_per_stroke)));
        glm::dvec2 sum(0, 1e-9);
        for (const float value : lightness.cells) sum += value == no_paint ? glm::dvec2(0) : glm::dvec2(value, 1);
        mean_lightness = static_cast<float>(sum.x / sum.y);
    }
    anchor_outlines(lightness, mean_lightness, stroke, anchoring);
    const Grid<float> regions = inflate(anchoring);
    const Grid<float> detail = blurred_paint(lightness, blur_per_stroke * static_cast<float>(stroke));
    const float emboss = style.emboss * static_cast<float>(stroke) / (mean_lightness + darkness_floor);

    Grid<glm::vec2> slopes(lightness.width, lightness.height, glm::vec2(0));
    for (int y = 0; y < slopes.height; ++y) {
        for (int x = 0; x < slopes.width; ++x) {
            if (lightness(x, y) == no_paint) continue;
            const glm::vec2 swell =
                glm::mix(membrane_slope(body, x, y), membrane_slope(regions, x, y), style.outline_share);
            const glm::vec2 relief = emboss * gradient_at(detail, x, y);
            slopes(x, y) = style.roundness * std::pow(glm::length(swell), rim_steepening - 1) * swell +
                           relief / glm::length(glm::vec3(relief / steepest_emboss, 1));
        }
    }
    return slopes;
}

// For each piece, the first that has the same pixels. A map repeats a few tiles many times.
std::vector<std::size_t> first_twins(const Image& art, std::span<const Rect> pieces, ArtKind kind) {
    std::vector<std::size_t> twins;
    std::unordered_map<std::string, std::size_t> first_with;
    for (const Rect& piece : pieces) {
        std::string pixels = std::to_string(kind == ArtKind::tile ? piece.size.x : twins.size()) + ' ';
        for (int y = 0; kind == ArtKind::tile && y < piece.size.y; ++y) {
            for (int x = 0; x < piece.size.x; ++x) {
                const glm::u8vec4 pixel = art.srgb(piece.corner.x + x, piece.corner.y + y);
                pixels.append(reinterpret_cast<const char*>(&pixel), sizeof pixel);
            }
        }
        twins.push_back(first_with.try_emplace(std::move(pixels), twins.size()).first->second);
    }
    return twins;
}

glm::u8vec4 stored_normal(glm::vec2 slope) { return {127.5F * glm::normalize(glm::vec3(-slope, 1)) + 128.F, 255}; }

Grid<glm::u8vec4> normals_of_piece(const Image& art, const Rect& piece, ArtKind kind, float strength) {
    if (piece.size.x == 0 || piece.size.y == 0) return {};
    const int reduction = 1 + (std::max(piece.size.x, piece.size.y) - 1) / largest_worked_side;
    const Grid<float> lightness = lightness_of(art, piece, reduction);
    const bool is_body = stands_free(lightness, kind);
    const int margin = is_body && kind == ArtKind::frame ? 1 : 0;
    const Grid<glm::vec2> slopes = slopes_of(margin ? with_bare_margin(lightness) : lightness, kind, is_body);
    Grid<glm::u8vec4> normals(piece.size.x, piece.size.y);
    for (int y = 0; y < normals.height; ++y) {
        for (int x = 0; x < normals.width; ++x) {
            const glm::ivec2 at = glm::ivec2(x, y) + margin * reduction;
            normals(x, y) = stored_normal(
                strength * (reduction == 1 ? slopes(at.x, at.y) : interpolated_cell(slopes, at.x, at.y, reduction)));
            normals(x, y).a = art.srgb(piece.corner.x + x, piece.corner.y + y).a;
        }
    }
    return normals;
}

}  // namespace

Image make_normals(const Image& art, std::span<const Rect> pieces, ArtKind kind, float strength) {
    const std::vector<std::size_t> twins = first_twins(art, pieces, kind);
    std::vector<Grid<glm::u8vec4>> made(pieces.size());
    tbb::parallel_for(std::size_t{0}, pieces.size(), [&](std::size_t index) {
        if (twins[index] == index) made[index] = normals_of_piece(art, pieces[index], kind, strength);
    });
    Grid<glm::u8vec4> normals(art.width, art.height, stored_normal({0, 0}));
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        const auto& [corner, size] = pieces[index];
        for (int y = 0; y < made[twins[index]].height; ++y)
            std::copy_n(&made[twins[index]](0, y), size.x, &normals(corner.x, corner.y + y));
    }
    return {art.width, art.height, std::move(normals.cells)};
}

std::vector<Rect> grid_pieces(glm::ivec2 whole, glm::ivec2 size) {
    std::vector<Rect> pieces;
    for (int y = 0; y < whole.y; y += size.y) {
        for (int x = 0; x < whole.x; x += size.x) pieces.push_back({{x, y}, glm::min(size, whole - glm::ivec2(x, y))});
    }
    return pieces;
}

}  // namespace lambent
