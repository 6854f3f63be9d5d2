#include "import/map/tiled_room.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <limits>

#include "base/error.h"
#include "base/names.h"
#include "import/map/tile_data.h"

namespace lambent::tiled {
namespace {

constexpr Gid flipped_across = 1U << 31, flipped_down = 1U << 30, flipped_diagonally = 1U << 29,
              tile_number = (1U << 28) - 1;

// Fits a graphic of this size, flipped as the gid says, to a box at the origin.
Placement flipped_into(Gid gid, glm::vec2 size, glm::vec2 box) {
    const bool is_transposed = gid & flipped_diagonally;
    const glm::vec2 flips((gid & flipped_across) != 0, (gid & flipped_down) != 0);
    const glm::vec2 scale = (1.F - 2.F * flips) * box / (is_transposed ? glm::vec2(size.y, size.x) : size);
    return {flips * box, is_transposed ? glm::mat2(0, scale.y, scale.x, 0) : glm::mat2(scale.x, 0, 0, scale.y)};
}

// Returns what made it a wall, or nothing.
std::string_view mark_own_walls(const Tile& tile, const Placement& placement, WallCells& walls) {
    if (tile.is_wall == true) {
        mark_walls(walls, placement, {0, 0}, tile.graphic.size, [](glm::vec2) { return true; });
        return "tile properties";
    }
    if (tile.is_wall == false || tile.collision.empty()) return "";
    for (const WallShape& shape : tile.collision) shape.mark(walls, placement);
    return "tiles' collision shapes";
}

// The tiles that an infinite map uses, as the least and the greatest.
void widen_to_tiles(const Node& group, const std::string& name, glm::ivec2& low, glm::ivec2& high) {
    for (const Node& layer : member(group, "layers")) {
        widen_to_tiles(layer, name, low, high);
        for (const auto& [corner, gids] : read_chunks(layer, name)) {
            for (int at = 0; at < std::ssize(gids.cells); ++at) {
                if (gids.cells[at] == 0) continue;
                low = glm::min(low, corner + glm::ivec2(at % gids.width, at / gids.width));
                high = glm::max(high, corner + glm::ivec2(at % gids.width, at / gids.width));
            }
        }
    }
}

// In the map's own tiles.
Rect extent_of(const Node& map, const std::string& name) {
    if (!map.contains("orientation"))
        throw Error(name + ": this is not a Tiled map", "give the map, not its tileset or project");
    if (const std::string orientation = text(map, "orientation"); orientation != "orthogonal") {
        throw Error(fmt::format("{}: the map is {}, and only orthogonal maps can be lit", name, orientation),
                    "make an orthogonal map, or export this one as an image and give that");
    }
    const glm::ivec2 tile(pair(map, "tilewidth", "tileheight"));
    if (std::min(tile.x, tile.y) < 1 || tile % TileMap::tile_side != glm::ivec2(0)) {
        throw Error(fmt::format("{}: its tiles are {}x{}, and the Game Boy's are 8x8", name, tile.x, tile.y),
                    "use tiles whose sides are multiples of 8 pixels");
    }
    glm::ivec2 low(0), high = glm::ivec2(pair(map, "width", "height")) - 1;
    if (flag(map, "infinite")) {
        low = glm::ivec2(std::numeric_limits<int>::max());
        high = -low;
        widen_to_tiles(map, name, low, high);
    }
    if (high.x < low.x || high.y < low.y) throw Error(name + ": the map is empty", "draw some tiles, and save it");
    return {low, high - low + 1};
}

// What a layer takes from the groups that hold it, and from itself.
struct LayerState {
    glm::vec2 offset{0};
    glm::vec4 tint{1};
    bool is_visible = true;
    std::string walls, lamps;  // if it is a layer of these, words for it
};

class RoomReader {
public:
    RoomReader(const std::filesystem::path& path, const WallChoice& choice, TilesetLibrary& library,
               RoomSources& sources, const ImportLog& log)
        : path_(path),
          choice_(choice),
          library_(library),
          sources_(sources),
          log_(log),
          map_(read_file(log.files, path)),
          extent_(extent_of(map_, path.string())),
          tile_size_(pair(map_, "tilewidth", "tileheight")),
          cells_(cells_of_room(glm::dvec2(extent_.size) * glm::dvec2(tile_size_), path.string())),
          canvas_(cells_),
          room_{.name = path.stem().string(), .walls = {cells_.x, cells_.y}} {}

