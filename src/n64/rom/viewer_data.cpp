#include "n64/rom/viewer_data.h"

#include <fmt/core.h>

#include <utility>

#include "base/error.h"
#include "n64/batches.h"
#include "n64/palette.h"
#include "viewer/order.h"

namespace lambent::n64 {
namespace {

console::Run run_for(const Finish& finish, const Lighting& lighting, std::uint32_t first_block) {
    if (finish.unlit) return {.first_block = first_block, .ambient = {1, 1, 1}};
    return {.first_block = first_block,
            .ambient = to_console(lighting.ambient + finish.glow),
            .light = to_console(lighting.lights[0].color),
            .highlight = finish.highlight,
            .tightness = finish.tightness,
            .takes_lamps = 1};
}

}  // namespace

ViewerData finish_viewer_data(MemoryImage& image, console::Header header, const std::vector<console::Batch>& batches,
                              const Presentation& presentation, std::uint32_t most_jobs) {
    header.pose = presentation.pose;
    header.focal_length = presentation.focal_length;
    header.batches = image.add(batches);
    header.batch_count = batches.size();
    header.lamps = image.add(presentation.lamps);
    header.lamp_count = presentation.lamps.size();

    // Every triangle may be visible at once. Clipping adds some, as do the sky and the palette display.
    constexpr std::uint32_t batch_orders = 2, spare_triangles = 500;
    std::uint32_t triangles = 0;
    for (const console::Batch& batch : batches) triangles += batch.triangle_count;
    header.order_capacity = triangles + spare_triangles + batch_orders * header.batch_count;
    std::uint32_t end = image.end();
    const auto take = [&](std::size_t size) { return std::exchange(end, end + (size + 15) / 16 * 16); };
    header.commands = take(8 * (header.scenery ? console::colored_triangle_words : console::plain_triangle_words) *
                           header.order_capacity);
    for (console::Workspace& workspace : header.workspaces) {
        workspace.orders = take(sizeof(console::Order) * header.order_capacity);
        workspace.jobs = take((most_jobs + 1) * sizeof(lambent_job));
        workspace.palettes = take(32 * (header.palette_blocks + 8));
    }

    constexpr std::uint32_t ram = 4 << 20;
    const std::uint32_t needed = ram + end - console::data_limit;
    if (needed > ram) {
        throw Error(fmt::format("{} triangles and their textures need {} KiB of RAM, and the console has {} KiB",
                                triangles, needed / 1024 + 1, ram / 1024),
                    "lower --triangles or --texture-bytes");
    }
    image.put(console::data_address, &header, sizeof(header));
    return {image.bytes(), needed, image.pieces()};
}

ViewerData lay_out_viewer_data(const Object& asset, const Presentation& presentation) {
    MemoryImage image;
    image.reserve(sizeof(console::Header));
    std::vector<lambent_block> blocks;
    std::vector<console::Run> runs;
    std::vector<console::Batch> batches;
    int finish = -1;
    for (const Page& page : asset.pages) {
        const auto first_block = static_cast<std::uint32_t>(blocks.size());
        if (std::exchange(finish, page.finish) != page.finish) {
            runs.push_back(run_for(asset.finishes[finish], presentation.lighting, first_block));
        }
        const std::vector<lambent_block> own = to_blocks(page.texture.entries, asset.page_entries / 16);
        blocks.insert(blocks.end(), own.begin(), own.end());
        runs.back().block_count += own.size();
        const console::Batch pattern{.texture = store_indices(page.texture.indices, asset.index_bits(), image),
                                     .palette = first_block};
        for (const StoredBatch& stored : store_batches(page.triangles, {}, pattern, image))
            batches.push_back(stored.batch);
    }

    const Rgb8 back = presentation.background;
    console::Header header{};
    header.background = back.r / 8 << 11 | back.g / 8 << 6 | back.b / 8 << 1 | 1;
    header.page_entries = asset.page_entries;
    header.blocks = image.add(blocks);
    header.palette_blocks = blocks.size();
    header.runs = image.add(runs);
    header.run_count = runs.size();
    return finish_viewer_data(image, header, batches, presentation, header.run_count);
}

}  // namespace lambent::n64
