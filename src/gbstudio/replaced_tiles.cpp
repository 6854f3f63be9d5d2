#include "gbstudio/replaced_tiles.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "gbstudio/repainted_files.h"
#include "import/image/image_file.h"
#include "import/map/map_import.h"

namespace lambent::gbstudio {
namespace {

// Each mailbox takes a tile of both VRAM banks from the lamps. The others are the lamp engine's limits.
constexpr int most_mailboxes = 24, most_replaced_tiles = 64, most_replacements = 250;

// A tile's bytes, as they are in VRAM.
using Pattern = std::array<std::uint8_t, 16>;

Pattern pattern_at(const Shades& shades, int cell) {
    const int columns = shades.width / 8;
    Pattern bytes{};
    for (int i = 0; i < 128; ++i) {
        const int shade = shades(cell % columns * 8 + i % 8, cell / columns * 8 + i / 16);
        bytes[i / 8] |= (shade >> (i / 8 % 2) & 1) << (7 - i % 8);
    }
    return bytes;
}

// As lambent_tiles.c works it out.
unsigned checksum_of(const Pattern& bytes) {
    unsigned sum = 0;
    for (const std::uint8_t byte : bytes) sum = (sum * 33 + byte) & 0xFFFF;
    return sum;
}

// For each tile of the background, those that may take its place.
using Choices = std::map<Pattern, std::set<Pattern>>;

void add_choices(const Replacement& event, const Shades& background, const Shades& tileset, Choices& choices) {
    const int columns = tileset.width / 8, tiles = columns * (tileset.height / 8);
    const int first = event.first_tile.value_or(0);
    const int last = event.first_tile && event.tiles ? first + (*event.tiles - 1) * event.side : tiles;
    for (int part = 0; part < event.side * event.side; ++part) {
        const glm::ivec2 step(part % event.side, part / event.side), cell = event.cell.value() + step;
        if (!background.contains(8 * cell.x + 7, 8 * cell.y + 7)) continue;
        std::set<Pattern>& own = choices[pattern_at(background, cell.y * (background.width / 8) + cell.x)];
        for (int tile = first; tile <= last; tile += event.side) {
            if (const int index = tile + step.y * columns + step.x; index < tiles)
                own.insert(pattern_at(tileset, index));
        }
    }
}

Choices find_choices(const Shades& shades, const Background& background, const std::vector<Scene>& scenes,
                     const Game& game, const ImportLog& log) {
    Choices choices;
    for (const Scene& scene : scenes) {
        std::string obstacle;
        for (const Replacement& event : scene.replacements) {
            if (background.has_own_colors) {
                obstacle = "its background has automatic palettes";
            } else if (!event.cell) {
                obstacle = "its X or Y is not a plain number";
            } else if (!game.tilesets.empty()) {
                const auto named = std::ranges::find(game.tilesets, event.tileset, &Asset::id);
                const Asset& tileset = named == game.tilesets.end() ? game.tilesets[0] : *named;
                add_choices(event, shades, shades_of(load_image(log.files, tileset.file)), choices);
            }
        }
        if (!obstacle.empty())
            log.report.say("skipped", fmt::format("a Replace Tile in the scene {}, since {}", scene.name, obstacle));
    }
    return choices;
}

// One tile below another.
void append_painted(Picture& strip, const Pattern& bytes, const Palette& palette) {
    for (int i = 0; i < 64; ++i) {
        const auto bit = [&](int plane) { return bytes[i / 8 * 2 + plane] >> (7 - i % 8) & 1; };
        strip.cells.push_back(palette[bit(0) | bit(1) << 1]);
    }
    strip.height += 8;
}

// Until now, the later frames of the animations have been places in the strip.
void import_strip(const Picture& strip, InputOptions options, const ImportLog& log, TileMap& map) {
    const std::filesystem::path name = "lambent-replacements/tiles.png";
    RepaintedFiles files(log.files, name, strip);
    Report unsaid;
    options = {.normals = NormalSpace::made, .depth = options.height ? std::nullopt : options.depth, .walls = "none"};
    const TileMap made = import_map({name}, options, {unsaid, files, log.progress});
    for (TileMap::Animation& animation : map.animations) {
        for (std::size_t i = 1; i < animation.frames.size(); ++i) {
            int& tile = animation.frames[i].tile;
            tile = static_cast<int>(map.tiles.size()) + made.rooms[0].tiles.cells[tile];
        }
    }
    map.tiles.insert(map.tiles.end(), made.tiles.begin(), made.tiles.end());
}

}  // namespace

ReplacedTiles::ReplacedTiles(TileMap& map, const Shades& shades, const Background& background,
                             const std::vector<Scene>& scenes, const Game& game, const Project& project,
                             const ImportLog& log)
    : mailbox_of_cell(shades.width / 8, shades.height / 8) {
    const Grid<int> drawn = map.rooms[0].tiles;
    Picture strip(8, 0);
    std::set<int> first_bytes;
    int skipped = 0;
    for (const auto& [old, others] : find_choices(shades, background, scenes, game, log)) {
        // By their lit tile and their palette.
        std::map<std::pair<int, int>, std::vector<int>> groups;
        for (int cell = 0; cell < std::ssize(mailbox_of_cell.cells); ++cell) {
            if (pattern_at(shades, cell) == old)
                groups[{drawn.cells[cell], background.palette_of(cell)}].push_back(cell);
        }
        const std::size_t animations = map.animations.size() + groups.size();
        if (mailboxes == most_mailboxes || animations > most_replaced_tiles ||
            animations + rules.size() + groups.size() * others.size() > most_replacements) {
            ++skipped;
            continue;
        }
        ++mailboxes;
        for (const auto& [kind, cells] : groups) {
            TileMap::Animation animation{static_cast<int>(map.tiles.size()), {{kind.first}}};
            map.tiles.push_back(Surface(map.tiles[kind.first]));
            for (const int cell : cells) {
                mailbox_of_cell.cells[cell] = mailboxes;
                for (TileMap::Room& room : map.rooms) room.tiles.cells[cell] = animation.tile;
            }
            for (const Pattern& other : others) {
                rules.push_back({mailboxes, checksum_of(other), static_cast<int>(map.animations.size()),
                                 static_cast<int>(animation.frames.size())});
                animation.frames.push_back({strip.height / 8});
                append_painted(strip, other, scenes[0].palettes[kind.second]);
                first_bytes.insert(other[0]);
            }
            map.animations.push_back(std::move(animation));
        }
    }
    if (strip.height > 0)
        import_strip(as_seen(strip, project.gbc.lcd.value_or(Lcd::corrected)), project.input, log, map);
    while (first_bytes.contains(empty_mark)) ++empty_mark;
    if (mailboxes > 0) log.report.say("replaced", fmt::format("{} tiles, by Replace Tile events", mailboxes));
    if (skipped > 0) {
        log.report.say("skipped", fmt::format("Replace Tile at {} more tiles: the limit is {} tiles, and {} pictures "
                                              "for them in all",
                                              skipped, most_mailboxes, most_replacements));
    }
}

}  // namespace lambent::gbstudio
