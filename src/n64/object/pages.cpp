#include "n64/object/pages.h"

#include <fmt/format.h>

#include <atomic>

#include "base/error.h"
#include "base/parallel.h"
#include "n64/animation/skin_transfer.h"
#include "n64/object/tighten.h"
#include "n64/palette.h"

namespace lambent::n64 {
namespace {

std::vector<LitSpace::Feature> appearances_of(const LowPoly& low_poly, const Projector& projector) {
    const LitSpace space(LightRange::sphere);
    std::vector<LitSpace::Feature> appearances(low_poly.faces.size());
    for_each_index(appearances.size(), [&](std::size_t face) {
        const float size = std::sqrt(0.5F * glm::length(low_poly.area_vector(low_poly.faces[face])));
        if (const auto point = projector.project(face, glm::vec3(1.F / 3), size)) {
            appearances[face] = space.feature(point->albedo, point->normal);
        }
    });
    return appearances;
}

std::vector<Triangle> triangles_of(const PageLayout& layout, const LowPoly& low_poly) {
    std::vector<Triangle> triangles;
    for (const Chart& chart : layout.charts) {
        for (std::size_t i = 0; i < chart.faces.size(); ++i) {
            Triangle& triangle = triangles.emplace_back();
            for (int k = 0; k < 3; ++k)
                triangle[k] = {low_poly.corner(low_poly.faces[chart.faces[i]], k), chart.flat[i][k]};
        }
    }
    return triangles;
}

}  // namespace

std::vector<BakedPage> bake_pages(const Model& model, std::span<const Mesh> meshes, const Finishes& finishes,
                                  const PageBudget& budget, const Occluders& occluders, const Progress& progress) {
    const int page_count = budget.texture_bytes / budget.page_bytes();
    if (page_count == 0) {
        throw Error(
            fmt::format("a page takes {} bytes, more than the budget of {}", budget.page_bytes(), budget.texture_bytes),
            "raise --texture-bytes");
    }
    progress("simplifying", 0);
    // Some triangles are kept back, to split those that turn out too long for a page.
    const TriangleBudget most = budget.triangles;
    LowPoly low_poly =
        make_low_poly(model, meshes, finishes, {most.all - most.all / 25, most.facing - most.facing / 25});
    Projector projector(model, meshes, low_poly);
    tighten(low_poly, projector);
    split_long_edges(low_poly, 0.75F * console::page_width / likely_density(low_poly, page_count),
                     room_for(low_poly, most));

    progress("laying out pages", 0);
    projector.follow_low_poly();
    if (model.motion) low_poly.influences = transfer_influences(low_poly, meshes, projector);
    const std::vector<PageLayout> layouts = lay_out(low_poly, appearances_of(low_poly, projector), page_count);
    if (layouts.empty()) {
        throw Error(fmt::format("the model's {} triangles do not fit its budget of {} bytes of texture",
                                low_poly.faces.size(), budget.texture_bytes),
                    "raise --texture-bytes, or lower --triangles");
    }

    std::vector<BakedPage> pages(layouts.size());
    std::atomic<int> done = 0;
    for_each_index(pages.size(), [&](std::size_t i) {
        pages[i] = {bake_page(layouts[i], low_poly, projector, occluders), layouts[i].finish,
                    triangles_of(layouts[i], low_poly)};
        for (const Chart& chart : layouts[i].charts) {
            for (std::size_t k = 0; model.motion && k < 3 * chart.faces.size(); ++k)
                pages[i].influences.push_back(low_poly.influences[chart.faces[k / 3]][k % 3]);
        }
        progress("baking pages", ++done / static_cast<double>(pages.size()));
    });
    return pages;
}

std::vector<Page> index_pages(const std::vector<BakedPage>& baked, int entries, bool with_shadows,
                              const Motion& motion) {
    const LitSpace space(LightRange::sphere);
    std::vector<Page> pages(baked.size());
    for_each_index(pages.size(), [&](std::size_t i) {
        const PageTexels& page = baked[i].texels;
        std::vector<float> extra;
        for (std::size_t k = 0; k < page.texels.size(); ++k) {
            if (with_shadows)
                std::ranges::copy(shadow_feature(page.texels[k], page.views[k]), std::back_inserter(extra));
            if (motion)
                std::ranges::copy(motion_feature(page.texels[k], page.influences[k], motion),
                                  std::back_inserter(extra));
        }
        const Points points{extra, motion ? motion_dimensions : shadow_dimensions};
        pages[i] = {
            index_texels(page.texels, console::page_width, page.weights, page.positions, entries, space, points),
            baked[i].finish, baked[i].triangles, baked[i].influences};
        if (with_shadows) fit_horizons(pages[i].texture, page.views, page.weights);
        if (motion) fit_influences(pages[i].texture, page.influences, page.weights);
    });
    return pages;
}

}  // namespace lambent::n64
