#pragma once

#include "base/grid.h"
#include "base/pose.h"
#include "import/image/normal_encoding.h"

namespace lambent {

struct NormalSample {
    glm::vec3 normal{0, 0, 1};  // unit, in the file's axes
    float coverage = 0;
    bool unlit = false;
};

// An image read as normals: with its background taken out, from blended edges too, and its invalid pixels filled in.
class NormalMap {
public:
    // The image must outlive the map.
    NormalMap(const Image& image, const NormalEncoding& encoding);

    NormalSample operator()(int x, int y) const;

private:
    enum class Pixel : std::uint8_t { transparent, background, normal, invalid, white, blend };

    glm::vec3 vector_at(int x, int y) const { return encoding_.decode(straight_pixel(image_, x, y)); }
    Pixel classify(int x, int y, const std::optional<glm::vec3>& background) const;
    void mark_blended_edges();
    // The sum of the sound normals nearby; zero if there is none.
    glm::vec3 neighbourhood(int x, int y) const;
    NormalSample unblend(int x, int y) const;

    const Image& image_;
    NormalEncoding encoding_;
    Grid<Pixel> pixels_;
};

inline NormalSample NormalMap::operator()(int x, int y) const {
    const Pixel pixel = pixels_(x, y);
    if (pixel == Pixel::transparent || pixel == Pixel::background) return {};
    if (pixel == Pixel::blend) return unblend(x, y);
    const float alpha = std::min(image_(x, y).a, 1.F);
    if (pixel == Pixel::white) return {.coverage = alpha, .unlit = true};
    return {unit_or(pixel == Pixel::normal ? vector_at(x, y) : neighbourhood(x, y), {0, 0, 1}), alpha};
}

}  // namespace lambent
