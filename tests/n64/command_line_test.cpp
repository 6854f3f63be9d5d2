#include <fmt/format.h>
#include <gtest/gtest.h>

#include "base/error.h"
#include "encode/png.h"
#include "import/image/image_file.h"
#include "n64/rom/viewer_data.h"
#include "n64_support/scenes.h"
#include "support/loading.h"
#include "support/workspace.h"
#include "verify/n64/film.h"
#include "verify/n64/shots.h"

namespace lambent::n64::test {
namespace {

class N64Build : public testing::Test {
protected:
    N64Build() { unsetenv("N64_INST"); }
    ~N64Build() override { unsetenv("N64_INST"); }

    // Loose triangles, with neither normals nor texture coordinates.
    void write_model(int triangles) const {
        std::string text;
        for (int i = 0; i < triangles; ++i) {
            text += fmt::format("v {0} {1} {2}\nv {0}.9 {1} {2}\nv {0} {1}.9 {2}\nf -3 -2 -1\n", i % 20, i / 20 % 20,
                                i / 400);
        }
        folder_.write("model.obj", to_bytes(text));
    }

    lambent::test::ProgramRun build(std::vector<std::string> flags, int triangles = 1) const {
        write_model(triangles);
        flags.insert(flags.begin(), {"build", folder_.path("model.obj"), "-o", folder_.path("Café.z64")});
        if (std::ranges::count(flags, "--texture-bytes") == 0) flags.insert(flags.end(), {"--texture-bytes", "2048"});
        return lambent::test::run_lambent(flags);
    }

    // Stands in for libdragon's boot code, which may not be committed here.
    std::string write_ipl3(std::size_t size) const {
        Bytes bytes = to_bytes("\x80\x37\x12\x40" + std::string(700, '.') + "Libdragon IPL3");
        bytes.resize(size);
        return folder_.write("ipl3.z64", bytes);
    }

    std::uint32_t word_at(std::size_t offset) const {
        const Bytes rom = folder_.read("Café.z64");
        return from_console<std::uint32_t>({&rom.at(offset), &rom.at(offset + 4)})[0];
    }

    void expect_refusal(const lambent::test::ProgramRun& run, std::initializer_list<const char*> words) const {
        EXPECT_EQ(run.exit_code, 1);
        for (const char* word : words) EXPECT_NE(run.err.find(word), std::string::npos) << run.err;
        EXPECT_FALSE(std::filesystem::exists(folder_.path("Café.z64")));
    }

