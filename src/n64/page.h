// Indexed textures and the triangles that show them, before they are put in the console's formats.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "base/scene.h"

namespace lambent::n64 {

struct Entry {
    glm::vec3 albedo{0};  // linear
    glm::vec3 normal{0, 0, 1};
    glm::vec3 position{0};  // the mean of its texels'
    bool opaque = true;
    glm::vec4 horizon{0};  // a plane, as lambent_block has it
    Influence influence;   // in an animated object
};

struct IndexedTexture {
    Grid<std::uint8_t> indices;
    std::vector<Entry> entries;
};

struct Corner {
    glm::vec3 position{0};
    glm::vec2 texel{0};  // the centre of texel (x, y) is the point (x, y)
};

using Triangle = std::array<Corner, 3>;

// A texture that fits texture memory, with normals in the model's space, and the triangles that show it.
struct Page {
    IndexedTexture texture;
    int finish = 0;
    std::vector<Triangle> triangles;
    std::vector<Influence> influences;  // in an animated object, one for each corner
};

struct Object {
    int page_entries = 16;  // the most in a palette; a multiple of 16
    std::vector<Finish> finishes;
    std::vector<Page> pages;  // in order of finish
    bool has_shadows = false;

    int index_bits() const { return page_entries == 16 ? 4 : 8; }
    std::size_t triangle_count() const {
        std::size_t count = 0;
        for (const Page& page : pages) count += page.triangles.size();
        return count;
    }
};

}  // namespace lambent::n64
