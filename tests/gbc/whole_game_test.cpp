#include <fmt/format.h>
#include <gmock/gmock.h>

#include "driver/compile.h"
#include "driver/load_project.h"
#include "gbc_support/exported.h"
#include "process/disk_files.h"
#include "support/workspace.h"

namespace lambent::test {
namespace {

using testing::HasSubstr;

class WholeGameProject : public testing::Test {
protected:
    WholeGameProject() { std::filesystem::copy(source_path("examples/game-boy-art"), work.path()); }

    ProgramRun run(const std::string& text, std::vector<std::string> flags = {}) const {
        flags.insert(flags.begin(),
                     {"export", work.write("lambent.toml", to_bytes(text)), "--for", "gbdk", "-o", work.path("lit")});
        return run_lambent(flags);
    }
    Compilation compiled(const std::string& text) const {
        DiskFiles files;
        Project project = load_project(files, {work.write("lambent.toml", to_bytes(text))}, {}, true);
        project.target = Target::gbdk;
        project.name = "assets";
        return compile(project, files);
    }
    static std::string sprite(const std::string& name, const std::string& more = "") {
        return fmt::format("[assets.{}]\ninput = 'ghost.png'\nframe = '16x16'\nengine = 'sprite'\n{}\n", name, more);
    }

    Workspace work;
};

TEST_F(WholeGameProject, AssetsThatMeetShareNothingWithEachOtherOrTheGame) {
    const Compilation game = compiled(sprite("hero") + sprite("bat", "copies = 6") + sprite("rat", "copies = 3") + R"(
[assets.shield]
input = "shield.png"
at = [0, 2]
[assets.gem]
input = "gem.png"
at = [10, 2]
[reserved]
bank1-tiles = "240-250"
bank1-sprite-tiles = "100-127"
palettes = [0, 7]
[scenes]
cave = ["hero", "bat", "shield", "gem"]
cellar = ["hero", "rat"]
)");
    ASSERT_EQ(game.scenes.size(), 2);
    for (const SceneMap& scene : game.scenes) {
        for (const SceneMap::Owner& one : scene.owners) {
            EXPECT_FALSE(one.claims.empty());
            for (const SceneMap::Owner& other : scene.owners) {
                for (const Claim& claim : &one == &other ? std::vector<Claim>{} : one.claims)
                    EXPECT_TRUE(std::ranges::none_of(other.claims,
                                                     [&](const Claim& their) { return their.collides_with(claim); }))
                        << one.name << " and " << other.name << ": " << claim.what();
            }
        }
    }
    EXPECT_THAT(game.scenes[0].palettes(Claim::Kind::background_palettes),
                testing::ElementsAre(0, 3, 3, 3, 4, 4, 4, 0));
    EXPECT_THAT(game.scenes[0].palettes(Claim::Kind::sprite_palettes), testing::ElementsAre(0, 1, 2, 2, 2, 2, 2, 2));
}

TEST_F(WholeGameProject, TwentyItemsAndAHundredRoomsTakeTheRamOfOne) {
    std::string text = "[scenes]\nshop = ['item*']\ndungeon = ['hero', 'room*']\n" + sprite("hero");
    for (int i = 0; i < 20; ++i)
        text += fmt::format("[assets.item{}]\ninput = 'gem.png'\nsize = '16x16'\nengine = 'hicolor'\n", i);
    for (int i = 0; i < 100; ++i) text += fmt::format("[assets.room{}]\ninput = 'monk.png'\nlayer = 'map'\n", i);
    const Compilation game = compiled(text);
    EXPECT_EQ(game.assets.size(), 121);
    EXPECT_LT(game.report.number("ram_bytes"), 2500);
    EXPECT_LE(game.report.number("bank0_bytes"), 1024);
}

TEST_F(WholeGameProject, ASmallBank0TakesUnder100Bytes) {
    EXPECT_LT(compiled("small-bank0 = true\n" + sprite("hero") + sprite("bat")).report.number("bank0_bytes"), 100);
}

TEST_F(WholeGameProject, SpritesCanShareTheirPalettes) {
    const Compilation game =
        compiled(sprite("bat", "copies = 3") + sprite("rat", "copies = 3\nshare-palettes = 'bat'"));
    const auto palettes_of = [&](int owner) {
        return *std::ranges::find(game.scenes[0].owners[owner].claims, Claim::Kind::sprite_palettes, &Claim::kind);
    };
    EXPECT_EQ(palettes_of(1), palettes_of(2));
    const auto colors_of = [&](const std::string& name) {
        const Bytes& bytes = game.artifacts.at(name + "_bank1.s");
        const std::string text(bytes.begin(), bytes.end());
        return text.substr(text.find(name + "_palettes:") + name.size(), 600);
    };
    EXPECT_EQ(colors_of("bat"), colors_of("rat"));
}

TEST_F(WholeGameProject, MistakesAreNamed) {
    const std::string two = "[assets.a]\ninput = 'gem.png'\n[assets.b]\ninput = 'shield.png'\n";
    EXPECT_THAT(run(two).err, HasSubstr("asset b needs map $9800's row"));
    EXPECT_THAT(run(two + "[scenes]\nx = ['a', 'c']").err, HasSubstr(":6: x: no asset is called 'c'"));
    EXPECT_THAT(run(two + "[scenes]\nx = ['a', ['a', 'b']]").err, HasSubstr("lists a twice"));
    EXPECT_THAT(run(two + "[reserved]\ntile = 3").err, HasSubstr("tiles"));
    EXPECT_THAT(run(two + "share-palettes = 'a'").err, HasSubstr("only the sprite engine's"));
    EXPECT_THAT(run("[assets.a]\nsize = '8x8'").err, HasSubstr("names no input"));
    EXPECT_THAT(run(sprite("a") + "[reserved]\nram = 7500").err, HasSubstr("bytes of work RAM"));
    EXPECT_THAT(run(sprite("a", "lock = '123456'")).err, HasSubstr("no pixel has the locked colour 123456"));
    EXPECT_THAT(run_lambent({"build", work.path("lambent.toml"), "-o", work.path("a.gbc")}).err,
                HasSubstr("can only be exported"));
}

TEST_F(WholeGameProject, ItsReportDrawsEachSceneAndARemovedAssetLeavesNoFiles) {
    const ProgramRun first =
        run(sprite("hero") + sprite("bat") + "[scenes]\n'<cave>' = ['hero', 'bat']", {"--report", work.path("r.html")});
    ASSERT_EQ(first.exit_code, 0) << first.err;
    EXPECT_THAT(work.read_text("r.html"), HasSubstr(";</h2>\n<div class=scene><figure><svg"));
    EXPECT_THAT(work.read_text("r.html"), testing::Not(HasSubstr("<cave>")));
    ASSERT_TRUE(std::filesystem::exists(work.path("lit/bat_bank1.s")));
    ASSERT_EQ(run(sprite("hero")).exit_code, 0);
    EXPECT_FALSE(std::filesystem::exists(work.path("lit/bat_bank1.s")));
}

TEST_F(WholeGameProject, ALockedColorIgnoresTheLight) {
    const Compilation lit = compiled(sprite("a", "lock = 'e0f0ff'\nlcd = 'raw'\nambient = '000000'"));
    const Bytes& bytes = lit.artifacts.at("a_bank1.s");
    const std::string text(bytes.begin(), bytes.end());
    // The first four are for no light at all.
    EXPECT_THAT(text.substr(text.find("a_palettes:"), 60), HasSubstr("0x7FBB"));
}

}  // namespace
}  // namespace lambent::test
