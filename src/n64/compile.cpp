#include "n64/compile.h"

#include <fmt/core.h>

#include "n64/object/pages.h"
#include "n64/palette.h"
#include "n64/rom.h"
#include "n64/viewer_data.h"

namespace lambent::n64 {
namespace {

// The viewer's time goes on the triangles that face the camera. `make bench-n64` models this many at under 33 ms.
constexpr TriangleBudget default_object_triangles{3000, 1450};
// About a texel and a half to a pixel, for a model that fills the screen.
constexpr int default_pages = 128;

PageBudget page_budget(const N64Options& options) {
    constexpr int small_page = console::page_width * console::page_height / 2;
    // When bytes are short, twice the texels do more good than larger palettes.
    const bool is_short = options.texture_bytes && *options.texture_bytes < default_pages * small_page;
    const int index_bits = options.index_bits.value_or(is_short ? 4 : 8);
    return {options.triangles ? TriangleBudget{*options.triangles} : default_object_triangles,
            options.texture_bytes.value_or(default_pages * small_page * index_bits / 4), index_bits};
}

// The largest CI8 palettes that the RSP can shade in half of a frame at 30 Hz.
int affordable_entries(std::span<const BakedPage> pages, const Finishes& finishes, const Staging& staging) {
    constexpr double half_a_frame = 62.5e6 / 60;
    double cycles = 0;
    for (const BakedPage& page : pages) {
        cycles += rsp_cycles_a_block(finishes.list[page.finish].highlight > 0, static_cast<int>(staging.lamps.size()));
    }
    return 16 * std::clamp(static_cast<int>(half_a_frame / cycles), 2, 16);
}

// The original demo took every object for a sphere.
void place_entries_on_sphere(Asset& asset) {
    float sum = 0, count = 0;
    for (const Page& page : asset.pages) {
        for (const Entry& entry : page.texture.entries) {
            sum += glm::length(entry.position);
            ++count;
        }
    }
    for (Page& page : asset.pages) {
        for (Entry& entry : page.texture.entries) entry.position = sum / count * entry.normal;
    }
}

}  // namespace

Compiled compile(const Scene& scene, const Project& project, const Progress& progress) {
    const N64Options& options = project.n64;
    Compiled compiled{make_model(scene)};
    const Model& model = compiled.model;
    compiled.staging = stage_object(model, project);

    const PageBudget budget = page_budget(options);
    const int most_finishes = std::clamp(budget.texture_bytes / budget.page_bytes() / 4, 1, 8);
    const Finishes finishes = share_finishes(model, compiled.staging.lighting, most_finishes);
    const RayScene occluders(model.materials, model.meshes);
    const std::vector<BakedPage> baked = bake_pages(model, model.meshes, finishes, budget, &occluders, progress);
    progress("choosing palettes", 0);
    const int entries = budget.index_bits == 4 ? 16 : affordable_entries(baked, finishes, compiled.staging);
    compiled.asset = {entries, finishes.list, index_pages(baked, entries)};
    if (project.light.look == Look::classic) place_entries_on_sphere(compiled.asset);
    return compiled;
}

Bytes viewer_program(const Compiled& compiled, Report& report) {
    const Asset& asset = compiled.asset;
    const ViewerData data = lay_out_viewer_data(asset, compiled.staging);
    std::int64_t entries = 0, texture_bytes = 0;
    for (const Page& page : asset.pages) {
        entries += std::ssize(page.texture.entries);
        texture_bytes += std::ssize(page.texture.indices.cells) * asset.index_bits() / 8;
    }
    report.say("triangles", fmt::format("{}, from {}", asset.triangle_count(), compiled.model.triangle_count()));
    report.say("texture",
               fmt::format("{} CI{} pages of {}x{}: {} bytes, {} palette entries", asset.pages.size(),
                           asset.index_bits(), console::page_width, console::page_height, texture_bytes, entries));
    report.say("RAM", fmt::format("{} of 4096 KiB", (data.ram_bytes + 1023) / 1024));
    report.record("triangles", static_cast<std::int64_t>(asset.triangle_count()));
    report.record("pages", std::ssize(asset.pages));
    report.record("palette_entries", entries);
    report.record("texture_bytes", texture_bytes);
    report.record("ram_bytes", std::int64_t{data.ram_bytes});
    return link_viewer(data.bytes);
}

}  // namespace lambent::n64
