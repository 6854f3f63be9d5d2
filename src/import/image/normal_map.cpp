#include "import/image/normal_map.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <vector>

#include "base/pose.h"

namespace lambent {
namespace {

constexpr int blend_reach = 2;  // a renderer's filter is up to two pixels wide

// Squared lengths of decoded vectors.
constexpr float background_noise = 0.005F;  // more survives a worse JPEG, and eats into the outline
constexpr float no_direction = 0.02F;
constexpr float mostly_grey = 0.5F;  // a shorter vector is more hole than surface, in an image that has holes
// Of a stored channel from 0 or 1, or of a vector's length from 1: what painting and compression can explain.
constexpr float slack = 0.1F;

template <class Cell, class Visit>
void for_each_nearby(const Grid<Cell>& grid, int x, int y, int reach, const Visit& visit) {
    for (int row = std::max(y - reach, 0); row <= std::min(y + reach, grid.height - 1); ++row) {
        for (int column = std::max(x - reach, 0); column <= std::min(x + reach, grid.width - 1); ++column) {
            visit(column, row);
        }
    }
}

}  // namespace

NormalMap::NormalMap(const Image& image, const NormalEncoding& encoding)
    : image_(image), encoding_(encoding), pixels_(image.width, image.height) {
    if (image.has_transparency()) encoding_.background.reset();
    tbb::parallel_for(0, image.height, [&](int y) {
        for (int x = 0; x < image.width; ++x) pixels_(x, y) = classify(x, y, encoding_.background);
    });
    if (encoding_.background) mark_blended_edges();
}

[[gnu::flatten]] NormalMap::Pixel NormalMap::classify(int x, int y, const std::optional<glm::vec3>& background) const {
    const glm::vec4 stored = straight_pixel(image_, x, y);
    if (stored.a <= 0) return Pixel::transparent;
    const glm::vec3 vector = encoding_.decode(stored);
    if (background && glm::dot(vector - *background, vector - *background) < background_noise) return Pixel::background;
    const float squared = glm::dot(vector, vector);
    // A render's normals are shortened by anti-aliasing alone, and only its background is empty.
    const float shortest = encoding_.kind == NormalEncoding::Kind::as_is ? no_direction : mostly_grey;
    if (squared < shortest && encoding_.has_grey_areas) return Pixel::transparent;
    if (std::min({stored.r, stored.g, stored.b}) > 1 - slack) return Pixel::white;
    const bool is_black = std::max({std::abs(stored.r), std::abs(stored.g), std::abs(stored.b)}) < slack;
    return is_black || squared < no_direction ? Pixel::invalid : Pixel::normal;
}

void NormalMap::mark_blended_edges() {
    std::vector<glm::ivec2> edge;
    std::size_t off_unit = 0;
    for (int y = 0; y < pixels_.height; ++y) {
        for (int x = 0; x < pixels_.width; ++x) {
            if (pixels_(x, y) == Pixel::background || pixels_(x, y) == Pixel::white) continue;
            bool is_edge = false;
            for_each_nearby(pixels_, x, y, blend_reach,
                            [&](int column, int row) { is_edge |= pixels_(column, row) == Pixel::background; });
            if (!is_edge) continue;
            edge.emplace_back(x, y);
            off_unit += std::abs(glm::length(vector_at(x, y)) - 1) > slack;
        }
    }
    if (off_unit <= edge.size() / 10) return;
    for (const glm::ivec2 at : edge) pixels_(at.x, at.y) = Pixel::blend;
}

[[gnu::noinline]] glm::vec3 NormalMap::neighbourhood(int x, int y) const {
    glm::vec3 sum(0);
    for (int reach = 1; reach <= blend_reach + 1 && sum == glm::vec3(0); ++reach) {
        for_each_nearby(pixels_, x, y, reach, [&](int column, int row) {
            if (pixels_(column, row) == Pixel::normal) sum += unit_or(vector_at(column, row), glm::vec3(0));
        });
    }
    return sum;
}

// The pixel is background + coverage * (normal - background), and the normal has unit length: a line meets a sphere.
[[gnu::noinline]] NormalSample NormalMap::unblend(int x, int y) const {
    const glm::vec3 background = *encoding_.background;
    const glm::vec3 offset = vector_at(x, y) - background;
    const float reached = glm::length(offset);
    const glm::vec3 along = offset / reached;
    const float middle = -glm::dot(background, along);
    const float crossing = middle * middle + 1 - glm::dot(background, background);
    const float half_chord = std::sqrt(std::max(crossing, 0.F));
    const glm::vec3 near = background + (middle - half_chord) * along, far = background + (middle + half_chord) * along;
    // A dark background lies outside the sphere, so there may be two answers. The likelier is nearer its neighbours.
    bool is_near = false;
    if (middle - half_chord > 0.9F * reached) {
        const glm::vec3 inside = unit_or(neighbourhood(x, y), {0, 0, 1});
        is_near = glm::dot(near, inside) > glm::dot(far, inside);
    }
    float whole = is_near ? middle - half_chord : middle + half_chord;
    // Noise can lead off in a direction that misses the sphere.
    if (crossing < 0 || whole <= 0) whole = glm::length(background);
    return {unit_or(is_near ? near : far, {0, 0, 1}), std::min(reached / whole, 1.F)};
}

}  // namespace lambent
