#include <gmock/gmock.h>

#include "gbstudio/art.h"
#include "gbstudio/sample_game.h"
#include "import/image/image_file.h"

namespace lambent::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class PluginExport : public testing::Test, public SampleGame {
protected:
    Artifacts users_files() const {
        Artifacts files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(path("game"))) {
            const std::string name = entry.path().lexically_relative(path()).string();
            if (entry.is_regular_file() && !name.starts_with("game/plugins/")) files[name] = read(name);
        }
        return files;
    }

    std::string refusal(std::vector<std::string> arguments) const {
        const ProgramRun run = export_plugin(std::move(arguments));
        EXPECT_NE(run.exit_code, 0);
        EXPECT_FALSE(std::filesystem::exists(path("game/plugins/lambent/plugin.json")));
        return run.err;
    }
};

TEST_F(PluginExport, ChangesNoFileOfTheUsersAndRemovesItsOwnOldOnes) {
    const Artifacts before = users_files();
    const std::string second = path("game/plugins/lambent/engine/src/lambent/lambent2_bank1.s");
    ASSERT_EQ(export_plugin({background("crypt"), background("yard"), hero()}).err, "");
    EXPECT_TRUE(std::filesystem::exists(second));
    ASSERT_EQ(export_plugin({background("yard")}).err, "");
    EXPECT_FALSE(std::filesystem::exists(second));
    EXPECT_EQ(users_files(), before);
}

TEST_F(PluginExport, ReadsColoursAndWallsFromTheProject) {
    edit("project/scenes/crypt/scene.gbsres", R"("paletteIds": [])", R"("paletteIds": ["", "grass"])");
    DiskFiles files;
    const gbstudio::Game game(files, path("game"));
    const gbstudio::Scene& crypt = game.scenes.at(0);
    const Picture painted = paint(load_image(files, background("crypt")), game.backgrounds.at(0), crypt);
    // A wall's lightest shade in the scene's own palette, and the floor's second in the game's default.
    EXPECT_EQ(painted(0, 0), (Rgb8{0xC8, 0xE8, 0x90}));
    EXPECT_EQ(painted(17, 17), (Rgb8{0xA0, 0x98, 0x88}));
    EXPECT_TRUE(crypt.is_wall(1, 2));
    EXPECT_FALSE(crypt.is_wall(2, 2));
}

TEST_F(PluginExport, AProjectFileGivesTheSamePluginAsItsFlags) {
    const auto plugin_from = [&](const std::vector<std::string>& arguments) {
        EXPECT_EQ(export_plugin(arguments).err, "");
        return read_text("game/plugins/lambent/engine/src/lambent/lambent_tables.c") +
               read_text("game/plugins/lambent/events/eventLambentActor.js");
    };
    const std::string flags =
        plugin_from({background("yard"), hero(), goblet(), "--radius=24", "--size=32x32", "--views=4"});
    EXPECT_THAT(flags, AllOf(HasSubstr("goblet, in Treasure"), HasSubstr("\"radius\": 24"), HasSubstr("\"hero\"")));
    EXPECT_EQ(flags, plugin_from({write("game/list.toml", to_bytes(R"(format = 1
input = ["assets/backgrounds/yard.png", "assets/sprites/hero.png", "models/goblet.obj"]
radius = 24
size = "32x32"
views = 4
)"))}));
    EXPECT_EQ(flags, plugin_from({write("game/assets.toml", to_bytes(R"(format = 1
[assets.yard]
input = "assets/backgrounds/yard.png"
radius = 24
[assets.hero]
input = "assets/sprites/hero.png"
[assets.goblet]
input = "models/goblet.obj"
size = "32x32"
views = 4
)"))}));
}

TEST_F(PluginExport, AnObjectWithNoRoomNamesTheFix) {
    const std::string scene = "project/scenes/treasure/scene.gbsres";
    EXPECT_THAT(refusal({goblet(), "--palette-count", "6"}), HasSubstr("leaves 5"));
    EXPECT_THAT(refusal({goblet(), "--views", "2", "--size", "160x144"}), HasSubstr("smaller with --size\n"));
    edit(scene, R"("x": 6)", R"("x": 13)");
    EXPECT_THAT(refusal({goblet(), "--views", "2"}), HasSubstr("X of at most 12"));
    edit(scene, "niche-art", "yard-art");
    EXPECT_THAT(refusal({goblet()}), HasSubstr("160x144"));
    edit(scene, R"("object": "goblet")", R"("object": "goblet", "__comment": true)");
    EXPECT_THAT(export_plugin({goblet(), "--report", path("report.html")}).out, HasSubstr("in no scene yet"));
}

TEST_F(PluginExport, SaysWhichReplacedTilesWillStandStill) {
    add_tileset();
    add_event("yard", "CALL_CUSTOM_EVENT", R"("customEventId": "open")");
    write("game/project/scripts/open.gbsres", to_bytes(R"({"_resourceType": "script", "id": "open", "script": [
        {"command": "EVENT_CALL_CUSTOM_EVENT", "args": {"customEventId": "open"}},
        {"command": "EVENT_REPLACE_TILE_XY", "args": {"x": 4, "y": 4, "tilesetId": "door"}},
        {"command": "EVENT_REPLACE_TILE_XY", "args": {"x": {"type": "variable", "value": "1"}, "y": 4}}]})"));
    EXPECT_THAT(export_plugin({background("yard"), "--radius", "72"}).out,
                AllOf(HasSubstr("replaced  1 "), HasSubstr("not a plain number")));
}

TEST_F(PluginExport, RefusalsNameTheFix) {
    const std::string crypt = background("crypt"), scene = "project/scenes/crypt/scene.gbsres";
    EXPECT_THAT(refusal({crypt, "--palettes", "1-3"}), HasSubstr("--palettes is not for GB Studio"));
    EXPECT_THAT(refusal({path("game/assets/ui/frame.png")}), HasSubstr("assets/backgrounds"));
    EXPECT_THAT(run_lambent({"export", crypt, "--for", "gbstudio", "-o", path("game/plugins")}).err,
                HasSubstr("plugins/lambent"));
    EXPECT_THAT(refusal({hero()}), HasSubstr("background too"));
    EXPECT_THAT(refusal({crypt, "--size", "32x32"}), HasSubstr("--size"));
    EXPECT_THAT(refusal({crypt, "--palette-count", "2"}), HasSubstr("only for models"));
    edit(scene, "TOPDOWN", "LOGO");
    EXPECT_THAT(refusal({crypt}), HasSubstr("not a logo"));
    edit(scene, R"("collisions": ")", R"("collisions": "0fffffffff+)");
    EXPECT_THAT(refusal({crypt}), AllOf(HasSubstr("scene.gbsres"), HasSubstr("too many cells")));
    write("game/assets/engine/engine.json", to_bytes(R"({"version": "4.1.0-e2"})"));
    EXPECT_THAT(refusal({crypt}), AllOf(HasSubstr("4.1.0-e2"), HasSubstr("eject the engine again")));
    std::filesystem::remove_all(path("game/assets/engine"));
    edit("project/settings.gbsres", "mixed", "mono");
    EXPECT_THAT(refusal({crypt}), HasSubstr("Color Mode"));
    edit("torchlight.gbsproj", "4.2.0", "4.1.0");
    EXPECT_THAT(refusal({crypt}), AllOf(HasSubstr("4.1.0"), HasSubstr("GB Studio 4.2")));
}

}  // namespace
}  // namespace lambent::test
