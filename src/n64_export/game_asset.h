// An asset, sorted into what a game that draws with tiny3d needs.
#pragma once

#include <glm/gtc/type_precision.hpp>

#include "game/lambent_asset.h"
#include "n64/asset.h"

namespace lambent::n64 {

struct GameTexture {
    lambent_texture layout{};
    Grid<std::uint8_t> indices;
    std::vector<Rgb8> albedos;  // only for people who look at the PNG
};

struct GamePart {
    lambent_part fields{};
    int group = 0;                          // parts of a group share a palette
    std::vector<console::Vertex> vertices;  // all different, at places that the asset's position_unit can hold
    std::vector<glm::vec3> normals;
    std::vector<glm::u8vec4> colors;  // under the baked sun; or the number of an animated vertex's blend
    std::vector<glm::uvec3> triangles;
};

struct GameSky {
    std::vector<lambent_sky_panel> panels;
    Picture picture;
};

// An array of 32-bit words for the console, some of which point into it.
struct LinkedWords {
    std::vector<std::uint32_t> words;
    std::vector<bool> is_pointer;  // such a word counts bytes from the first
    std::uint32_t header = 0;      // the word at which the console::Header starts
};

struct GameAsset {
    lambent_asset fields{};  // without its pointers
    std::vector<GameTexture> textures;
    std::vector<GamePart> parts;
    std::vector<lambent_block> blocks;       // of an object
    std::vector<lambent_run> runs;           // likewise
    LinkedWords scenery;                     // of a scene
    GameSky sky;                             // likewise
    std::optional<SkeletonTables> skeleton;  // of an animated object

    bool is_scene() const { return !scenery.words.empty(); }
    int index_bits() const { return fields.palette_entries == 16 ? 4 : 8; }
};

GameAsset make_game_asset(Asset asset);

}  // namespace lambent::n64
