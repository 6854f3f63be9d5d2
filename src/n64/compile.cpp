#include "n64/compile.h"

#include <algorithm>

#include "base/error.h"
#include "n64/object/pages.h"
#include "n64/rsp_time.h"

namespace lambent::n64 {
namespace {

// The RSP's time goes on the triangles that face the camera, and what they take is lost to the palettes.
constexpr TriangleBudget default_object_triangles{4800, 2300}, fast_object_triangles{4400, 2300};
// About a texel and a half to a pixel, for a model that fills the screen. At 60 Hz, fewer leave each page more entries.
constexpr int default_pages = 128, fast_pages = 64;
// Of a frame. The rest is a margin for the RAM, which a console's processors share and ares's do not.
constexpr double rsp_share = 0.88;
// More gain little, and cost a game RAM and the build time.
constexpr int most_default_entries = 16384;

// The CPU moves an animated object's every vertex and entry, so more triangles leave time for fewer entries. These are
// for 30 Hz, and halved for 60.
constexpr int animated_triangles = 2200, animated_pages = 96;

// The most entries that the CPU can move in a frame. The cycles are ares's.
int movable_entries(std::span<const BakedPage> pages, int rate) {
    constexpr double usable_a_second = 0.85 * 93.75e6, a_frame = 200'000, a_triangle = 720, an_entry = 190;
    double cycles = usable_a_second / rate - a_frame;
    for (const BakedPage& page : pages) cycles -= a_triangle * static_cast<double>(page.triangles.size());
    return static_cast<int>(cycles / an_entry);
}

PageBudget page_budget(const N64Options& options, bool is_animated) {
    constexpr int small_page = console::page_width * console::page_height / 2;
    // When bytes are short, twice the texels do more good than larger palettes.
    const bool is_short = options.texture_bytes && *options.texture_bytes < default_pages * small_page;
    const int index_bits = options.index_bits.value_or(is_short ? 4 : 8);
    const bool is_fast = options.rate == 60;
    TriangleBudget triangles = is_fast ? fast_object_triangles : default_object_triangles;
    int pages = is_fast ? fast_pages : default_pages;
    if (is_animated) {
        triangles = {animated_triangles * 30 / options.rate};
        pages = animated_pages * 30 / options.rate;
    }
    return {options.triangles ? TriangleBudget{*options.triangles} : triangles,
            options.texture_bytes.value_or(pages * small_page * index_bits / 4), index_bits};
}

// The largest CI8 palettes that the RSP can shade in the time that the triangles leave.
int affordable_entries(std::span<const BakedPage> pages, const Finishes& finishes, const Presentation& presentation,
                       int rate, int most_entries) {
    double block_cycles = 0;
    std::vector<glm::vec3> normals;
    for (const BakedPage& page : pages) {
        block_cycles += rsp_cycles_a_block(finishes.list[page.finish].highlight > 0, true,
                                           static_cast<int>(presentation.lamps.size()));
        for (const Triangle& t : page.triangles)
            normals.push_back(glm::cross(t[1].position - t[0].position, t[2].position - t[0].position));
    }
    // Charts are small, so a triangle seldom brings more vertices than this.
    constexpr double vertices_a_triangle = 1.6;
    const auto triangles = static_cast<double>(normals.size()),
               batches = static_cast<double>(pages.size()) + triangles / 80;
    const double geometry =
        rsp_geometry_cycles({3 * batches, batches, vertices_a_triangle * triangles, triangles, most_facing(normals)});
    const double blocks = (rsp_share * rsp_cycles_a_second / rate - geometry) / block_cycles;
    return 16 *
           std::clamp(std::min(static_cast<int>(blocks), most_entries / 16 / static_cast<int>(pages.size())), 2, 16);
}

// The original demo took every object for a sphere.
void place_entries_on_sphere(Object& object) {
    float sum = 0, count = 0;
    for (const Page& page : object.pages) {
        for (const Entry& entry : page.texture.entries) {
            sum += glm::length(entry.position);
            ++count;
        }
    }
    for (Page& page : object.pages) {
        for (Entry& entry : page.texture.entries) entry.position = sum / count * entry.normal;
    }
}

Object compile_object(const Model& model, const Presentation& presentation, const Project& project,
                      const Progress& progress) {
    const N64Options& options = project.n64;
    const PageBudget budget = page_budget(options, static_cast<bool>(model.motion));
    const int most_finishes = std::clamp(budget.texture_bytes / budget.page_bytes() / 4, 1, 8);
    const Finishes finishes = share_finishes(model, presentation.lighting, most_finishes);
    const std::vector<BakedPage> baked =
        bake_pages(model, model.meshes, finishes, budget, occluders_of(model), progress);
    progress("choosing palettes", 0);
    const int most_entries = model.motion ? movable_entries(baked, options.rate) : most_default_entries;
    const int entries =
        budget.index_bits == 4 ? 16 : affordable_entries(baked, finishes, presentation, options.rate, most_entries);
    const bool has_shadows = options.has_shadows && project.light.look != Look::classic && !model.motion;
    Object object{entries, finishes.list, index_pages(baked, entries, has_shadows, model.motion), has_shadows};
    if (project.light.look == Look::classic) place_entries_on_sphere(object);
    return object;
}

}  // namespace

Stage choose_stage(const Model& model, const Project& project, bool has_sky) {
    const bool has_daylight = has_sky || project.n64.sun;
    if (project.n64.stage == Stage::object && has_daylight) {
        throw Error("--sky and --sun light a scene, not an object", "leave them out, or leave out --stage object");
    }
    if (model.motion) {
        if (!has_daylight && project.n64.stage != Stage::scene) return Stage::object;
        throw UsageError("--animation is only for an object, since a scene's light is baked",
                         "leave it out, or else --sky, --sun and --stage scene");
    }
    if (project.n64.stage) return *project.n64.stage;
    return has_daylight || is_mostly_tiled(model) ? Stage::scene : Stage::object;
}

Compiled compile(const Scene& scene, const Project& project, const std::optional<Image>& sky,
                 const Progress& progress) {
    return compile(make_model(scene, project.input.animation), project, sky, progress);
}

Compiled compile(Model model_to_keep, const Project& project, const std::optional<Image>& sky,
                 const Progress& progress) {
    Compiled compiled{std::move(model_to_keep)};
    const Model& model = compiled.model;
    if (choose_stage(model, project, sky.has_value()) == Stage::scene) {
        if (project.n64.index_bits == 8) {
            throw Error("a scene shows each texture through two palettes, which only ci4 allows",
                        "leave out --texture-format, or pass --stage object");
        }
        compiled.model.is_seen_from_within = true;
        Sky daylight = make_sky(sky, model.lights, project);
        compiled.presentation = present_scene(model, daylight, is_mostly_tiled(model), project);
        compiled.scenery = compile_scenery(model, std::move(daylight), compiled.presentation, project, progress);
    } else {
        compiled.presentation = present_object(model, project);
        compiled.object = compile_object(model, compiled.presentation, project, progress);
    }
    return compiled;
}

}  // namespace lambent::n64
