#include "import/map/map_import.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <set>

#include "base/error.h"
#include "base/names.h"
#include "import/image/image_list.h"
#include "import/map/tiled_room.h"
#include "import/map/wall_mask.h"
#include "import/text.h"

namespace lambent {
namespace {

class MapImporter {
public:
    using Path = std::filesystem::path;

    MapImporter(const InputOptions& options, const ImportLog& log)
        : options_(options), log_(log), library_(options, log), store_(map_) {
        const Path& walls = options.walls;
        choice_.by_name = walls.empty();
        is_mask_given_ = has_image_extension(walls) ||
                         (!walls.empty() && log.files.is_folder(walls) && !images_in(log.files, walls).empty());
        if (!is_mask_given_ && walls != "none") choice_.layer = walls.generic_string();
    }

    void keep_made_normals(std::vector<MadeNormalMap>& made) { library_.reader.made = &made; }

    TileMap read(const std::vector<Path>& inputs) {
        const std::string name = inputs[0].string();
        if (!options_.parts.empty())
            throw Error(name + ": a map that lamps light has no parts", "remove them from the project file");
        const auto maps =
            std::ranges::count_if(inputs, [&](const Path& input) { return is_tiled_map(log_.files, input); });
        if (maps == 0) {
            read_images(inputs);
        } else if (maps == std::ssize(inputs)) {
            read_tiled_maps(inputs);
        } else {
            throw UsageError(name + ": Tiled maps cannot be mixed with other inputs",
                             "give only the maps: they name their own images");
        }
        library_.reader.check_settings_used(name);
        if (!choice_.layer.empty() && !sources_.has_chosen_layer) {
            const std::vector<std::string> names(sources_.layer_names.begin(), sources_.layer_names.end());
            const std::string wanted = options_.walls.filename().string();
            throw Error(
                fmt::format("{}: --walls names '{}', which is neither an image nor a layer of the map", name, wanted),
                suggest_name(wanted, names));
        }
        add_masks();
        summarize();
        return std::move(map_);
    }

private:
    void read_tiled_maps(const std::vector<Path>& inputs) {
        std::optional<glm::u8vec4> background;
        for (const Path& input : inputs) {
            log_.progress("reading the map",
                          static_cast<double>(map_.rooms.size()) / static_cast<double>(inputs.size()));
            tiled::DrawnRoom drawn = tiled::read_room(input, choice_, library_, store_, sources_, log_);
            if (!background) background = drawn.background;
            rooms_.push_back({input, TileMap::tile_side * glm::ivec2(drawn.room.tiles.width, drawn.room.tiles.height)});
            map_.rooms.push_back(std::move(drawn.room));
        }
        for (const tiled::Tileset& tileset : library_.tilesets()) {
            if (tileset.failure)
                log_.report.say("skipped", tileset.name + ": a tileset that cannot be read, and that no map uses");
        }
        map_.stamps = tiled::make_stamps(library_, background.value_or(glm::u8vec4(0)), store_);
    }

    // A folder holds its rooms' masks too.
    std::vector<Path> without_masks(const std::vector<Path>& inputs) const {
        std::vector<Path> images = list_images(log_.files, inputs);
        std::set<Path> masks;
        if (is_mask_given_) {
            for (const Path& mask : list_images(log_.files, {options_.walls})) masks.insert(mask.lexically_normal());
        }
        for (const Path& image : images) masks.insert(find_wall_mask(log_.files, image).lexically_normal());
        if (std::erase_if(images, [&](const Path& image) { return masks.contains(image.lexically_normal()); }) == 0)
            return inputs;
        return images.empty() ? inputs : images;
    }

    void read_images(const std::vector<Path>& inputs) {
        for (FrameFiles& files : find_frames(without_masks(inputs), options_, log_)) {
            const Path& named = files.albedo.empty() ? files.shape : files.albedo;
            files.sheet.clear();
            Frame frame = library_.reader.load(files);
            const glm::ivec2 size = frame.layout.view_size, cells = cells_of_room(size, named.string());
            const Artwork artwork =
                library_.reader.read(std::move(frame), files, {ArtKind::tile, glm::ivec2(TileMap::tile_side)});
            const Graphic whole{size, {{&artwork, {{0, 0}, size}}}};
            Canvas canvas(cells);
            canvas.draw(whole, {});
            rooms_.push_back({named, size});
            // "dungeon/diffuse.png" is the dungeon.
            const Path folder = named.parent_path().filename();
            const bool has_own_name =
                !MapName(named).subject.empty() || folder.empty() || folder.string().starts_with('.');
            map_.rooms.push_back({(has_own_name ? named.stem() : folder).string(),
                                  canvas.composite(glm::u8vec4(0), store_),
                                  {cells.x, cells.y}});
        }
    }

    void add_masks() {
        std::vector<Path> masks(rooms_.size());
        if (is_mask_given_) masks = one_for_each(log_.files, options_.walls, rooms_.size());
        for (std::size_t index = 0; index < rooms_.size(); ++index) {
            if (choice_.by_name) masks[index] = find_wall_mask(log_.files, rooms_[index].path);
            if (masks[index].empty()) continue;
            add_masked_walls(log_.files, masks[index], rooms_[index].pixels, map_.rooms[index].walls);
            sources_.walls.insert(masks[index].string());
        }
    }

    void summarize() const {
        std::int64_t walls = 0, lamps = 0;
        for (const TileMap::Room& room : map_.rooms) {
            walls += std::ranges::count(room.walls.cells, 1);
            lamps += std::ssize(room.lamps);
        }
        log_.report.say("walls", !sources_.walls.empty()
                                     ? fmt::format("{} cells, from {}", walls, fmt::join(sources_.walls, " and "))
                                 : choice_.by_name
                                     ? "none found, so nothing casts a shadow (--walls names a layer or a mask)"
                                     : "none");
        log_.report.say("fixed lamps",
                        lamps == 0 ? "none" : fmt::format("{}, from {}", lamps, fmt::join(sources_.lamps, " and ")));
        log_.report.record("wall_cells", walls);
        log_.report.record("fixed_lamps", lamps);
    }

    struct RoomFile {
        Path path;
        glm::ivec2 pixels;
    };

    const InputOptions& options_;
    const ImportLog& log_;
    tiled::TilesetLibrary library_;
    TileMap map_;
    TileStore store_;
    tiled::WallChoice choice_;
    bool is_mask_given_ = false;
    RoomSources sources_;
    std::vector<RoomFile> rooms_;
};

}  // namespace

bool is_tiled_map(Files& files, const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    if (extension != ".json" || !files.is_file(path)) return extension == ".tmx" || extension == ".tmj";
    const Bytes bytes = files.read(path);
    const std::string_view text = as_text(bytes);
    // Tiled sorts its keys, so even a half-written map has the first of these.
    return text.find("\"infinite\"") != std::string_view::npos || text.find("\"tilesets\"") != std::string_view::npos;
}

TileMap import_map(const std::vector<std::filesystem::path>& inputs, const InputOptions& options,
                   const ImportLog& log) {
    return MapImporter(options, log).read(inputs);
}

std::vector<MadeNormalMap> make_tileset_normals(const std::vector<std::filesystem::path>& maps, InputOptions options,
                                                const ImportLog& log) {
    options.normals = NormalSpace::made;
    Report unsaid;
    const ImportLog quiet{unsaid, log.files, log.progress};
    std::vector<MadeNormalMap> made;
    MapImporter importer(options, quiet);
    importer.keep_made_normals(made);
    importer.read(maps);
    return made;
}

}  // namespace lambent
