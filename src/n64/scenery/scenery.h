// Compiles a model as a scene: tiles and pages, groups, and light baked into vertices.
#pragma once

#include "n64/presentation.h"
#include "n64/scenery/groups.h"
#include "n64/scenery/vertex_fit.h"

namespace lambent::n64 {

// A material, as the console draws it.
struct BakedMaterial {
    Finish finish;
    std::optional<IndexedTexture> tile;  // none for a material of pages
    std::array<bool, 2> mirrored{};
};

struct Scenery {
    Sky sky;
    std::vector<BakedMaterial> materials;
    std::vector<IndexedTexture> pages;
    std::vector<Group> groups;  // the pages' come first
    std::vector<Polygon> polygons;
    std::vector<BakedLight> lights;
    bool is_classic = false;
    int leaks = 0;  // polygons that the budget left running from the open into a room
};

// Whether a model is better taken for a scene than for an object: whether textures repeat on a good part of it.
bool is_mostly_tiled(const Model& model);

// Throws an Error that names the budget and its flag if the model cannot fit.
Scenery compile_scenery(const Model& model, Sky sky, const Presentation& presentation, const Project& project,
                        const Progress& progress);

}  // namespace lambent::n64
