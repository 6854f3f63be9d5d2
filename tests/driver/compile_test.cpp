#include "driver/compile.h"

#include <gmock/gmock.h>

#include "base/error.h"
#include "driver/load_project.h"
#include "driver/memory_files.h"
#include "small_inputs.h"

namespace lambent::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Compile : public testing::Test {
protected:
    Project project_file(const std::string& text, Target target = Target::gbc_rom, const Settings& flags = {}) {
        files.add("lambent.toml", to_bytes(text));
        Project project = load_project(files, {"lambent.toml"}, flags);
        project.target = target;
        return project;
    }

    MemoryFiles files{small_inputs()};
};

TEST_F(Compile, KnowsWhatItReadAndWhatItLookedFor) {
    const Compilation compilation = compile({.inputs = {"ball_n.png"}}, files);
    EXPECT_EQ(compilation.artifacts.at(main_artifact).size(), compilation.report.number("rom_bytes"));
    EXPECT_THAT(files.were_read(), testing::ElementsAre("ball.png", "ball_n.png"));
    EXPECT_THAT(files.were_sought(), testing::Contains("."));

    EXPECT_THROW(compile({.inputs = {"bare.obj"}}, files), Error);
    EXPECT_THAT(files.were_sought(), testing::Contains("absent.png"));
}

TEST_F(Compile, AProjectFileMayHoldKeysForEveryTarget) {
    const std::string plain = "input = 'gem.gltf'\n", gbc = "size = 16\nviews = 1\n", n64 = "texture-bytes = 2048\n";
    const auto made = [&](const std::string& text, Target target) {
        return compile(project_file(text, target), files).artifacts;
    };
    EXPECT_EQ(made(plain + gbc + n64 + "palettes = '2-3'", Target::gbc_rom), made(plain + gbc, Target::gbc_rom));
    EXPECT_EQ(made(plain + gbc + n64 + "engine = 'palette'", Target::n64_rom), made(plain + n64, Target::n64_rom));
}

TEST_F(Compile, AKeyWithNoEffectIsNamedAndItsFlagRefused) {
    const std::string classic = "input = 'ball_n.png'\nlook = 'classic'\n";
    EXPECT_THAT(compile(project_file(classic + "toon = 3"), files).report.lines,
                testing::Contains(testing::Pair("not used", HasSubstr("toon has no effect with --look classic"))));
    EXPECT_THAT(
        [&] {
            compile(project_file(classic, Target::gbc_rom, {{"toon", "3"}}), files);
        },
        ThrowsMessage<UsageError>("--toon has no effect with --look classic"));
    EXPECT_THAT([&] { compile(project_file(classic + "engine = 'palette'"), files); },
                ThrowsMessage<UsageError>(HasSubstr("look is not for the palette engine")));
}

TEST_F(Compile, AFlagIsRefusedBeforeTheInputIsLoaded) {
    for (const Target target : {Target::gbc_rom, Target::n64_rom}) {
        Project project = load_project(files, {"gem.gltf"}, {{"first-tile", "3"}});
        project.target = target;
        EXPECT_THROW(compile(project, files), UsageError);
    }
    EXPECT_THAT(files.were_read(), testing::Not(testing::Contains("gem.bin")));
}

TEST_F(Compile, AColourInTomlIsTheDigitsThatWereWritten) {
    const auto background = [&](const std::string& value) {
        return project_file("input = 'a'\nbackground = " + value).light.background;
    };
    for (const char* blue : {"0x0000ff", "0x0000FF", "0x00f", "'0000ff'", "'#00f'"})
        EXPECT_EQ(background(blue), (Rgb8{0, 0, 255})) << blue;
    EXPECT_EQ(background("112233"), (Rgb8{0x11, 0x22, 0x33}));
    for (const char* wrong : {"0xff", "100e03", "0o377", "0b11111111"}) EXPECT_THROW(background(wrong), Error) << wrong;
    const Project project = project_file(
        "input = 'a'\ncolors = [0x000000, 0x0000ff, 0x00ff00, 'fff']\nmap = 0x9c00\n[parts.A]\ncolor = 0x000100");
    EXPECT_EQ(project.gbc.colors.value()[1], (Rgb8{0, 0, 255}));
    EXPECT_EQ(project.game.map, 0x9C00);
    EXPECT_EQ(project.input.parts.at(0).color, (Rgb8{0, 1, 0}));
}

}  // namespace
}  // namespace lambent::test