    DrawnRoom read(TileStore& store) {
        for (const Node& entry : member(map_, "tilesets"))
            tilesets_[gid_of(entry, "firstgid")] = &library_.tileset(entry, path_);
        read_group(map_, {.offset = -glm::vec2(extent_.corner) * tile_size_});
        const glm::u8vec4 background = color(map_, "backgroundcolor").value_or(glm::u8vec4(0));
        room_.tiles = canvas_.composite(background, store);
        return {std::move(room_), background};
    }

private:
    using Tilesets = std::map<Gid, const Tileset*>;

    static Gid gid_of(const Node& node, const char* key) {
        return static_cast<Gid>(std::clamp<double>(number(node, key), 0, std::numeric_limits<Gid>::max()));
    }

    std::pair<const Tileset&, const Tile&> find_tile(Gid gid, const Tilesets& tilesets) const {
        if (const auto after = tilesets.upper_bound(gid & tile_number); after != tilesets.begin()) {
            const auto& [first, tileset] = *std::prev(after);
            if (tileset->failure) std::rethrow_exception(tileset->failure);
            const auto tile = tileset->tiles.find(static_cast<int>((gid & tile_number) - first));
            if (tile != tileset->tiles.end()) return {*tileset, tile->second};
        }
        throw Error(
            fmt::format("{}: it uses tile {}, which none of its tilesets has", path_.string(), gid & tile_number),
            "has a tileset's image shrunk? Tiled shows such tiles as red crosses");
    }

    LayerState state_within(const Node& layer, LayerState state) const {
        const std::string name = text(layer, "name"), words = fmt::format("the layer '{}'", name);
        state.offset += pair(layer, "offsetx", "offsety");
        state.tint *= glm::vec4(color(layer, "tintcolor").value_or(glm::u8vec4(255))) / 255.F;
        state.tint.a *= std::clamp(length(layer, "opacity", 1), 0.F, 1.F);
        state.is_visible &= flag(layer, "visible", true);
        // A project file puts its own folder before the name.
        const bool is_chosen =
            !choice_.layer.empty() && lower_case('/' + choice_.layer).ends_with(lower_case('/' + name));
        if (is_chosen || (choice_.by_name && serves_as(layer, Purpose::wall))) state.walls = words;
        if (choice_.by_name && is_marked_as(layer, Purpose::wall) == false) state.walls.clear();
        if (text(layer, "type") == "objectgroup" && serves_as(layer, Purpose::lamp)) state.lamps = words;
        sources_.has_chosen_layer |= is_chosen;
        sources_.layer_names.insert(name);
        return state;
    }

    void read_group(const Node& group, const LayerState& outer) {
        for (const Node& layer : member(group, "layers")) {
            const LayerState state = state_within(layer, outer);
            const std::string type = text(layer, "type");
            if (type == "group") read_group(layer, state);
            if (type == "tilelayer") read_tile_layer(layer, state);
            if (type == "objectgroup") read_object_layer(layer, state);
            if (type == "imagelayer" && !text(layer, "image").empty()) read_image_layer(layer, state);
        }
    }

    void read_tile_layer(const Node& layer, const LayerState& state) {
        Grid<Gid> gids(extent_.size.x, extent_.size.y);
        for (const Chunk& chunk : read_chunks(layer, path_.string())) {
            for (int at = 0; at < std::ssize(chunk.gids.cells); ++at) {
                const glm::ivec2 place =
                    chunk.corner - extent_.corner + glm::ivec2(at % chunk.gids.width, at / chunk.gids.width);
                if (gids.contains(place.x, place.y)) gids(place.x, place.y) = chunk.gids.cells[at];
            }
        }
        // The order shows where tiles are larger than the grid, and overlap.
        const std::string order = text(map_, "renderorder");
        const bool leftwards = order.starts_with("left"), upwards = order.ends_with("up");
        for (int row = 0; row < gids.height; ++row) {
            for (int column = 0; column < gids.width; ++column) {
                const glm::ivec2 place(leftwards ? gids.width - 1 - column : column,
                                       upwards ? gids.height - 1 - row : row);
                if (gids(place.x, place.y) & tile_number)
                    put_grid_tile(gids(place.x, place.y), place + extent_.corner, state);
            }
        }
    }

