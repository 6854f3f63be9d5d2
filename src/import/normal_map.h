#pragma once

#include "base/grid.h"
#include "import/normal_encoding.h"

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

}  // namespace lambent
