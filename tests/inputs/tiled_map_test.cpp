#include <fmt/format.h>
#include <fmt/ranges.h>
#include <rapidcheck.h>

#include "base/error.h"
#include "driver/load_project.h"
#include "driver/memory_files.h"
#include "import/map/map_import.h"
#include "inputs/input_test.h"

namespace lambent::test {
namespace {

constexpr unsigned across = 1U << 31, down = 1U << 30, diagonally = 1U << 29;

class TiledMaps : public testing::Test {
protected:
    // Four tiles of 16x16 in a row. Red and green give a pixel's place in the sheet. The last tile's top half is clear.
    static glm::vec4 sheet_pixel(int x, int y) {
        return glm::vec4(4 * x, 8 * y, 40, x >= 48 && y < 8 ? 0 : 255) / 255.F;
    }
    static Rgb8 sheet_color(int x, int y) { return {std::uint8_t(4 * x), std::uint8_t(8 * y), 40}; }

    TiledMaps() { files["tiles.png"] = png_file(paint(64, 16, sheet_pixel)); }

    static std::string tileset(const std::string& tiles = "", const std::string& attributes = "") {
        return fmt::format(
            R"(<tileset firstgid="1" tilewidth="16" tileheight="16" {}><image source="tiles.png"/>{}</tileset>)",
            attributes, tiles);
    }
    static std::string layer(const std::vector<unsigned>& gids, const std::string& attributes = "",
                             const std::string& more = "") {
        return fmt::format(R"(<layer width="2" height="2" {}>{}<data encoding="csv">{}</data></layer>)", attributes,
                           more, fmt::join(gids, ",\n"));
    }
    static std::string properties(const std::string& name, const std::string& value) {
        return fmt::format(R"(<properties><property name="{}" value="{}"/></properties>)", name, value);
    }
    static std::string map_of(const std::string& body,
                              const std::string& attributes = R"(orientation="orthogonal" width="2" height="2")") {
        return fmt::format(R"(<?xml version="1.0"?><map tilewidth="16" tileheight="16" {}>{}</map>)", attributes, body);
    }

    const TileMap& import(const std::vector<std::filesystem::path>& inputs, const Settings& flags = {}) {
        MemoryFiles source(files);
        Report report;
        map = import_map(inputs, load_project(source, inputs, flags).input, {report, source});
        said.clear();
        for (const auto& [label, text] : report.lines) said.append(label).append(": ").append(text).append("\n");
        return map;
    }
    const TileMap& read(const std::string& text, const Settings& flags = {}) {
        const std::string name = text.starts_with('{') ? "room.tmj" : "room.tmx";
        files[name] = to_bytes(text);
        return import({name}, flags);
    }
    std::string refusal(const std::string& text, const Settings& flags = {}) {
        try {
            read(text, flags);
        } catch (const Error& error) {
            return error.what();
        }
        return "accepted";
    }

    const Texel& texel(int x, int y) const { return map.tiles.at(map.rooms.at(0).tiles(x / 8, y / 8))(x % 8, y % 8); }
    Rgb8 color(int x, int y) const { return to_rgb8(texel(x, y).albedo); }
    // Rows of cells, with a slash between.
    std::string walls() const {
        std::string rows;
        const auto& cells = map.rooms.at(0).walls;
        for (int at = 0; at < std::ssize(cells.cells); ++at)
            rows.append(at > 0 && at % cells.width == 0 ? "/" : "").append(cells.cells[at] ? "#" : ".");
        return rows;
    }

