// Compiles meshes into pages: simplify, chart, pack, bake and cluster.
#pragma once

#include "base/progress.h"
#include "n64/object/page_texels.h"
#include "n64/page.h"

namespace lambent::n64 {

struct PageBudget {
    TriangleBudget triangles;
    int texture_bytes = 0;
    int index_bits = 4;

    int page_bytes() const { return console::page_width * console::page_height * index_bits / 8; }
};

struct BakedPage {
    PageTexels texels;
    int finish = 0;
    std::vector<Triangle> triangles;
    std::vector<Influence> influences;  // as in Page
};

// Throws an Error that names the budget and its flag if the meshes cannot fit.
std::vector<BakedPage> bake_pages(const Model& model, std::span<const Mesh> meshes, const Finishes& finishes,
                                  const PageBudget& budget, const Occluders& occluders, const Progress& progress);

// Gives each page its palette. Entries follow either shadows or motion, not both.
std::vector<Page> index_pages(const std::vector<BakedPage>& baked, int entries, bool with_shadows = false,
                              const Motion& motion = {});

}  // namespace lambent::n64
