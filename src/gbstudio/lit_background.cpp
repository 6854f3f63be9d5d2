#include "gbstudio/lit_background.h"

#include <fmt/format.h>

#include <algorithm>

#include "encode/png.h"
#include "gbc/engines/job.h"
#include "gbc/engines/lamp/workspace.h"
#include "import/image/image_file.h"
#include "import/map/map_import.h"

namespace lambent::gbstudio {
namespace {

// Of each bank's 191, this leaves a lamp of radius 40 its share.
constexpr int most_shared_tiles = 125;

// The user's files, with one image in its scene's colours. So a normal map beside it is found as usual.
class RepaintedFiles : public Files {
public:
    RepaintedFiles(Files& own, Path path, Bytes image) : own_(own), path_(std::move(path)), image_(std::move(image)) {}

protected:
    Status status(const Path& path) const override {
        if (is_image(path)) return {Kind::file, image_.size()};
        if (own_.is_file(path)) return {Kind::file, own_.size(path)};
        return {own_.is_folder(path) ? Kind::folder : Kind::missing};
    }
    Bytes contents(const Path& path, std::size_t count) const override {
        return is_image(path) ? Bytes(image_.data(), image_.data() + count) : own_.read_start(path, count);
    }
    std::vector<Path> names_in(const Path& folder) const override { return own_.list(folder); }

private:
    bool is_image(const Path& path) const { return path.lexically_normal() == path_.lexically_normal(); }

    Files& own_;
    Path path_;
    Bytes image_;
};

Subject import_rooms(const Project& project, const Background& background, const std::vector<Scene>& scenes,
                     const ImportLog& log) {
    const std::filesystem::path& path = project.inputs[0];
    RepaintedFiles files(log.files, path, encode_png(paint(load_image(log.files, path), background, scenes[0])));
    InputOptions options = project.input;
    options.walls = "none";
    Report said;
    TileMap map = import_map(project.inputs, options, {said, files, log.progress});
    for (const auto& [label, text] : said.lines) {
        if (label != "walls" && label != "fixed lamps") log.report.say(label, text);
    }
    map.rooms.resize(scenes.size(), TileMap::Room(map.rooms[0]));
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        Grid<std::uint8_t>& walls = map.rooms[i].walls;
        for (int y = 0; y < walls.height; ++y) {
            for (int x = 0; x < walls.width; ++x) walls(x, y) = scenes[i].is_wall(x, y);
        }
    }
    return subject_of_rooms(std::move(map));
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
                    seen.push_back(cells(x, y) & ~gbc::map_cell::wall);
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

LitBackground::LitBackground(const Project& project, const Background& background, const std::vector<Scene>& scenes,
                             std::string name, const ImportLog& log)
    : symbol(std::move(name)) {
    const auto compiled = std::make_shared<Compiled>(import_rooms(project, background, scenes, log), project);
    gbc::Program program;
    gbc::studio::StudioHost host(program, compiled->job.placement());
    const gbc::BuiltEngine engine = compiled->job.add_engine(host, log.progress);
    const gbc::lamp::LampMap& map = *compiled->job.lamp_map();

    const int shared_tiles = count_shared_tiles(map.rooms[0].cells);
    if (shared_tiles > most_shared_tiles) {
        throw Error(fmt::format("{}: every other column of one screen has {} different tiles, and the limit is {}",
                                project.inputs[0].string(), shared_tiles, most_shared_tiles),
                    "repeat more of its tiles, so that there are some left for lamps");
    }
    for (const Scene& scene : scenes) rooms.push_back({scene, shared_tiles});
    cells = static_cast<int>(map.rooms[0].cells.cells.size());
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
