#include "n64/rom/viewer_data.h"

#include <fmt/format.h>

#include <utility>

#include "base/error.h"
#include "n64/asset_layout.h"
#include "n64/rom/rom.h"
#include "viewer/order.h"

namespace lambent::n64 {

Bytes viewer_program(const Asset& asset, Report& report) {
    MemoryImage image;
    image.reserve(sizeof(console::Header));
    console::Header header = store_asset(asset, Texels::stored, image);
    const Presentation& presentation = asset.presentation;
    if (const auto back = presentation.background)
        header.background = back->r / 8 << 11 | back->g / 8 << 6 | back->b / 8 << 1 | 1;
    if (!asset.scenery) {
        header.sun_color = to_console(presentation.lighting.lights[0].color);
        header.ambient = to_console(presentation.lighting.ambient);
    }
    header.lamps = image.add(presentation.lamps);
    header.lamp_count = presentation.lamps.size();
    const std::uint32_t most_jobs = asset.scenery ? header.palette_blocks : header.run_count;

    // Every triangle may be visible at once. Clipping adds some, as do the sky and the palette display.
    constexpr std::uint32_t batch_orders = 2, spare_triangles = 500;
    std::uint32_t triangles = 0;
    for (const BatchTables& batch : asset.batches) triangles += batch.triangles.size();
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
    report.say("RAM", fmt::format("{} of 4096 KiB", (needed + 1023) / 1024));
    report.record("ram_bytes", std::int64_t{needed});
    return link_viewer(image.bytes());
}

}  // namespace lambent::n64
