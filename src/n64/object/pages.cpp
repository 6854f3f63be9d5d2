#include "n64/object/pages.h"

#include <fmt/core.h>

#include <atomic>

#include "base/error.h"
#include "base/parallel.h"
#include "n64/object/tighten.h"
#include "n64/palette.h"

namespace lambent::n64 {
namespace {

std::vector<LitSpace::Feature> looks_of(const Shell& shell, const Projector& projector) {
    const LitSpace space(LightRange::sphere);
    std::vector<LitSpace::Feature> looks(shell.faces.size());
    for_each_index(looks.size(), [&](std::size_t face) {
        const float size = std::sqrt(0.5F * glm::length(shell.area_vector(shell.faces[face])));
        if (const auto point = projector.project(face, glm::vec3(1.F / 3), size)) {
            looks[face] = space.feature(point->albedo, point->normal);
        }
    });
    return looks;
}

std::vector<Triangle> triangles_of(const PageLayout& layout, const Shell& shell) {
    std::vector<Triangle> triangles;
    for (const Chart& chart : layout.charts) {
        for (std::size_t i = 0; i < chart.faces.size(); ++i) {
            Triangle& triangle = triangles.emplace_back();
            for (int k = 0; k < 3; ++k) triangle[k] = {shell.corner(shell.faces[chart.faces[i]], k), chart.flat[i][k]};
        }
    }
    return triangles;
}

}  // namespace

std::vector<BakedPage> bake_pages(const Model& model, std::span<const Mesh> meshes, const Finishes& finishes,
                                  const PageBudget& budget, const RayScene* occluders, const Progress& progress) {
    const int page_count = budget.texture_bytes / budget.page_bytes();
    if (page_count == 0) {
        throw Error(
            fmt::format("a page takes {} bytes, more than the budget of {}", budget.page_bytes(), budget.texture_bytes),
            "raise --texture-bytes");
    }
    progress("simplifying", 0);
    // Some triangles are kept back, to split those that turn out too long for a page.
    const TriangleBudget most = budget.triangles;
    Shell shell = make_shell(model, meshes, finishes, {most.all - most.all / 25, most.facing - most.facing / 25});
    tighten(shell, model, meshes);
    split_long_edges(shell, 0.75F * console::page_width / likely_density(shell, page_count), room_for(shell, most));

    progress("laying out pages", 0);
    const Projector projector(model, meshes, shell);
    const std::vector<PageLayout> layouts = lay_out(shell, looks_of(shell, projector), page_count);
    if (layouts.empty()) {
        throw Error(fmt::format("the model's {} triangles do not fit its budget of {} bytes of texture",
                                shell.faces.size(), budget.texture_bytes),
                    "raise --texture-bytes, or lower --triangles");
    }

    std::vector<BakedPage> pages(layouts.size());
    std::atomic<int> done = 0;
    for_each_index(pages.size(), [&](std::size_t i) {
        pages[i] = {bake_page(layouts[i], shell, projector, occluders), layouts[i].finish,
                    triangles_of(layouts[i], shell)};
        progress("baking pages", ++done / static_cast<double>(pages.size()));
    });
    return pages;
}

std::vector<Page> index_pages(const std::vector<BakedPage>& baked, int entries) {
    const LitSpace space(LightRange::sphere);
    std::vector<Page> pages(baked.size());
    for_each_index(pages.size(), [&](std::size_t i) {
        const PageTexels& page = baked[i].texels;
        pages[i] = {index_texels(page.texels, console::page_width, page.weights, page.positions, entries, space),
                    baked[i].finish, baked[i].triangles};
    });
    return pages;
}

}  // namespace lambent::n64
