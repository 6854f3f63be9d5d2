// The numbered examples, from each tool chain.
#include <fmt/format.h>

#include <set>

#include "gbc/console_test.h"
#include "gbc_support/debugger.h"
#include "gbc_support/exported.h"
#include "support/workspace.h"

namespace lambent::test {
namespace {

enum class Tools { sdcc, gbdk, rgbds };

struct ExampleCase {
    Tools tools;
    bool small_bank0 = false;
};

std::ostream& operator<<(std::ostream& out, const ExampleCase& given) {
    return out << std::array{"Sdcc", "Gbdk", "Rgbds"}[static_cast<int>(given.tools)]
               << (given.small_bank0 ? "WithASmallBank0" : "");
}

std::size_t colors_in(const Screenshot& screen) { return std::set(screen.cells.begin(), screen.cells.end()).size(); }

// Of red, in a box around a place.
int sum_near(const Screenshot& screen, int x, int y, int reach) {
    int sum = 0;
    for (int i = 0; i < 4 * reach * reach; ++i)
        sum += screen(x - reach + i % (2 * reach), y - reach + i / (2 * reach)) & 31;
    return sum;
}

class ShortExample : public testing::TestWithParam<ExampleCase> {
protected:
    void SetUp() override {
        if (GetParam().tools == Tools::gbdk && !std::getenv("GBDK_HOME")) GTEST_SKIP() << "GBDK_HOME is not set";
        if (GetParam().tools == Tools::rgbds && !find_program("rgbasm", "/usr/bin"))
            GTEST_SKIP() << "RGBDS is not installed";
    }

