#pragma once

#include <cstdint>
#include <vector>

#include "import/map/canvas.h"
#include "import/map/tiled_file.h"

namespace lambent {

using WallCells = Grid<std::uint8_t>;

// Makes a wall of each cell of which a quarter or more is `inside`, within the box from `low` to `high`. Those are in
// the pixels that `placement` starts from. A thin fence then still casts a shadow, and a sliver does not.
template <class Inside>
void mark_walls(WallCells& walls, const Placement& placement, glm::vec2 low, glm::vec2 high, const Inside& inside) {
    constexpr int samples_across = 4, samples = samples_across * samples_across;
    constexpr float pitch = float{TileMap::tile_side} / samples_across;
    const auto [first, count] = placement.cells_under(low, high, {walls.width, walls.height});
    const Placement back = placement.inverse();
    for (int y = first.y; y < first.y + count.y; ++y) {
        for (int x = first.x; x < first.x + count.x; ++x) {
            int hits = 0;
            for (int sample = 0; sample < samples && !walls(x, y); ++sample) {
                const glm::ivec2 step =
                    samples_across * glm::ivec2(x, y) + glm::ivec2(sample % samples_across, sample / samples_across);
                const glm::vec2 place = back(pitch * (glm::vec2(step) + 0.5F));
                hits += place.x >= low.x && place.y >= low.y && place.x < high.x && place.y < high.y && inside(place);
                walls(x, y) = 4 * hits >= samples;
            }
        }
    }
}

namespace tiled {

// From an object's own pixels to its layer's.
Placement placement_of(const Node& object);

// A rectangle, ellipse, polygon or line that was drawn in Tiled.
class WallShape {
public:
    explicit WallShape(const Node& object);

    // `placement` is that of the layer or the tile that holds it.
    void mark(WallCells& walls, const Placement& placement) const;

private:
    bool contains(glm::vec2 place) const;

    enum class Form { rectangle, ellipse, polygon, line };
    Form form_ = Form::rectangle;
    Placement placement_;
    glm::vec2 low_{0}, high_{0};
    std::vector<glm::vec2> points_;
};

}  // namespace tiled
}  // namespace lambent