    // A tile stands on the bottom left corner of its place.
    void put_grid_tile(Gid gid, glm::ivec2 place, const LayerState& state) {
        const auto [tileset, tile] = find_tile(gid, tilesets_);
        const glm::vec2 size = tile.graphic.size;
        const glm::vec2 box = tileset.fits_grid          ? tile_size_
                              : gid & flipped_diagonally ? glm::vec2(size.y, size.x)
                                                         : size;
        const glm::vec2 corner =
            state.offset + tileset.offset + glm::vec2(place.x, place.y + 1) * tile_size_ - glm::vec2(0, box.y);
        const Placement placement = Placement{corner} * flipped_into(gid, size, box);
        put_tile(tile, placement, state);
        if (tile.is_lamp) add_lamp(placement(size / 2.F), {&tile.node}, "tile properties");
    }

    void put_tile(const Tile& tile, const Placement& placement, const LayerState& state) {
        if (state.is_visible) canvas_.draw(tile.graphic, placement, state.tint);
        if (!state.walls.empty() && tile.is_wall != false) {
            // A hidden layer's tiles are markers, whatever they look like.
            mark_walls(room_.walls, placement, {0, 0}, tile.graphic.size,
                       [&](glm::vec2 place) { return !state.is_visible || tile.graphic.pixel(0, place).color.a > 0; });
            sources_.walls.insert(state.walls);
        } else if (choice_.by_name && state.is_visible) {
            const std::string_view source = mark_own_walls(tile, placement, room_.walls);
            if (!source.empty()) sources_.walls.emplace(source);
        }
    }

    void read_image_layer(const Node& layer, const LayerState& state) {
        if (!state.is_visible && state.walls.empty()) return;
        const Graphic& image = library_.image_layer(layer, path_);
        const glm::vec2 size = image.size, repeats(flag(layer, "repeatx"), flag(layer, "repeaty"));
        const glm::vec2 first = state.offset - repeats * size * glm::ceil(state.offset / size);
        const glm::ivec2 count =
            glm::max(repeats * glm::ceil((glm::vec2(TileMap::tile_side * cells_) - first) / size), 1.F);
        for (int copy = 0; copy < count.x * count.y; ++copy) {
            const Placement placement{first + size * glm::vec2(glm::ivec2(copy % count.x, copy / count.x))};
            if (state.is_visible) canvas_.draw(image, placement, state.tint);
            if (state.walls.empty()) continue;
            mark_walls(room_.walls, placement, {0, 0}, size,
                       [&](glm::vec2 place) { return image.pixel(0, place).color.a > 0; });
            sources_.walls.insert(state.walls);
        }
    }

    void read_object_layer(const Node& layer, const LayerState& state) {
        std::vector<const Node*> objects;
        for (const Node& object : member(layer, "objects")) objects.push_back(&object);
        if (text(layer, "draworder") != "index")
            std::ranges::stable_sort(objects, {}, [](const Node* object) { return length(*object, "y"); });
        for (const Node* object : objects) {
            if (text(*object, "template").empty()) {
                read_object(*object, tilesets_, state);
            } else {
                read_templated_object(*object, state);
            }
        }
    }

    // An instance holds only what differs from its template.
    void read_templated_object(const Node& instance, const LayerState& state) {
        const std::filesystem::path file = find_file(log_.files, path_, text(instance, "template"));
        if (!templates_.contains(file)) templates_[file] = read_file(log_.files, file);
        const Node &pattern = member(templates_[file], "object"), &tileset = member(templates_[file], "tileset");
        Node object = pattern.is_object() ? pattern : Node::object();
        object.update(instance);
        object["properties"] = Node::array();
        for (const Node* owner : {&instance, &pattern}) {
            for (const Node& entry : member(*owner, "properties")) object["properties"].push_back(entry);
        }
        if (instance.contains("gid") || tileset.is_null()) return read_object(object, tilesets_, state);
        read_object(object, {{gid_of(tileset, "firstgid"), &library_.tileset(tileset, file)}}, state);
    }

