#include "import/map/tileset.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/glm.hpp>

#include "base/error.h"

namespace lambent::tiled {
namespace {

glm::vec2 anchor_of(const std::string& alignment) {
    if (alignment.empty() || alignment == "unspecified") return {0, 1};
    return {alignment.ends_with("left")    ? 0
            : alignment.ends_with("right") ? 1
                                           : 0.5F,
            alignment.starts_with("top")      ? 0
            : alignment.starts_with("bottom") ? 1
                                              : 0.5F};
}

Graphic still_graphic(const Artwork& artwork, const Rect& area) { return {area.size, {{&artwork, area}}}; }

std::vector<Rect> tiles_of_sheet(const Node& node, glm::ivec2 sheet, const std::string& name) {
    const glm::ivec2 size(pair(node, "tilewidth", "tileheight"));
    const int margin = whole(node, "margin"), spacing = whole(node, "spacing");
    if (std::min(size.x, size.y) < 1 || margin < 0 || spacing < 0)
        throw Error(name + ": a tileset has no tile size", "save it again from Tiled");
    const glm::ivec2 count = glm::max(sheet - margin + spacing, 0) / (size + spacing);
    if (count.x * count.y > TileMap::most_cells * TileMap::most_cells) {
        throw Error(fmt::format("{}: its {} tiles are more than the limit of {}", name, count.x * count.y,
                                TileMap::most_cells * TileMap::most_cells),
                    "check its tile size, or crop its image");
    }
    std::vector<Rect> areas;
    areas.reserve(static_cast<std::size_t>(count.x) * count.y);
    for (int index = 0; index < count.x * count.y; ++index) {
        areas.push_back({margin + (size + spacing) * glm::ivec2(index % count.x, index / count.x), size});
    }
    return areas;
}

void describe_tiles(const Node& node, Tileset& tileset) {
    constexpr std::size_t most_frames = 256;
    std::map<int, std::vector<Graphic::Frame>> animations;
    for (const Node& entry : member(node, "tiles")) {
        const auto found = tileset.tiles.find(whole(entry, "id"));
        if (found == tileset.tiles.end()) continue;
        Tile& tile = found->second;
        tile.node = entry;
        tile.is_wall = serves_as(entry, Purpose::wall) ? true : is_marked_as(entry, Purpose::wall);
        tile.is_lamp = serves_as(entry, Purpose::lamp);
        for (const Node& object : member(member(entry, "objectgroup"), "objects")) tile.collision.emplace_back(object);
        for (const Node& step : member(entry, "animation")) {
            const auto shown = tileset.tiles.find(whole(step, "tileid"));
            if (shown == tileset.tiles.end() || animations[found->first].size() == most_frames) {
                throw Error(fmt::format("{}: the animation of tile {} shows a missing tile, or has over {} frames",
                                        tileset.name, found->first, most_frames),
                            "mend it in Tiled's animation editor");
            }
            constexpr int shortest = 1, longest = 60'000;
            animations[found->first].push_back(shown->second.graphic.frames[0]);
            animations[found->first].back().milliseconds = std::clamp(whole(step, "duration"), shortest, longest);
        }
    }
    // Only now, because a frame is a tile's own picture even if that tile is animated too.
    for (auto& [id, frames] : animations) tileset.tiles.at(id).graphic.frames = std::move(frames);
}

}  // namespace

void TilesetLibrary::cut_sheet(const Node& node, const std::filesystem::path& file, Tileset& tileset) {
    const FrameFiles files =
        find_relief_maps({find_file(log_.files, file, text(node, "image"))}, options_, log_.files)[0];
    Frame frame = reader.load(files, color(node, "transparentcolor"));
    const ArtPieces tiles{.kind = ArtKind::tile,
                          .grid = frame.layout.view_size,
                          .listed = tiles_of_sheet(node, frame.layout.view_size, file.string())};
    const Artwork& artwork = artworks_.emplace_back(reader.read(std::move(frame), files, tiles));
    for (int id = 0; id < std::ssize(tiles.listed); ++id)
        tileset.tiles[id].graphic = still_graphic(artwork, tiles.listed[id]);
}

void TilesetLibrary::read_collection(const Node& node, const std::filesystem::path& file, Tileset& tileset) {
    // Tiles may be parts of one image.
    std::map<std::filesystem::path, std::vector<const Node*>> tiles_of;
    std::vector<std::filesystem::path> images;
    for (const Node& entry : member(node, "tiles")) {
        if (!entry.contains("image")) continue;
        const std::filesystem::path image = find_file(log_.files, file, text(entry, "image"));
        if (!tiles_of.contains(image)) images.push_back(image);
        tiles_of[image].push_back(&entry);
    }
    const std::vector<FrameFiles> paired = find_relief_maps(images, options_, log_.files);
    for (std::size_t index = 0; index < images.size(); ++index) {
        const std::vector<const Node*>& entries = tiles_of[images[index]];
        Frame frame = reader.load(paired[index], color(*entries[0], "transparentcolor"));
        ArtPieces tiles{ArtKind::tile};
        for (const Node* entry : entries) {
            const glm::ivec2 size = frame.layout.view_size,
                             corner = glm::clamp(glm::ivec2(pair(*entry, "x", "y")), glm::ivec2(0), size - 1);
            const glm::ivec2 extent(whole(*entry, "width", size.x), whole(*entry, "height", size.y));
            tiles.listed.push_back({corner, glm::clamp(extent, glm::ivec2(1), size - corner)});
        }
        const Artwork& artwork = artworks_.emplace_back(reader.read(std::move(frame), paired[index], tiles));
        for (std::size_t tile = 0; tile < entries.size(); ++tile) {
            tileset.tiles[whole(*entries[tile], "id")].graphic = still_graphic(artwork, tiles.listed[tile]);
        }
    }
}

void TilesetLibrary::read_tileset(const Node& node, const std::filesystem::path& file, Tileset& tileset) {
    tileset.offset = pair(member(node, "tileoffset"), "x", "y");
    tileset.object_anchor = anchor_of(text(node, "objectalignment"));
    tileset.fits_grid = text(node, "tilerendersize") == "grid";
    if (node.contains("image")) {
        cut_sheet(node, file, tileset);
    } else {
        read_collection(node, file, tileset);
    }
    describe_tiles(node, tileset);
}

const Tileset& TilesetLibrary::tileset(const Node& entry, const std::filesystem::path& owner) {
    const std::string source = text(entry, "source");
    Node described = entry;
    if (described.is_object()) described.erase("firstgid");
    const std::string key =
        source.empty() ? owner.parent_path().string() + described.dump(-1, ' ', false, Node::error_handler_t::replace)
                       : (owner.parent_path() / source).lexically_normal().string();
    const auto [known, is_new] = known_.try_emplace(key);
    if (!is_new) return *known->second;
    Tileset& tileset = tilesets_.emplace_back();
    known->second = &tileset;
    tileset.name = source.empty() ? owner.string() : key;
    try {
        const std::filesystem::path file = source.empty() ? owner : find_file(log_.files, owner, source);
        read_tileset(source.empty() ? entry : read_file(log_.files, file), file, tileset);
    } catch (const Error&) {
        tileset.tiles.clear();
        tileset.failure = std::current_exception();
    }
    return tileset;
}

const Graphic& TilesetLibrary::image_layer(const Node& layer, const std::filesystem::path& owner) {
    const FrameFiles files =
        find_relief_maps({find_file(log_.files, owner, text(layer, "image"))}, options_, log_.files)[0];
    const Artwork& artwork = artworks_.emplace_back(reader.read(
        reader.load(files, color(layer, "transparentcolor")), files, {ArtKind::tile, glm::ivec2(TileMap::tile_side)}));
    return image_layers_.emplace_back(still_graphic(artwork, {{0, 0}, {artwork.width, artwork.height}}));
}

}  // namespace lambent::tiled