    Artifacts files;
    TileMap map;
    std::string said;
};

TEST_F(TiledMaps, EveryFlipMovesPixelsAndNormalsAlike) {
    files["tiles_NormalGL.png"] = png_file(Pixels(64, 16, {0.5F + 0.5F * glm::vec3(0.6F, 0.28F, 0.7494F), 1}));
    for (unsigned flips = 0; flips < 8; ++flips) {
        const unsigned gid = 2 | flips << 29;
        read(map_of(tileset() + layer({gid, 0, 0, 0})));
        glm::ivec2 shown(3, 5);
        glm::vec2 lean(0.6F, -0.28F);  // with y down
        if (gid & diagonally) shown = {shown.y, shown.x}, lean = {lean.y, lean.x};
        if (gid & across) shown.x = 15 - shown.x, lean.x = -lean.x;
        if (gid & down) shown.y = 15 - shown.y, lean.y = -lean.y;
        EXPECT_EQ(color(shown.x, shown.y), sheet_color(19, 5)) << flips;
        EXPECT_LT(degrees_between(texel(shown.x, shown.y).normal, {lean.x, -lean.y, 0.7494F}), 1) << flips;
    }
    EXPECT_THAT(said, HasSubstr("from its name"));
    EXPECT_THAT(refusal(map_of(tileset() + layer({1, 0, 0, 0})), {{"depth", "2"}}), HasSubstr("--depth is only for"));
}

TEST_F(TiledMaps, EveryEncodingGivesTheSameTiles) {
    const Grid<int> expected = read(map_of(tileset() + layer({1, 2 | across, 0, 3}))).rooms[0].tiles;
    const std::map<std::string, std::string> forms{{"", "AQAAAAIAAIAAAAAAAwAAAA=="},
                                                   {"zlib", "eJxjZGBgYGJgaABSDMxADAAExACH"},
                                                   {"gzip", "H4sIAAAAAAACA2NkYGBgYmBoAFIMzEAMAPrrCNoQAAAA"},
                                                   {"zstd", "KLUv/QRYgQAAAQAAAAIAAIAAAAAAAwAAAIyEL0c="}};
    for (const auto& [compression, digits] : forms) {
        const auto xml = [&, compression = compression](const std::string& data) {
            return map_of(tileset() + fmt::format("<layer name=\"Floor\" width=\"2\" height=\"2\"><data "
                                                  "encoding=\"base64\" compression=\"{}\">\n {}\n</data></layer>",
                                                  compression, data));
        };
        EXPECT_EQ(read(xml(digits)).rooms[0].tiles, expected) << compression;
        EXPECT_EQ(color(16, 0), sheet_color(31, 0));
        EXPECT_THAT(refusal(xml(digits.substr(0, 16))), HasSubstr("the layer 'Floor' is damaged"));
    }
    EXPECT_EQ(
        read(
            map_of(
                tileset() +
                R"(<layer width="2" height="2"><data><tile gid="1"/><tile gid="2147483650"/><tile/><tile gid="3"/></data></layer>)"))
            .rooms[0]
            .tiles,
        expected);
    files["sets/t.tsj"] = to_bytes(R"({"tilewidth":16,"tileheight":16,"image":"..\\Tiles.PNG"})");
    EXPECT_EQ(read(R"({"orientation":"orthogonal","width":2,"height":2,"tilewidth":16,"tileheight":16,
        "tilesets":[{"firstgid":1,"source":"sets/t.tsj"}],
        "layers":[{"type":"tilelayer","width":2,"height":2,"data":[1,2147483650,0,3]}]})")
                  .rooms[0]
                  .tiles,
              expected);
    EXPECT_EQ(color(16, 0), sheet_color(31, 0));
    files["room.json"] = files["room.tmj"];
    files["sheet.json"] = to_bytes(R"({"frames":[],"meta":{"layers":[]}})");
    MemoryFiles source(files);
    EXPECT_TRUE(is_tiled_map(source, "room.json"));
    EXPECT_FALSE(is_tiled_map(source, "sheet.json"));
}

TEST_F(TiledMaps, LayersAreCompositedInOrderWithTheirGroups) {
    read(map_of(tileset() + layer({1, 1, 0, 0}) + layer({4, 0, 0, 0}) + R"(<group visible="0">)" + layer({2, 2, 2, 2}) +
                    R"(</group><group opacity="0.5" offsetx="3">)" + layer({0, 0, 0, 3}, R"(offsety="-2")") +
                    "</group>",
                R"(orientation="orthogonal" width="2" height="2" backgroundcolor="#14500a")"));
    EXPECT_EQ(color(2, 2), sheet_color(2, 2));
    EXPECT_EQ(color(2, 9), sheet_color(50, 9));
    EXPECT_EQ(color(2, 20), (Rgb8{20, 80, 10}));
    // Half of the third tile's pixel (1, 6), which is 132, 48, 40.
    EXPECT_EQ(color(20, 20), (Rgb8{76, 64, 25}));
    for (const Surface& tile : map.tiles) ASSERT_TRUE(std::ranges::all_of(tile.cells, &Texel::covered));
}

TEST_F(TiledMaps, TilesetsMayHaveMarginsKeysAndSeparateImages) {
    files["spaced.png"] = png_file(
        paint(20, 11, [](int x, int y) { return x == 12 && y == 3 ? glm::vec4(1, 0, 1, 1) : sheet_pixel(x, y); }));
    files["tall.png"] = png_file(paint(8, 24, sheet_pixel));
    files["spaced.tsx"] = to_bytes(
        R"(<tileset tilewidth="8" tileheight="8" margin="2" spacing="1"><image source="spaced.png" trans="ff00ff"/></tileset>)");
    read(map_of(
        R"(<tileset firstgid="1" source="spaced.tsx"/><tileset firstgid="9"><tile id="5"><image source="tall.png"/></tile></tileset>)"
        R"(<tileset firstgid="50" source="lost.tsx"/>)" +
        layer({2, 0, 0, 14})));
    EXPECT_EQ(color(0, 8), sheet_color(11, 2));
    EXPECT_EQ(color(1, 9), Rgb8{});
    EXPECT_EQ(color(17, 8), sheet_color(1, 0));
    ASSERT_EQ(map.stamps.size(), 3U);
    EXPECT_EQ(map.stamps[2].tiles.height, 3);
    EXPECT_THAT(said, HasSubstr("skipped: lost.tsx"));
    EXPECT_THAT(refusal(map_of(R"(<tileset firstgid="1" source="lost.tsx"/>)" + layer({1, 0, 0, 0}))),
                HasSubstr("'lost.tsx', which is missing"));
    EXPECT_THAT(refusal(map_of(tileset() + layer({5, 0, 0, 0}))), HasSubstr("uses tile 5"));
}

TEST_F(TiledMaps, AnInfiniteMapIsCutToItsTilesAndItsObjectsGoWithIt) {
    read(map_of(tileset() + R"(<layer><data encoding="csv"><chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk>
        <chunk x="0" y="0" width="2" height="1">2,0</chunk></data></layer>
        <objectgroup><object gid="3" x="0" y="0" width="16" height="16"/><object name="Torch 2" x="-4" y="5"/></objectgroup>)",
                R"(orientation="orthogonal" width="900" height="900" infinite="1")"));
    ASSERT_EQ(map.rooms[0].tiles.width, 4);
    EXPECT_EQ(color(1, 1), sheet_color(1, 1));
    EXPECT_EQ(color(17, 17), sheet_color(17, 1));
    EXPECT_EQ(color(17, 1), sheet_color(33, 1));
    EXPECT_EQ(map.rooms[0].lamps.at(0).place, glm::ivec2(12, 21));
}

TEST_F(TiledMaps, AnAnimatedTileHasANumberOfItsOwn) {
    read(map_of(
        tileset(
            R"(<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="250"/></animation></tile>)") +
        layer({1, 2, 3, 1}) + layer({0, 0, 0, 4})));
    const Grid<int>& tiles = map.rooms[0].tiles;
    ASSERT_EQ(map.animations.size(), 4U);
    const TileMap::Animation& first = map.animations[0];
    EXPECT_EQ(first.tile, tiles(0, 0));
    EXPECT_EQ(first.tile, tiles(2, 2));
    EXPECT_NE(first.tile, tiles(2, 0));
    ASSERT_EQ(first.frames.size(), 2U);
    EXPECT_EQ(first.frames[0].tile, tiles(2, 0));
    EXPECT_EQ(first.frames[1].tile, tiles(0, 2));
    EXPECT_EQ(first.frames[1].milliseconds, 250);
    // Under the opaque half of the tile above it, it is still.
    EXPECT_EQ(tiles(2, 3), map.stamps[3].tiles(0, 1));
}

TEST_F(TiledMaps, WallsComeFromLayersTilesShapesAndMasks) {
    const std::string floor = layer({1, 1, 1, 1}), corner = "..##/..##/..../....";
    for (const std::string name : {"Walls", "collision", "CollisionLayer", "stone wall 2"}) {
        read(map_of(tileset() + floor + layer({0, 4, 0, 0}, "visible=\"0\" name=\"" + name + '"')));
        EXPECT_EQ(walls(), corner);
        EXPECT_THAT(said, HasSubstr("walls: 4 cells, from the layer '" + name));
    }
    read(map_of(tileset() + layer({0, 4, 0, 0}, "", properties("solid", "true"))));
    EXPECT_EQ(walls(), "..../..##/..../....");
    const std::string rocks =
        map_of(tileset() + layer({1, 0, 0, 0}, R"(name="Walls")") + layer({0, 2, 0, 0}, R"(name="Rocks")"));
    read(rocks, {{"walls", "rocks"}});
    EXPECT_EQ(walls(), corner);
    read(rocks, {{"walls", "none"}});
    EXPECT_EQ(walls(), "..../..../..../....");
    EXPECT_THAT(refusal(rocks, {{"walls", "Rock"}}), HasSubstr("neither an image nor a layer"));

    read(map_of(
        tileset(
            R"(<tile id="1">)" + properties("Collides", "true") + R"(</tile><tile id="0">)" +
            properties("wall", "false") +
            R"(</tile><tile id="2"><objectgroup><object x="0" y="0" width="7" height="16"/></objectgroup></tile>)") +
        layer({1, 2, 3 | across, 0})));
    EXPECT_EQ(walls(), "..##/..##/.#../.#..");
    EXPECT_TRUE(map.stamps[1].is_wall && !map.stamps[0].is_wall);
    read(map_of(tileset() + floor +
                R"(<objectgroup name="Obstacles"><object x="0" y="0"><polygon points="0,0 17,0 0,17"/></object>
        <object x="8" y="28"><polyline points="0,0 24,0"/></object></objectgroup>)"));
    EXPECT_EQ(walls(), "##../#.../..../.###");

    files["room_walls.png"] = files["tiles.png"];
    read(map_of(tileset() + floor));
    EXPECT_THAT(said, HasSubstr("walls: none found"));
    for (const int side : {2, 4, 32}) {
        files["room_walls.png"] = png_file(
            paint(side, side, [&](int x, int y) { return glm::vec4(glm::vec3(2 * x >= side && 2 * y < side), 1); }));
        read(map_of(tileset() + floor));
        EXPECT_EQ(walls(), corner);
    }
    EXPECT_THAT(refusal(map_of(tileset() + floor), {{"walls", "tiles.png"}}), HasSubstr("not the shape of its map"));
}

TEST_F(TiledMaps, LampsComeFromObjectsTemplatesAndTiles) {
    files["lamp.tx"] =
        to_bytes(R"(<template><object type="light">)" + properties("radius", "30") + "</object></template>");
    read(map_of(tileset(R"(<tile id="1">)" + properties("lamp", "true") + "</tile>") + layer({1, 2, 1, 1}) +
                R"(<objectgroup draworder="index"><object class="Lamp" x="2" y="4" width="8" height="4">)" +
                properties("Height", "9.6") +
                R"(</object><object template="lamp.tx" x="20" y="21"/><object name="light switch" x="1" y="1"/>
                <object name="torch" x="-4" y="-4" width="40" height="40"><ellipse/></object></objectgroup>)"));
    std::vector<std::string> lamps;
    for (const auto& [place, radius, height] : map.rooms[0].lamps) {
        lamps.push_back(fmt::format("{},{} r{} h{}", place.x, place.y, radius.value_or(0), height.value_or(0)));
    }
    EXPECT_THAT(lamps, testing::ElementsAre("24,8 r0 h0", "6,6 r0 h10", "20,21 r30 h0", "16,16 r20 h0"));
    EXPECT_THAT(said, HasSubstr("4, from objects and tile properties"));
}

TEST_F(TiledMaps, OtherGridsAndOversizedMapsAreRefusedByName) {
    for (const std::string grid : {"isometric", "staggered", "hexagonal"}) {
        EXPECT_THAT(refusal(map_of("", "orientation=\"" + grid + '"')), HasSubstr("the map is " + grid));
    }
    EXPECT_THAT(refusal(map_of("", R"(orientation="orthogonal" width="129" height="2")")), HasSubstr("258x4 cells"));
    EXPECT_EQ(read(map_of(tileset(), R"(orientation="orthogonal" width="128" height="128")")).rooms[0].tiles.height,
              256);
}

TEST_F(TiledMaps, RoomsShareOneTilesetWhetherTheyAreMapsOrImages) {
    files["a.tmx"] = to_bytes(map_of(tileset() + layer({1, 2, 2, 2})));
    files["b.tmx"] = to_bytes(map_of(tileset() + layer({2, 3, 1, 1})));
    import({"a.tmx", "b.tmx"});
    EXPECT_EQ(map.rooms.at(1).name, "b");
    EXPECT_EQ(map.rooms[0].tiles(2, 0), map.rooms[1].tiles(0, 0));
    EXPECT_EQ(map.tiles.size(), 15U);
    EXPECT_EQ(map.stamps.size(), 4U);

    files["rooms/1.png"] = png_file(paint(24, 8, [](int x, int y) { return sheet_pixel(x % 16, y); }));
    files["rooms/2.png"] = png_file(paint(8, 12, [](int x, int y) { return sheet_pixel(8 + x, y); }));
    files["rooms/1_collision.png"] = png_file(paint(3, 1, [](int x, int) { return glm::vec4(1, 0, 0, x == 1); }));
    import({"rooms"});
    ASSERT_EQ(map.rooms.size(), 2U);
    EXPECT_THAT(map.rooms[0].tiles.cells, testing::ElementsAre(0, 1, 0));
    EXPECT_THAT(map.rooms[1].tiles.cells, testing::ElementsAre(1, 2));
    EXPECT_EQ(walls(), ".#.");
}

TEST_F(TiledMaps, AnyDamageGivesAMapOrAnError) {
    const std::string whole =
        map_of(tileset(R"(<tile id="0"><animation><frame tileid="1" duration="100"/></animation></tile>)",
                       R"(margin="0" spacing="0")") +
               layer({1, 2, 3, 4}, R"(name="walls" offsetx="1")") +
               R"(<objectgroup><object gid="2" x="3" y="9" width="16" height="16" rotation="30"/></objectgroup>)");
    for (std::size_t kept = 0; kept < whole.size(); kept += 7) {
        EXPECT_THAT(refusal(whole.substr(0, kept)), HasSubstr("room.tmx: "));
    }
    EXPECT_TRUE(rc::check([&] {
        std::string changed = whole;
        const std::size_t at = whole.find_first_of("0123456789", *rc::gen::inRange<std::size_t>(0, whole.rfind('3')));
        changed.replace(at, 1, *rc::gen::element<std::string>("0", "-7", "99999999999", "1e30", "nan", "0.00001", ""));
        const std::string result = refusal(changed);
        RC_ASSERT(result == "accepted" || result.starts_with("room.tmx: "));
    }));
}

TEST_F(TiledMaps, ARoomThatIsNamedByALetterFindsItsOwnMask) {
    files["room_walls.png"] = png_file(Pixels(2, 2, glm::vec4(1)));
    for (const std::string name : {"room_a", "room_c", "room_d", "room_n"}) {
        files[name + ".tmx"] = to_bytes(map_of(tileset() + layer({1, 1, 1, 1})));
        files[name + "_walls.png"] = png_file(paint(2, 2, [](int x, int y) { return glm::vec4(x > y); }));
        import({name + ".tmx"});
        EXPECT_EQ(walls(), "..##/..##/..../....") << name;
    }
}

}  // namespace
}  // namespace lambent::test
