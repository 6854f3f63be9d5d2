#include <list>

#include "gbc/console_test.h"
#include "gbc_support/game_watch.h"
#include "support/workspace.h"

// A game with three separate exports, from each tool chain.
namespace lambent::test {
namespace {

class Torch : public testing::Test {
protected:
    // A copy of the game, whose statue finds the teapot of this build.
    Torch() {
        std::filesystem::create_directories(home.parent_path());
        std::filesystem::copy(source_path("tests/gbc_support/torch"), home, std::filesystem::copy_options::recursive);
        std::filesystem::create_directory_symlink(BUILD_FOLDER, folder.path() / "build");
    }

    void export_all(gbc::Toolchain tools, bool fixed_banks = false) {
        int bank = 1;
        for (const std::string name : {"floor", "statue", "orb"}) {
            const Flags flags = fixed_banks ? Flags{{"first-bank", std::to_string(bank)}} : Flags{};
            exports.push_back(&kept.emplace_back(home / (name + ".toml"), flags, name, tools));
            bank += exports.back()->exported.bank_count();
        }
    }

    Bytes make(const std::string& tools, const std::string& file) const {
        folder.run(find_program("make", "/usr/bin").value(), {"-C", home / tools, "LAMBENT=" BUILD_FOLDER "/lambent"});
        return folder.read(home / tools / file);
    }

    // With the torch at rest. Its own sprite is left out.
    void check_picture(const GameWatch& game) const {
        const glm::ivec2 torch(game.word("torch_x") & 255, game.word("torch_y") & 255);
        const glm::ivec2 camera = glm::clamp(torch - glm::ivec2(80, 72), {}, {96, 112});
        const Screenshot screen = game.console.screen();
        Screenshot expected(screen.width, screen.height);
        const auto paint = [&](const Exported& thing, glm::ivec2 corner, glm::ivec2 middle) {
            const gbc::Pose pose = game.drawn_pose(thing.exported.symbol);
            const glm::vec3 to_torch = glm::normalize(glm::vec3(torch.x - middle.x, middle.y - torch.y, 32));
            EXPECT_GT(glm::dot(pose.light.direction(), to_torch), 0.997F) << thing.exported.symbol;
            thing.paint(pose, corner - camera, expected);
        };
        expected.cells.assign(expected.cells.size(), gbc::nearest_color(to_linear({0x18, 0x14, 0x28}), Lcd::corrected));
        paint(*exports[0], {0, 0}, {128, 128});
        paint(*exports[1], {104, 88}, {128, 112});
        for (const int x : {56, 80}) paint(*exports[2], {x, 152}, {76, 160});
        for (int i = 0; i < 64; ++i) {
            const glm::ivec2 place = torch - camera + glm::ivec2(i % 8 - 4, i / 8 - 4);
            expected(place.x, place.y) = screen(place.x, place.y);
        }
        EXPECT_TRUE(same_picture(screen, expected)) << "with the torch at " << torch.x << ", " << torch.y;
    }

    void play(const gbc::Rom& rom) const {
        for (const Exported* thing : exports)
            EXPECT_EQ(encoding_difference(thing->exported, rom), "") << thing->exported.symbol;
        GameWatch game(rom, exports);
        game.run(40);
        check_picture(game);
        const std::int64_t cycles = game.cycles;
        const int ticks = game.word("ticks"), vblanks = game.word("sys_time");
        const int torch_x = game.word("torch_x") & 255;
        int frames = 0;
        for (const int buttons : {button::down, button::right | button::a, button::right | button::up}) {
            game.run(50, buttons);
            game.run(6);
            frames += 56;
            check_picture(game);
        }
        EXPECT_NE(game.drawn_pose("statue").view, 0);
        // The game moves a pixel in each round of its loop, so that never took two frames.
        EXPECT_NEAR(game.word("torch_x") & 255, torch_x + 100, 1);
        EXPECT_EQ(game.word("sys_time") - vblanks, frames);
        EXPECT_NEAR(game.word("ticks") - ticks, static_cast<double>(game.cycles - cycles) / (32 * 1024), 1);
        EXPECT_EQ(game.broken_promises(), "");
    }

    ScratchFolder folder;
    std::filesystem::path home = folder.path() / "tests/gbc_support/torch";
    std::list<Exported> kept;
    std::vector<const Exported*> exports;
};

TEST_F(Torch, PlaysWhenBuiltWithSdccAlone) {
    export_all(gbc::Toolchain::gbdk, true);
    Artifacts files;
    for (const Exported* thing : exports) files.merge(thing->files());
    play(build_with_sdcc(home / "gbdk/main.c", files));
}

TEST_F(Torch, PlaysWhenBuiltWithGbdk) {
    if (!std::getenv("GBDK_HOME")) GTEST_SKIP() << "GBDK_HOME is not set";
    export_all(gbc::Toolchain::gbdk);
    play({make("gbdk", "torch.gbc"), symbols_from_noi(make("gbdk", "torch.noi"))});
}

TEST_F(Torch, PlaysWhenBuiltWithRgbds) {
    if (!find_program("rgbasm", "/usr/bin")) GTEST_SKIP() << "RGBDS is not installed";
    export_all(gbc::Toolchain::rgbds);
    play({make("rgbds", "torch.gbc"), symbols_from_sym(make("rgbds", "torch.sym"))});
}

}  // namespace
}  // namespace lambent::test
