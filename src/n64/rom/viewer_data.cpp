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
    header.fields_a_frame = presentation.fields_a_frame;
    header.lamps = image.add(presentation.lamps);
    header.lamp_count = presentation.lamps.size();
    const std::uint32_t most_jobs = asset.scenery ? header.palette_blocks : header.run_count;

    // Every triangle may be visible at once. Clipping adds some, as do the sky and the palette display. What does not
    // fit is left out of the picture, so more spare room is safer, and less leaves RAM for larger models.
    constexpr std::uint32_t batch_orders = 5, spare_orders = 200, spare_triangles = 800, clipped_triangle_bytes = 40;
    std::uint32_t triangles = 0;
    header.scratch_bytes = spare_triangles * clipped_triangle_bytes;
    for (const BatchTables& batch : asset.batches) {
        triangles += batch.triangles.size();
        header.scratch_bytes += 32 + sizeof(console::Triangle) * batch.triangles.size() +
                                (asset.skeleton ? sizeof(console::Vertex) : 4) * batch.vertices.size();
    }
    header.order_capacity = spare_orders + batch_orders * header.batch_count;
    header.command_bytes = (asset.scenery ? console::colored_triangle_bytes : console::plain_triangle_bytes) *
                               (triangles + spare_triangles) +
                           sizeof(console::Order) * header.order_capacity;
    std::uint32_t end = (image.end() + 63) / 64 * 64;
    const auto take = [&](std::size_t size) { return std::exchange(end, end + (size + 15) / 16 * 16); };
    header.depth_buffer = take(console::screen_bytes);
    header.commands = take(header.command_bytes);
    for (console::Workspace& workspace : header.workspaces) {
        workspace.orders = take(sizeof(console::Order) * header.order_capacity);
        workspace.jobs = take((most_jobs + 1) * sizeof(lambent_job));
        workspace.palettes = take(32 * (header.palette_blocks + 8));
        workspace.blocks = asset.skeleton ? take(sizeof(lambent_block) * header.palette_blocks) : header.blocks;
        workspace.scratch = take(header.scratch_bytes);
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