    void read_object(const Node& object, const Tilesets& tilesets, LayerState state) {
        if (!flag(object, "visible", true)) return;
        if (choice_.by_name && state.walls.empty() && serves_as(object, Purpose::wall)) state.walls = "objects";
        if (state.lamps.empty() && serves_as(object, Purpose::lamp)) state.lamps = "objects";
        if (is_marked_as(object, Purpose::lamp) == false) state.lamps.clear();
        const Placement own = Placement{state.offset} * placement_of(object);
        glm::vec2 box = pair(object, "width", "height");
        if (const Gid gid = gid_of(object, "gid"); gid != 0) {
            const auto [tileset, tile] = find_tile(gid, tilesets);
            const glm::vec2 size = tile.graphic.size;
            if (box.x <= 0 || box.y <= 0) box = size;
            const Placement placement = own * Placement{tileset.offset * box / size - tileset.object_anchor * box} *
                                        flipped_into(gid, size, box);
            put_tile(tile, placement, state);
            if (tile.is_lamp || !state.lamps.empty()) {
                add_lamp(placement(size / 2.F), {&object, &tile.node},
                         state.lamps.empty() ? "tile properties" : state.lamps);
            }
        } else if (!state.lamps.empty()) {
            // A circle shows its pool in Tiled.
            add_lamp(own(box / 2.F), {&object}, state.lamps, flag(object, "ellipse") ? std::max(box.x, box.y) / 2 : 0);
        } else if (!state.walls.empty()) {
            WallShape(object).mark(room_.walls, {state.offset});
            sources_.walls.insert(state.walls);
        }
    }

    // From the first of the nodes that has the property.
    std::optional<int> lamp_size(std::initializer_list<const Node*> nodes, const char* name) const {
        for (const Node* node : nodes) {
            const Node& entry = property(*node, name);
            if (entry.is_null()) continue;
            if (length(entry, "value") >= 1) return std::lround(length(entry, "value"));
            throw Error(fmt::format("{}: a lamp's {} is not a number of pixels, 1 or more", path_.string(), name),
                        "mend the custom property in Tiled");
        }
        return std::nullopt;
    }

    void add_lamp(glm::vec2 place, std::initializer_list<const Node*> nodes, const std::string& source,
                  float drawn_radius = 0) {
        const glm::vec2 end = TileMap::tile_side * cells_;
        if (glm::clamp(place, glm::vec2(0), end) != place) {
            return log_.report.say("skipped", fmt::format("{}: a lamp at {:.0f}, {:.0f}, outside the map",
                                                          path_.string(), place.x, place.y));
        }
        TileMap::Lamp lamp{glm::min(glm::round(place), end - 1.F), lamp_size(nodes, "radius"),
                           lamp_size(nodes, "height")};
        // A circle that is no larger than a tile only marks the place.
        if (!lamp.radius && 2 * drawn_radius > std::max(tile_size_.x, tile_size_.y))
            lamp.radius = std::lround(drawn_radius);
        room_.lamps.push_back(lamp);
        sources_.lamps.insert(source);
    }

    const std::filesystem::path& path_;
    const WallChoice& choice_;
    TilesetLibrary& library_;
    RoomSources& sources_;
    const ImportLog& log_;
    const Node map_;
    const Rect extent_;
    const glm::vec2 tile_size_;
    const glm::ivec2 cells_;
    Canvas canvas_;
    TileMap::Room room_;
    Tilesets tilesets_;
    std::map<std::filesystem::path, Node> templates_;
};

}  // namespace

DrawnRoom read_room(const std::filesystem::path& path, const WallChoice& walls, TilesetLibrary& library,
                    TileStore& store, RoomSources& sources, const ImportLog& log) {
    return RoomReader(path, walls, library, sources, log).read(store);
}

std::vector<TileMap::Stamp> make_stamps(const TilesetLibrary& library, glm::u8vec4 background, TileStore& store) {
    std::vector<TileMap::Stamp> stamps;
    for (const Tileset& tileset : library.tilesets()) {
        for (const auto& [id, tile] : tileset.tiles) {
            const glm::ivec2 cells = cells_of_room(tile.graphic.size, tileset.name);
            const Placement placement{{0, TileMap::tile_side * cells.y - tile.graphic.size.y}};
            Canvas canvas(cells);
            canvas.draw(tile.graphic, placement);
            WallCells walls(cells.x, cells.y);
            mark_own_walls(tile, placement, walls);
            stamps.push_back({canvas.composite(background, store),
                              2 * std::ranges::count(walls.cells, 1) >= std::ssize(walls.cells)});
        }
    }
    return stamps;
}

}  // namespace lambent::tiled