    lambent::test::Workspace folder_;
};

TEST_F(N64Build, MakesARomThatPreviews) {
    const auto run = build({});
    ASSERT_EQ(run.exit_code, 0) << run.err;
    EXPECT_NE(run.out.find("not on a console"), std::string::npos);
    EXPECT_NE(run.out.find("--ipl3"), std::string::npos);
    EXPECT_EQ(folder_.read_text("Café.z64").substr(0x20, 20), "Caf_                ");

    ASSERT_EQ(lambent::test::run_lambent({"preview", folder_.path("Café.z64"), "-o", folder_.path("a.png")}).exit_code,
              0);
    const Image image = lambent::test::disk_image(folder_.path("a.png"));
    EXPECT_EQ(image.width, 320);
    EXPECT_GT(image(130, 150).r, 0.6F);
    EXPECT_LT(image(220, 60).r, 0.2F);
}

TEST_F(N64Build, SaysHowToInstallMame) {
    ASSERT_EQ(build({}).exit_code, 0);
    setenv("LAMBENT_MAME", folder_.path("mame").c_str(), 1);
    const auto run = lambent::test::run_lambent({"preview", folder_.path("Café.z64"), "-o", folder_.path("a.png")});
    unsetenv("LAMBENT_MAME");
    EXPECT_EQ(run.exit_code, 1);
    EXPECT_NE(run.err.find("apt-get install mame"), std::string::npos) << run.err;
    EXPECT_FALSE(std::filesystem::exists(folder_.path("a.png")));
}

TEST_F(N64Build, FilmsOneWholeTurn) {
    ASSERT_EQ(build({}).exit_code, 0);
    const std::vector<Picture> pictures = film_rom(folder_.read("Café.z64"), true).pictures;
    ASSERT_EQ(pictures.size(), 100);
    // The triangle's upright side starts on the left.
    const auto shows = [&](int picture, int x) { return pictures[picture](x, 75) != pictures[picture](0, 0); };
    EXPECT_TRUE(shows(0, 105) && !shows(0, 215));
    EXPECT_TRUE(shows(49, 215) && !shows(49, 105));
    EXPECT_TRUE(shows(99, 105) && !shows(99, 215));
}

TEST_F(N64Build, PutsAnElfAfterBootCodeThatLoadsOne) {
    ASSERT_EQ(build({"--ipl3", write_ipl3(6344)}).exit_code, 0);
    EXPECT_EQ(word_at(6400), 0x7F454C46);
    EXPECT_EQ(word_at(6400 + 24), console::program_address);
    EXPECT_EQ(word_at(6400 + word_at(6400 + 56) + 8), 0xA4000009);
}

TEST_F(N64Build, PutsAFlatProgramAfterBootCodeThatLoadsOne) {
    ASSERT_EQ(build({"--ipl3", write_ipl3(4096)}).exit_code, 0);
    EXPECT_EQ(word_at(8), console::program_address);
    EXPECT_GT(word_at(0x10), console::data_address - console::program_address);
    EXPECT_EQ(word_at(4096 + 8), 0xA0000303);
}

TEST_F(N64Build, UsesN64toolWhereLibdragonIsInstalled) {
    const std::string tool =
        folder_.write("bin/n64tool", to_bytes("#!/bin/sh\n{ echo \"$@\"; cat \"$7\"; } > \"$4\"\n"));
    std::filesystem::permissions(tool, std::filesystem::perms::owner_all);
    setenv("N64_INST", folder_.path().c_str(), 1);
    ASSERT_EQ(build({}).exit_code, 0);
    EXPECT_TRUE(
        folder_.read_text("Café.z64").starts_with("--title Caf_ --output rom.z64 --align 256 viewer.elf\n\177ELF"));

    folder_.write("bin/n64tool", to_bytes("#!/bin/sh\necho out of order; exit 1\n"));
    EXPECT_NE(build({}).err.find("out of order"), std::string::npos);
    EXPECT_EQ(build({"--ipl3", "none"}).exit_code, 0);
}

TEST_F(N64Build, TakesBootCodeFromARomAndRemembersIt) {
    for (const std::size_t size : {4096, 6344}) {
        ASSERT_EQ(build({"--ipl3", write_ipl3(size)}).exit_code, 0);
        const Bytes rom = folder_.read("Café.z64");
        EXPECT_NE(build({}).out.find("consoles, ares"), std::string::npos);
        EXPECT_EQ(folder_.read("Café.z64"), rom);

        Bytes game = rom;
        game[0x3F] = 0x12;  // its kind of save
        ASSERT_EQ(build({"--ipl3", folder_.write("game.z64", game)}).exit_code, 0);
        EXPECT_EQ(folder_.read("Café.z64"), rom);
        EXPECT_NE(build({"--ipl3", "none"}).out.find("not on a console"), std::string::npos);
    }
}

TEST_F(N64Build, ShowsTheBackgroundTurnAndTiltThatWereAskedFor) {
    for (const std::string stage : {"object", "scene"}) {
        ASSERT_EQ(build({"--stage", stage, "--background", "ff0000", "--turn", "90", "--tilt", "30", "--triangles",
                         "20", "--texture-bytes", "4096"})
                      .exit_code,
                  0);
        const Bytes rom = folder_.read("Café.z64");
        const console::Pose pose = header_of(rom).pose;
        EXPECT_NEAR(pose.turn - pose.camera_azimuth, console::pi / 2, 1e-5);
        EXPECT_NEAR(pose.camera_elevation, console::pi / 6, 1e-5);
        EXPECT_EQ(film_rom(rom, false).pictures[0](5, 5), (Rgb8{255, 0, 0}));
    }
}

TEST_F(N64Build, RefusesOtherBootCode) {
    Bytes other{0x80, 0x37, 0x12, 0x40};
    other.resize(4096);
    expect_refusal(build({"--ipl3", folder_.write("other.z64", other)}), {"other.z64", "ipl3_prod.z64"});
    // A game may hold the words, and yet start with other boot code.
    std::ranges::copy(std::string_view("Libdragon IPL3"), std::back_inserter(other));
    other.resize(16 << 10);
    expect_refusal(build({"--ipl3", folder_.write("other.z64", other)}), {"other.z64"});
}

TEST_F(N64Build, NamesTheBudgetThatIsTooSmall) {
    expect_refusal(build({"--texture-bytes", "1024"}, 400), {"1024 bytes", "--texture-bytes"});
    expect_refusal(build({"--texture-bytes", "1024", "--texture-format", "ci8"}), {"2048", "--texture-bytes"});
}

TEST_F(N64Build, NamesWhatIsWrongWithASky) {
    const auto sky = [&](int width, Rgb8 color) {
        return folder_.write("sky.png", encode_png(Picture(width, 8, color)));
    };
    expect_refusal(build({"--sky", sky(8, {200, 200, 200})}), {"sky.png", "8x8", "twice as wide"});
    expect_refusal(build({"--sky", sky(16, {})}), {"sky.png", "black"});
    expect_refusal(build({"--sky", sky(16, {200, 200, 200}), "--stage", "object"}), {"--stage object"});
    EXPECT_EQ(build({"--sun", "10,20", "--texture-format", "ci8"}).exit_code, 2);
    expect_refusal(build({"--sun", "10,20"}), {"2688 bytes", "--texture-bytes"});
}

TEST_F(N64Build, SaysWhereTheSunCameFrom) {
    const auto run = build({"--sun", "-100,20", "--triangles", "20", "--texture-bytes", "4096"});
    EXPECT_NE(run.out.find("-100,20, from --sun"), std::string::npos) << run.out << run.err;
}

TEST(N64Memory, NamesTheFlagsWhenRamRunsOut) {
    const Object asset{16, {{}}, {{.texture = {{64, 32}}, .triangles = std::vector<Triangle>(32000)}}};
    try {
        Report report;
        viewer_program(make_asset({.object = asset}), report);
        FAIL();
    } catch (const Error& error) {
        EXPECT_NE(std::string(error.what()).find("4096 KiB"), std::string::npos);
        EXPECT_NE(error.help().find("--triangles"), std::string::npos);
    }
}

}  // namespace
}  // namespace lambent::n64::test
