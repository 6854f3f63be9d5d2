#pragma once

#include <array>
#include <glm/glm.hpp>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/tile_map.h"
#include "import/map/artwork.h"

namespace lambent {

// Something that can be drawn on a map: a tile of any size, or a whole image.
struct Graphic {
    struct Frame {
        const Artwork* artwork = nullptr;
        Rect area;
        int milliseconds = 0;
    };
    glm::ivec2 size{0};
    std::vector<Frame> frames;  // one, unless it is animated

    // Transparent outside it. Frames of another size stand on its bottom left corner.
    ArtPixel pixel(std::size_t frame, glm::vec2 place) const;
};

// From a graphic's or an object's own pixels to a room's. In both, y points down.
struct Placement {
    glm::vec2 origin{0};
    glm::mat2 axes{1};

    glm::vec2 operator()(glm::vec2 place) const { return origin + axes * place; }
    // `inner`, and then this.
    Placement operator*(const Placement& inner) const { return {(*this)(inner.origin), axes * inner.axes}; }
    Placement inverse() const;
    // The cells, in a room of so many, that the box from `low` to `high` touches. None if it is squashed flat.
    Rect cells_under(glm::vec2 low, glm::vec2 high, glm::ivec2 cells) const;
};

// Numbers a map's 8x8 tiles and animations, so that equal ones are held once.
class TileStore {
public:
    using Pixels = std::array<ArtPixel, std::size_t{TileMap::tile_side} * TileMap::tile_side>;

    explicit TileStore(TileMap& map) : map_(map) {}

    int still(const Pixels& pixels);
    int animated(const std::vector<TileMap::Animation::Frame>& frames);

private:
    TileMap& map_;
    std::unordered_map<std::string, int> stills_;
    std::map<std::vector<int>, int> animations_;
};

// A room being drawn. It holds no pixels: each cell has the number of a stack of things drawn there, and cells that
// were drawn alike share one. So time and memory go with the cells, and each different stack is composited once.
class Canvas {
public:
    explicit Canvas(glm::ivec2 cells) : tops_(cells.x, cells.y), stacks_(1) {}

    // The graphic must outlive the canvas. `tint` multiplies its colour and alpha.
    void draw(const Graphic& graphic, const Placement& placement, glm::vec4 tint = glm::vec4(1));
    // For each cell, its tile in the store.
    Grid<int> composite(glm::u8vec4 background, TileStore& store) const;

private:
    struct Stack {
        const Graphic* graphic = nullptr;
        Placement from_cell;
        glm::u8vec4 tint{0};
        int below = 0;  // the first stack is the empty one
    };
    using Layers = std::vector<const Stack*>;

    static TileStore::Pixels blend(const Layers& layers, int milliseconds, glm::u8vec4 background);
    int tile_of(int stack, glm::u8vec4 background, TileStore& store) const;

    Grid<int> tops_;
    std::vector<Stack> stacks_;
    std::unordered_map<std::string, int> stack_numbers_;
};

// Throws an Error, starting with `name`, if a room of this many pixels is past the limit. Gives its cells.
glm::ivec2 cells_of_room(glm::dvec2 pixels, const std::string& name);

}  // namespace lambent
