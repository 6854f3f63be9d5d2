#include "gbc/engines/lamp/lamp.h"

#include <fmt/format.h>

#include "base/error.h"
#include "gbc/engines/lamp/cost.h"
#include "gbc/engines/lamp/lamp_code.h"
#include "gbc/engines/lamp/pictures.h"
#include "gbc/engines/lamp/services.h"
#include "gbc/engines/lamp/tile_records.h"

namespace lambent::gbc {
namespace {

// The main code shares one bank with tables that grow with the radius, the tiles and the animations.
void check_lamp_bank(const lamp::Workspace& work, int own_bytes) {
    // Where bank 0 is a game's, the bank also holds the kernel's pages, a page of small parts and the list of rooms.
    constexpr int page = 256;
    const int copied = (work.kernel_size + page - 1) / page * page + page +
                       lamp::far_pointer_size * static_cast<int>(work.map.rooms.size());
    const int bytes = own_bytes + (work.host.banks().home() == Home::each_bank ? copied : 0);
    if (bytes <= sm83::bank_size) return;
    throw Error(fmt::format("its tables take {} bytes of one ROM bank, which has {}", bytes, sm83::bank_size),
                "use a smaller --radius, fewer different tiles, or fewer and shorter frames of animation");
}

// A pose's view is a room, and its scroll the place of one lamp, which the camera follows.
void add_lamp_pictures(const lamp::LampMap& map, BuiltEngine& built) {
    built.predict = [&map](const Pose& pose) {
        const lamp::Room& room = map.rooms[pose.view];
        const glm::vec3 ambient = lamp::ambient_of_preset(map.light, pose.preset);
        const std::vector<Color15> colors = lamp::colors_under(map, ambient, map.light.color);
        const lamp::MovingLamp carried{pose.scroll, map.light.radius};
        Grid<Color15> screen(screen_width, screen_height);
        std::ranges::transform(
            predict_screen(map, room, camera_on(room, pose.scroll), {&carried, 1}, lamp::is_daylight(ambient)).cells,
            screen.cells.begin(), [&](int color) { return colors[color]; });
        return screen;
    };
    built.exact = [&map](const Pose& pose) {
        const lamp::Room& room = map.rooms[pose.view];
        const lamp::MovingLamp carried{pose.scroll, map.light.radius};
        return exact_screen(map, room, camera_on(room, pose.scroll), {&carried, 1},
                            lamp::ambient_of_preset(map.light, pose.preset));
    };
}

void report_lamp_map(const lamp::LampMap& map, Report& report) {
    const lamp::Room& first = map.rooms[0];
    report.say("rooms",
               fmt::format("{}, {}{}x{} cells", map.rooms.size(), map.rooms.size() > 1 ? "the first of " : "of ",
                           first.cells.width, first.cells.height));
    report.record("rooms", std::ssize(map.rooms));
    const double psnr = pool_psnr(map, lamp::colors_under(map, map.light.ambient, map.light.color));
    report.say("error",
               fmt::format("{:.1f} dB PSNR against exact lighting, in a pool of radius {}", psnr, map.light.radius));
    report.record("relit_psnr", psnr);
}

}  // namespace

BuiltEngine add_lamp_engine(const Host& host, const lamp::LampMap& map) {
    using namespace lamp;
    const Workspace work(host, map);
    const TileRecords tiles = write_tile_records(work);
    const RoomReaders readers(work);
    const ColorCode colors(work);
    const Label area = work.reserve("area", 4);

    Code code = work.banked_code(256);
    const Label directory = code.here("lambent_directory");
    write_tile_directory(code, work, tiles);
    const PolarTables polar = write_polar_tables(code, map);
    const RowRoutines rows = write_row_routines(code, work, readers, directory);
    const WindowCode window(code, work, rows);
    const UpdateCode update(code, work, rows, window, colors, write_lamp_routines(work, readers, polar, area), area);
    const Routine start_map = write_services(code, work, readers, rows, window, update);
    check_lamp_bank(work, code.size());

    MapOffer offered{work.settings, window.scroll, map.moving_lamps, map.light.radius, {}, map.stamps};
    for (const Room& room : map.rooms) offered.rooms.push_back({room.name, room.cells, room.start});
    for (int preset = 0; preset < lamp::presets; ++preset)
        offered.ambients.push_back(ambient_of_preset(map.light, preset));
    offered.vram_bytes = slots * block_size + 2 * map_columns * map_columns;
    offered.walk_cycles = model_walk_cycles(map, tiles.is_plain);

    const Routine start = define_routine(*host.program, "lambent_start", [&](Code& first) {
        first.call(start_map);
        first.call(colors.start);
    });
    const int stack = host.allowed.interrupt_room + block_size;
    BuiltEngine built{{.start = start,
                       .draw = colors.draw,
                       .present = colors.present,
                       .stack_top = work.reserve("stack", stack) + stack,
                       .palettes = map.palettes(),
                       .most_tiles = static_cast<int>(map.tileset.tiles.size()),
                       .presets = lamp::presets,
                       .takes_direction = false,
                       .whole_map = std::make_shared<MapOffer>(offered)}};
    add_lamp_pictures(map, built);
    report_lamp_map(map, built.report);
    return built;
}

}  // namespace lambent::gbc
