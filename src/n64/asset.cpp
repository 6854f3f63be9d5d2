#include "n64/asset.h"

#include <fmt/format.h>

#include <utility>

#include "n64/animation/skeleton_tables.h"
#include "n64/object/pages.h"
#include "n64/palette.h"
#include "n64/scenery/scenery_asset.h"
#include "n64/scenery/tiles.h"

namespace lambent::n64 {
namespace {

void add_pages(const Object& object, const Motion& motion, Asset& asset) {
    std::optional<SkeletonBuilder> skeleton;
    if (motion) skeleton.emplace(motion, object);
    asset.palette_entries = object.page_entries;
    const std::uint32_t page_blocks = object.page_entries / 16;
    int finish = -1;
    for (const Page& page : object.pages) {
        const auto first_block = static_cast<std::uint32_t>(asset.blocks.size());
        if (std::exchange(finish, page.finish) != page.finish) {
            const Finish& own = object.finishes[finish];
            asset.runs.push_back(
                {first_block, 0, own.glow, own.highlight, own.tightness, own.unlit, object.has_shadows});
        }
        asset.runs.back().block_count += page_blocks;
        std::ranges::copy(to_blocks(page.texture.entries, page_blocks), std::back_inserter(asset.blocks));
        for (BatchTables& batch : skeleton ? skeleton->make_batches_of(page) : make_batches(page.triangles)) {
            batch.texture = asset.textures.size();
            batch.fields.palette = first_block;
            asset.batches.push_back(std::move(batch));
        }
        asset.textures.push_back({page.texture});
    }
    if (skeleton) asset.skeleton = skeleton->finish();
}

struct Totals {
    std::int64_t triangles = 0, pages = 0, texture_bytes = 0, entries = 0;
    std::string textures;
};

Totals totals_of(const Object& object) {
    Totals totals{static_cast<std::int64_t>(object.triangle_count()), std::ssize(object.pages)};
    for (const Page& page : object.pages) {
        totals.entries += std::ssize(page.texture.entries);
        totals.texture_bytes += std::ssize(page.texture.indices.cells) * object.index_bits() / 8;
    }
    totals.textures = fmt::format("{} CI{} pages", totals.pages, object.index_bits());
    return totals;
}

Totals totals_of(const Scenery& scenery) {
    const std::int64_t pages = std::ssize(scenery.pages), groups = std::ssize(scenery.groups);
    const std::int64_t tiles = std::ranges::count_if(
        scenery.materials, [](const BakedMaterial& material) { return material.tile.has_value(); });
    return {std::ssize(scenery.polygons), pages, tiles * tile_bytes + pages * PageBudget{}.page_bytes(), 16 * groups,
            fmt::format("{} tiles in {} groups, and {} pages", tiles, groups - pages, pages)};
}

}  // namespace

Asset make_asset(const Compiled& compiled) {
    Asset asset{compiled.model.centre, compiled.model.radius, compiled.presentation};
    if (compiled.scenery) {
        add_scenery(*compiled.scenery, asset);
    } else {
        add_pages(compiled.object, compiled.model.motion, asset);
    }
    return asset;
}

void describe(const Compiled& compiled, Report& report) {
    const std::optional<Scenery>& scenery = compiled.scenery;
    const Totals totals = scenery ? totals_of(*scenery) : totals_of(compiled.object);
    report.say("stage", scenery ? "scene (--stage object changes that)" : "object (--stage scene changes that)");
    report.say("triangles", fmt::format("{}, from {}", totals.triangles, compiled.model.triangle_count()));
    report.say("texture",
               fmt::format("{}: {} bytes, {} palette entries", totals.textures, totals.texture_bytes, totals.entries));
    if (const Motion& motion = compiled.model.motion) {
        report.say("animation",
                   fmt::format("{}: {:.2f} seconds, {} bones", motion.name, motion.seconds, motion.keys[0].size()));
    }
    if (scenery) {
        report.say("sun", fmt::format("{:.0f},{:.0f}, from {}", glm::degrees(scenery->sky.sun_azimuth),
                                      glm::degrees(scenery->sky.sun_elevation), scenery->sky.sun_source));
        const auto stretched = std::ranges::count_if(
            scenery->polygons, [](const Polygon& f) { return f.texel_span() > largest_texel_span; });
        if (scenery->leaks > 0) {
            report.say("note",
                       fmt::format("{} triangles run under a wall into a room, and may let light in; raise --triangles",
                                   scenery->leaks));
        }
        if (stretched > 0) {
            report.say(
                "note",
                fmt::format("textures repeat too often on {} triangles, and were enlarged there; raise --triangles",
                            stretched));
        }
    }
    report.record("stage", scenery ? "scene" : "object");
    report.record("triangles", totals.triangles);
    report.record("pages", totals.pages);
    report.record("palette_entries", totals.entries);
    report.record("texture_bytes", totals.texture_bytes);
}

}  // namespace lambent::n64
