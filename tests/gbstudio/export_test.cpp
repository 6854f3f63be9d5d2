#include <gmock/gmock.h>

#include "gbstudio/game.h"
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
    ASSERT_EQ(export_plugin({background("crypt"), background("yard"), path("game/assets/sprites/hero.png")}).err, "");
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

TEST_F(PluginExport, RefusalsNameTheFix) {
    const std::string crypt = background("crypt"), scene = "project/scenes/crypt/scene.gbsres";
    EXPECT_THAT(refusal({crypt, "--palettes", "1-3"}), HasSubstr("--palettes is not for GB Studio"));
    EXPECT_THAT(refusal({path("game/assets/ui/frame.png")}), HasSubstr("assets/backgrounds"));
    EXPECT_THAT(run_lambent({"export", crypt, "--for", "gbstudio", "-o", path("game/plugins")}).err,
                HasSubstr("plugins/lambent"));
    edit(scene, "TOPDOWN", "LOGO");
    EXPECT_THAT(refusal({crypt}), HasSubstr("not a logo"));
    edit(scene, R"("collisions": ")", R"("collisions": "0fffffffff+)");
    EXPECT_THAT(refusal({crypt}), AllOf(HasSubstr("scene.gbsres"), HasSubstr("too many cells")));
    edit("project/settings.gbsres", "mixed", "mono");
    EXPECT_THAT(refusal({crypt}), HasSubstr("Color Mode"));
    edit("torchlight.gbsproj", "4.2.0", "4.1.0");
    EXPECT_THAT(refusal({crypt}), AllOf(HasSubstr("4.1.0"), HasSubstr("GB Studio 4.2")));
}

}  // namespace
}  // namespace lambent::test