    gbc::Rom build(const std::string& name) const {
        const std::string tools = GetParam().tools == Tools::rgbds ? "rgbds" : "gbdk", home = tools + '/' + name;
        for (const std::string& part : {tools, std::string("game-boy-art")})
            std::filesystem::copy(source_path("examples/" + part), folder_.path() / part,
                                  std::filesystem::copy_options::recursive);
        if (GetParam().small_bank0) {
            Bytes project = to_bytes("small-bank0 = true\n");
            std::ranges::copy(folder_.read(home + "/lambent.toml"), std::back_inserter(project));
            folder_.write(home + "/lambent.toml", project);
        }
        if (GetParam().tools == Tools::sdcc) {
            const std::filesystem::path own = folder_.path() / home;
            return build_with_sdcc(own / "main.c", export_project(own / "lambent.toml"));
        }
        if (GetParam().small_bank0 && tools == "rgbds") {
            const Bytes bytes = folder_.read(home + "/main.asm");
            std::string source(bytes.begin(), bytes.end());
            constexpr std::string_view call = "call shield_init";
            if (const std::size_t at = source.find(call); at != std::string::npos)
                source.replace(at, call.size(), "SHIELD_INIT");
            folder_.write(home + "/main.asm", to_bytes(source));
        }
        folder_.run(find_program("make", "/usr/bin").value(),
                    {"-C", tools, name + "/game.gbc", "LAMBENT=" BUILD_FOLDER "/lambent"});
        return {folder_.read(home + "/game.gbc"), tools == "rgbds"
                                                      ? symbols_from_sym(folder_.read(home + "/game.sym"))
                                                      : symbols_from_noi(folder_.read(home + "/game.noi"))};
    }

private:
    ScratchFolder folder_;
};

TEST_P(ShortExample, TheLightGoesRoundAnObject) {
    Debugger console(build("01-object"), 0);
    console.run(20);
    std::set<bool> left_is_brighter;
    for (int half = 0; half < 2; ++half, console.run(128)) {
        EXPECT_GT(colors_in(console.screen()), 12);
        left_is_brighter.insert(sum_near(console.screen(), 77, 72, 2) > sum_near(console.screen(), 84, 72, 2));
    }
    EXPECT_EQ(left_is_brighter.size(), 2);
    EXPECT_EQ(console.lost_writes(), 0);
}

TEST_P(ShortExample, ATorchFlickersAndAFadeEndsInBlack) {
    Debugger console(build("02-light-and-fade"), 0);
    console.run(50);
    std::set<int> brightnesses;
    for (int i = 0; i < 8; ++i, console.run(4)) brightnesses.insert(sum_near(console.screen(), 80, 72, 20));
    EXPECT_GT(brightnesses.size(), 3);
    console.run(30, button::a);
    EXPECT_TRUE(same_picture(console.screen(), Screenshot(160, 144, 0)));
    EXPECT_EQ(console.lost_writes(), 0);
}

TEST_P(ShortExample, AGhostComesOutOfTheDark) {
    Debugger console(build("03-sprites"), 0);
    console.run(20);
    const glm::ivec2 ghost = GetParam().tools == Tools::rgbds ? glm::ivec2(128, 80) : glm::ivec2(136, 60);
    const int dark = sum_near(console.screen(), ghost.x, ghost.y, 4);
    console.run(100);
    EXPECT_GT(dark, 0);
    EXPECT_GT(sum_near(console.screen(), ghost.x, ghost.y, 4), 2 * dark);
    EXPECT_EQ(console.lost_writes(), 0);
}

TEST_P(ShortExample, AnItemLeavesNothingOfTheLastOverTheWall) {
    if (GetParam().tools == Tools::rgbds) GTEST_SKIP() << "this one is only for GBDK-2020";
    Debugger console(build("04-items"), 0);
    console.run(20);
    const Screenshot first = console.screen();
    Screenshot bare(160, 144);
    for (int i = 0; i < 160 * 144; ++i) bare.cells[i] = first(i % 8, i / 160 % 8);
    const auto expect_wall_around = [&](const std::string& item) {
        const Surface art = load_views(source_path("examples/game-boy-art/" + item + ".png"), {}).views[0];
        const Screenshot screen = console.screen();
        const auto covers = [&](int x, int y) { return art.contains(x - 56, y - 48) && art(x - 56, y - 48).covered(); };
        Grid<char> shared(20, 18);
        for (int i = 0; i < 160 * 144; ++i) shared(i % 160 / 8, i / 160 / 8) |= covers(i % 160, i / 160) ? 1 : 0;
        int wrong = 0, covered = 0, edge_pixels = 0, edge_error = 0;
        for (int i = 0; i < 160 * 144; ++i) {
            const int x = i % 160, y = i / 160;
            if (covers(x, y) || !shared(x / 8, y / 8)) {
                (covers(x, y) ? covered : wrong) += screen.cells[i] != bare.cells[i];
                continue;
            }
            ++edge_pixels;
            edge_error += std::abs((screen.cells[i] & 31) - (bare.cells[i] & 31));
        }
        EXPECT_EQ(wrong, 0) << item;
        // The wall's two reds are seven levels apart, and a cell on the outline may have room for only one.
        EXPECT_LT(edge_error, 2 * edge_pixels) << item;
        EXPECT_GT(covered, 600) << item;
    };
    expect_wall_around("shield");
    console.run(12, button::a);
    expect_wall_around("gem");
    console.run(12, button::down);
    EXPECT_TRUE(same_picture(console.screen(), bare));
    console.run(12, button::a);
    expect_wall_around("shield");
}

INSTANTIATE_TEST_SUITE_P(, ShortExample,
                         testing::Values(ExampleCase{Tools::sdcc}, ExampleCase{Tools::sdcc, true},
                                         ExampleCase{Tools::gbdk}, ExampleCase{Tools::gbdk, true},
                                         ExampleCase{Tools::rgbds}, ExampleCase{Tools::rgbds, true}),
                         testing::PrintToStringParamName());

// The sprites' example has a hero and six enemies. This counts all of Lambent's routines, and none of the game's.
TEST(SpriteExample, TakesNoMoreThanTheManualSays) {
    const std::filesystem::path home = source_path("examples/gbdk/03-sprites");
    Debugger console(build_with_sdcc(home / "main.c", export_project(home / "lambent.toml")), 0);
    console.run(20);
    std::set<int> entries;
    for (const char* name :
         {"lambent_place_light", "lambent_light_at", "monk_sprite", "ghost_sprite", "lambent_work", "lambent_present"})
        entries.insert(console.address_of(name));
    constexpr int frames = 256;
    int total = 0, most = 0, in_frame = 0, return_address = 0;
    for (int frame = 0; frame < frames; ++frame, total += in_frame, most = std::max(most, std::exchange(in_frame, 0))) {
        console.trace(1, 0, [&](const Debugger::Step& step) {
            if (return_address) in_frame += step.cycles;
            if (step.pc == return_address) return_address = 0;
            if (!return_address && entries.contains(step.pc))
                return_address = console.peek(step.sp) | console.peek(step.sp + 1) << 8;
        });
    }
    RecordProperty("mean_cycles", total / frames);
    RecordProperty("most_cycles", most);
    EXPECT_GT(total / frames, 5000);
    EXPECT_LE(total / frames, 14000);
    EXPECT_LE(most, 32000);
}

}  // namespace
}  // namespace lambent::test
