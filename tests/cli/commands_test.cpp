#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "cli/program.h"
#include "encode/html.h"
#include "encode/png.h"
#include "import/image/image_file.h"
#include "support/loading.h"
#include "support/workspace.h"

namespace lambent::test {
namespace {

using testing::HasSubstr;

class Commands : public testing::Test, public Workspace {
protected:
    Commands() { write("ball.png", ball(24, 24)); }

    static Bytes ball(int width, int height) {
        Picture picture(width, height, {128, 128, 128});
        for (int i = 0; i < width * height; ++i) {
            const int row = i / width;
            const double x = (2 * (i % width) + 1.0) / width - 1, y = 1 - (2 * row + 1.0) / height;
            const auto byte = [](double n) { return static_cast<std::uint8_t>(127.5 * n + 128); };
            if (x * x + y * y < 1) picture.cells[i] = {byte(x), byte(y), byte(0.999 * std::sqrt(1 - x * x - y * y))};
        }
        return encode_png(picture);
    }

    ProgramRun build(std::vector<std::string> flags, const std::string& input = "ball.png") const {
        flags.insert(flags.begin(), {"build", path(input), "-o", path("out.gbc")});
        return run_lambent(flags);
    }

    std::ptrdiff_t files() const { return std::distance(std::filesystem::directory_iterator(path()), {}); }
};

TEST_F(Commands, BuildWritesARomItsSymbolsAndAReport) {
    const ProgramRun run = build({"--report", path("out.json"), "--symbols", path("out.sym"), "--look", "classic"});
    ASSERT_EQ(run.exit_code, 0) << run.err;
    for (const char* text :
         {"engine  compiled: the classic", "tiles", "32 KiB", "of a frame", "59.7 pictures", "wrong shade"}) {
        EXPECT_THAT(run.out, HasSubstr(text));
    }
    const auto report = nlohmann::json::parse(read_text("out.json"));
    EXPECT_EQ(report["engine"], "compiled");
    EXPECT_EQ(report["rom_bytes"], read("out.gbc").size());
    EXPECT_EQ(report["tiles"], 12);
    EXPECT_THAT(read_text("out.sym"), HasSubstr("00:0040 viewer_vblank\n"));
}

TEST_F(Commands, TheHeaderIsValidWhateverTheTitle) {
    ASSERT_EQ(build({"--title", "Café \"$(x)\" and more"}).exit_code, 0);
    const Bytes rom = read("out.gbc");
    ASSERT_EQ(build({"--title", "Cafe\u0301 \"$(x)\" and more"}).exit_code, 0);
    EXPECT_EQ(read("out.gbc"), rom);
    EXPECT_EQ(std::string(&rom[0x134], &rom[0x13F]), "CAF_ \"$(X)\"");
    EXPECT_EQ(rom[0x143], 0xC0);
    EXPECT_EQ(rom[0x147], 0x19);
    EXPECT_EQ(32768U << rom[0x148], rom.size());
    EXPECT_EQ(std::accumulate(&rom[0x134], &rom[0x14E], 25) % 256, 0);
    EXPECT_EQ((std::accumulate(rom.begin(), rom.end(), 0) - rom[0x14E] - rom[0x14F]) % 65536,
              rom[0x14E] << 8 | rom[0x14F]);
}

TEST_F(Commands, PreviewShowsTheColoursThatWereAskedFor) {
    for (const char* lcd : {"raw", "corrected"}) {
        ASSERT_EQ(build({"--background", "4080a0", "--lcd", lcd}).exit_code, 0);
        ASSERT_EQ(run_lambent({"preview", path("out.gbc"), "-o", path("out.png")}).exit_code, 0);
        const Image image = disk_image(path("out.png"));
        ASSERT_EQ(image.width, 160);
        for (int channel = 0; channel < 3; ++channel)
            EXPECT_NEAR(255 * image(0, 0)[channel], (std::array{0x40, 0x80, 0xA0})[channel], 7);
        EXPECT_GT(image(76, 68).g, image(86, 78).g + 0.1F) << "the light is at the upper left";
    }
}

TEST_F(Commands, PreviewFilmsTheShow) {
    ASSERT_EQ(build({}).exit_code, 0);
    ASSERT_EQ(run_lambent({"preview", path("out.gbc"), "-o", path("out.GIF")}).exit_code, 0);
    const std::string gif = read_text("out.GIF");
    EXPECT_TRUE(gif.starts_with("GIF89a"));
    int frames = 0;
    for (auto at = gif.find("\x21\xF9\x04"); at != std::string::npos; at = gif.find("\x21\xF9\x04", at + 1)) ++frames;
    EXPECT_GT(frames, 100);
}

TEST_F(Commands, PreviewNamesAFileThatIsNoRom) {
    const ProgramRun run = run_lambent({"preview", path("ball.png"), "-o", path("out.png")});
    EXPECT_EQ(run.exit_code, exit_failed);
    EXPECT_THAT(run.err, HasSubstr("ball.png: is not a Game Boy"));
}

TEST_F(Commands, PreviewRefusesARomThatWasCutShort) {
    ASSERT_EQ(build({}).exit_code, 0);
    Bytes rom = read("out.gbc");
    rom.resize(rom.size() - 1);
    for (const char* output : {"out.png", "out.html"}) {
        const ProgramRun run = run_lambent({"preview", write("cut.gbc", rom), "-o", path(output)});
        EXPECT_EQ(run.exit_code, exit_failed);
        EXPECT_THAT(run.err, HasSubstr("cut.gbc: has " + std::to_string(rom.size()) + " bytes"));
    }
}

TEST_F(Commands, EveryEngineAndLayerHasAReportPage) {
    for (const auto& [flag, value] : {std::pair("--engine", "hicolor"),
                                      {"--engine", "palette"},
                                      {"--engine", "compiled"},
                                      {"--engine", "direct"},
                                      {"--layer", "map"},
                                      {"--layer", "sprites"}}) {
        ASSERT_EQ(build({flag, value, "--report", path("out.HTML"), "--title", "<b>"}).exit_code, 0) << value;
        EXPECT_THAT(read_text("out.HTML"),
                    testing::AllOf(HasSubstr("<h1>&#60;b&#62;</h1>"), HasSubstr("<div data-shot=7 "),
                                   HasSubstr("alt=\"Error\""), HasSubstr("<b>Cycles</b>")));
    }
}

TEST_F(Commands, ANintendo64ReportHasTheConsolesPicturesIfMameIsThere) {
    write("flat.obj", to_bytes("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    const std::vector<std::string> command{"build",           path("flat.obj"), "-o",       path("out.z64"),
                                           "--texture-bytes", "2048",           "--report", path("out.html")};
    ASSERT_EQ(run_lambent(command).exit_code, 0);
    EXPECT_THAT(read_text("out.html"), testing::AllOf(HasSubstr("alt=\"On the console\""), HasSubstr("ms, modelled")));
    setenv("LAMBENT_MAME", path("absent").c_str(), 1);
    const ProgramRun run = run_lambent(command);
    unsetenv("LAMBENT_MAME");
    EXPECT_EQ(run.exit_code, 0);
    EXPECT_THAT(run.out, HasSubstr("install mame"));
    EXPECT_THAT(read_text("out.html"),
                testing::AllOf(HasSubstr("alt=\"Exact lighting\""), testing::Not(HasSubstr("ms, modelled"))));
}

TEST(Html, DataUrlsHaveTheBase64OfRfc4648) {
    for (const auto& [text, digits] :
         {std::pair("", ""), {"f", "Zg=="}, {"fo", "Zm8="}, {"foobar", "Zm9vYmFy"}, {"\xFB\xFF\xFE", "+//+"}}) {
        EXPECT_EQ(data_url("a/b", to_bytes(text)), std::string("data:a/b;base64,") + digits);
    }
}

TEST_F(Commands, AFailedBuildLeavesEarlierOutputWholeAndNothingElse) {
    write("out.gbc", to_bytes("earlier"));
    Bytes cut = ball(24, 24);
    cut.resize(cut.size() / 2);
    write("cut.png", cut);
    write("big.png", ball(320, 288));
    write("empty.png", encode_png(Picture(8, 8, {128, 128, 128})));
    write("mixed/1.png", ball(24, 24));
    write("mixed/2.png", ball(24, 16));
    const auto before = files();
    for (const auto& [input, named] : std::map<std::string, std::string>{{"missing.png", "missing.png"},
                                                                         {"cut.png", "cut.png"},
                                                                         {"big.png", "160x144"},
                                                                         {"empty.png", "empty.png"},
                                                                         {"mixed", "2.png"}}) {
        const ProgramRun run = build({"--report", path("out.json")}, input);
        EXPECT_EQ(run.exit_code, exit_failed) << input;
        EXPECT_THAT(run.err, testing::AllOf(HasSubstr(named), HasSubstr("help: ")));
    }
    EXPECT_THAT(build({"--report", path("ball.png/report.json")}).err, HasSubstr("cannot write it"));
    EXPECT_THAT(build({"--symbols", path("ball.png")}).err, HasSubstr("both an input and an output"));
    EXPECT_THAT(build({"--symbols", path("./out.gbc")}).err, HasSubstr("two outputs"));
    EXPECT_EQ(read_text("out.gbc"), "earlier");
    EXPECT_EQ(read("ball.png"), ball(24, 24));
    EXPECT_EQ(files(), before);
}

TEST_F(Commands, MoreThanACartridgeHoldsIsRefused) {
    const Bytes view = ball(160, 144);
    for (int i = 0; i < 160; ++i) write("many/" + std::to_string(i) + ".png", view);
    const ProgramRun run = build({"--engine", "direct", "--normals", "camera"}, "many");
    EXPECT_EQ(run.exit_code, exit_failed);
    EXPECT_THAT(run.err,
                testing::AllOf(HasSubstr("many: "), HasSubstr("holds 8192"), HasSubstr("fewer or smaller views")));
}

TEST_F(Commands, WrongFlagsAreUsageErrorsThatNameTheFlag) {
    for (const std::vector<std::string>& flags :
         std::vector<std::vector<std::string>>{{"--engine", "fast"},
                                               {"--colors", "000,fff"},
                                               {"--cycles", "1e5"},
                                               {"--background", "12345"},
                                               {"--unknown"},
                                               {"--cycles", "50000", "--engine", "palette"},
                                               {"--second-light", "fff", "--engine", "direct"}}) {
        const ProgramRun run = build(flags);
        EXPECT_EQ(run.exit_code, exit_usage) << flags[0];
        EXPECT_THAT(run.err, HasSubstr(flags[0]));
    }
    EXPECT_THAT(run_lambent({"build", path("ball.png"), "-o", path("out.gb")}).err, HasSubstr(".gbc"));
}

}  // namespace
}  // namespace lambent::test
