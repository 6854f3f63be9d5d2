#include "gbstudio/lit_background.h"

#include <fmt/format.h>

#include <algorithm>

#include "gbc/engines/job.h"
#include "gbc/engines/lamp/workspace.h"
#include "gbstudio/repainted_files.h"
#include "import/image/image_file.h"
#include "import/map/map_import.h"

namespace lambent::gbstudio {
namespace {

// Of each bank's 191, this leaves a lamp of radius 40 its share.
constexpr int most_shared_tiles = 125;

TileMap import_rooms(const Project& project, const Background& background, const Picture& painted,
                     const std::vector<Scene>& scenes, const ImportLog& log) {
    RepaintedFiles files(log.files, project.inputs[0], painted);
    InputOptions options = project.input;
    options.walls = "none";
    Report said;
    TileMap map = import_map(project.inputs, options, {said, files, log.progress});
    for (const auto& [label, text] : said.lines) {
        if (label != "walls" && label != "fixed lamps") log.report.say(label, text);
    }
    Grid<std::uint8_t>& fronts = map.rooms[0].fronts = map.rooms[0].walls;
    for (std::size_t i = 0; i < fronts.cells.size(); ++i) fronts.cells[i] = background.is_in_front(i);
    map.rooms.resize(scenes.size(), TileMap::Room(map.rooms[0]));
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        Grid<std::uint8_t>& walls = map.rooms[i].walls;
        for (int y = 0; y < walls.height; ++y) {
            for (int x = 0; x < walls.width; ++x) walls(x, y) = scenes[i].is_wall(x, y);
        }
    }
    return map;
}

// Every other column takes its tiles from one bank.
int count_shared_tiles(const Grid<gbc::MapCell>& cells) {
    using gbc::lamp::window_columns, gbc::lamp::window_rows;
    std::size_t most = 0;
    std::vector<int> seen;
    for (int top = 0; top <= std::max(0, cells.height - window_rows); ++top) {
        for (int left = 0; left <= std::max(1, cells.width - window_columns + 1); ++left) {
            seen.clear();
            for (int y = top; y < std::min(top + window_rows, cells.height); ++y) {
                for (int x = left; x < std::min(left + window_columns, cells.width); x += 2)
                    seen.push_back(cells(x, y) & ~(gbc::map_cell::wall | gbc::map_cell::in_front));
            }
            std::ranges::sort(seen);
            most = std::max(most, static_cast<std::size_t>(std::unique(seen.begin(), seen.end()) - seen.begin()));
        }
    }
    return static_cast<int>(most);
}

// The pictures refer to the others.
struct Compiled {
    Compiled(Subject rooms, const Project& project)
        : subject(std::move(rooms)), job(subject, project, nullptr, gbc::HostKind::game) {}

    Subject subject;
    gbc::Job job;
    gbc::Rom pictures;
};

}  // namespace

LitBackground::LitBackground(const Project& project, const Game& game, const Background& background,
                             std::vector<Scene> group, std::string name, const ImportLog& log)
    : symbol(std::move(name)), scenes(std::move(group)) {
    const Image image = load_image(log.files, project.inputs[0]);
    if (image.width % 8 != 0 || image.height % 8 != 0) {
        throw Error(fmt::format("{}: is {}x{}, which is not a whole number of tiles", project.inputs[0].string(),
                                image.width, image.height),
                    "make its width and its height multiples of 8");
    }
    art = art_checksum(paint(image, background, scenes[0]), background);
    const Lcd lcd = project.gbc.lcd.value_or(Lcd::corrected);
    TileMap rooms = import_rooms(project, background,
                                 as_seen(paint_for_console(image, background, scenes[0], game), lcd), scenes, log);
    replaced = ReplacedTiles(rooms, shades_of(image), background, scenes, game, project, log);
    const bool has_priority = std::ranges::count(rooms.rooms[0].fronts.cells, 1) > 0;
    const auto compiled = std::make_shared<Compiled>(subject_of_rooms(std::move(rooms)), project);
    gbc::Program program;
    gbc::studio::StudioHost host(program, compiled->job.placement(), {replaced.mailboxes, has_priority});
    const gbc::BuiltEngine engine = compiled->job.add_engine(host, log.progress);
    const gbc::lamp::LampMap& map = *compiled->job.lamp_map();

    shared_tiles = count_shared_tiles(map.rooms[0].cells) + replaced.mailboxes;
    if (shared_tiles > most_shared_tiles) {
        throw Error(fmt::format("{}: every other column of one screen has {} different tiles, and the limit is {}",
                                project.inputs[0].string(), shared_tiles, most_shared_tiles),
                    "repeat more of its tiles, so that there are some left for lamps");
    }
    for (const gbc::lamp::TileAnimation& animation : map.animations) {
        auto& cells = animations.emplace_back();
        for (const auto& frame : animation.frames) cells.push_back(frame.cell);
    }
    radius = map.light.radius;
    night = to_rgb8(map.light.ambient);
    lamp_color = to_rgb8(map.light.color / gbc::lamp::lamp_strength);
    source = host.print(engine.code, symbol);
    compiled->pictures = {.zenith = engine.code.zenith,
                          .lcd = map.lcd,
                          .predict = engine.predict,
                          .exact = engine.exact,
                          .whole_map = engine.code.whole_map};
    pictures = {compiled, &compiled->pictures};

    const double psnr = engine.report.number("relit_psnr");
    log.report.say("tiles", fmt::format("{}, in {} ROM banks", engine.code.most_tiles, source.files.size()));
    log.report.say("error", fmt::format("{:.1f} dB PSNR against exact lighting", psnr));
}

}  // namespace lambent::gbstudio
