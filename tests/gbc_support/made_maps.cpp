#include "gbc_support/made_maps.h"

#include <glm/geometric.hpp>
#include <random>

namespace lambent::test {

TileMap made_map(const MadeMapOptions& options) {
    std::mt19937 random(options.seed);
    const auto share = [&] { return static_cast<float>(random() % 1000) / 1000; };
    constexpr glm::vec3 sand(0.7F, 0.45F, 0.2F), stone(0.3F, 0.35F, 0.45F), moss(0.1F, 0.4F, 0.1F);
    TileMap map{.materials = {{"map"}}};
    map.tiles.assign(2, Surface(8, 8, {.albedo = sand, .coverage = 1}));
    for (int i = 0; i < 6; ++i)
        map.tiles[1](1 + i % 3, 2 + i / 3) = {glm::normalize(glm::vec3(i % 3 - 1, 1 - i / 3 * 2, 2)), stone, 1, 1};
    for (int tile = 0; tile < 2; ++tile) {
        for (Texel& texel : map.tiles.emplace_back(8, 8).cells) {
            texel = {glm::normalize(glm::vec3(share() - 0.5F, share() - 0.5F, 0.8F)),
                     share() < 0.3F * tile ? moss : stone, 1, 1};
        }
    }
    for (int i = 0; i < 3 * 3; ++i) {
        const glm::ivec2 flips((i / 3 + 1) % 2, (i / 3 + 1) / 2);
        Surface mirrored(8, 8);
        for (int at = 0; at < 64; ++at) {
            mirrored.cells[at] = map.tiles[1 + i % 3].cells[at ^ 7 * flips.x ^ 56 * flips.y];
            mirrored.cells[at].normal *= glm::vec3(1 - 2 * flips, 1);
        }
        map.tiles.push_back(mirrored);
    }
    if (options.is_animated) {
        map.animations.push_back({static_cast<int>(map.tiles.size()), {{1, 1000}, {6, 1000}}});
        map.tiles.push_back(map.tiles[1]);
    }
    for (const glm::ivec2 size : options.rooms) {
        TileMap::Room& room = map.rooms.emplace_back(TileMap::Room{
            "room" + std::to_string(map.rooms.size()), Grid<int>(size.x, size.y), Grid<std::uint8_t>(size.x, size.y)});
        for (int& tile : room.tiles.cells) tile = share() < 0.5F ? 0 : static_cast<int>(random() % map.tiles.size());
        for (std::uint8_t& wall : room.walls.cells) wall = share() < options.wall_share;
        for (int i = 0; i < options.fixed_lamps; ++i)
            room.lamps.push_back({{random() % (8 * size.x), random() % (8 * size.y)}, 24 + random() % 49});
    }
    return map;
}

}  // namespace lambent::test
