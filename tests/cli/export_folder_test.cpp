#include <gmock/gmock.h>

#include <future>

#include "driver/manifest.h"
#include "process/disk_files.h"
#include "support/workspace.h"

namespace lambent::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Exports : public testing::Test, public Workspace {
protected:
    Exports() {
        const Bytes orb = DiskFiles().read(fs::path(LAMBENT_SOURCE_DIR) / "tests/gbc_support/torch/art/orb_n.png");
        for (const char* name : {"a/orb.png", "b/orb.png"}) write(name, orb);
        write("orb.obj", to_bytes("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    }

    ProgramRun run(const std::string& input, std::vector<std::string> flags = {}, const std::string& tools = "gbdk",
                   const std::string& folder = "lit") const {
        flags.insert(flags.begin(), {"export", path(input), "--for", tools, "-o", path(folder)});
        return run_lambent(flags);
    }
    bool has(const std::string& name) const { return fs::exists(path(name)); }
    Manifest manifest() const { return decode_manifest(read("lit/orb.lambent"), "orb"); }
};

TEST_F(Exports, OneOfAnotherSourceOrConsoleIsReplacedOnlyIfAsked) {
    ASSERT_EQ(run("a/orb.png").exit_code, 0);
    const Bytes first = read("lit/orb.lambent");
    EXPECT_THAT(run("b/orb.png").err,
                testing::AllOf(HasSubstr("a/orb.png"), HasSubstr("--name"), HasSubstr("--replace")));
    EXPECT_THAT(run("orb.obj", {}, "libdragon").err, HasSubstr("is for the Game Boy Color"));
    EXPECT_EQ(read("lit/orb.lambent"), first);
    EXPECT_EQ(run("b/../a/orb.png").exit_code, 0);
    EXPECT_EQ(run("b/orb.png", {"--replace"}).exit_code, 0);
    EXPECT_EQ(run("orb.obj", {"--replace", "--texture-bytes", "2048"}, "libdragon").exit_code, 0);
    EXPECT_FALSE(has("lit/orb.s"));
}

TEST_F(Exports, TwoProjectFilesForOneInputAreTwoAssets) {
    for (const char* name : {"day.toml", "night.toml"}) write(name, to_bytes("input = 'a/orb.png'"));
    ASSERT_EQ(run("a/orb.png").exit_code, 0);
    ASSERT_EQ(run("day.toml").exit_code, 0);
    EXPECT_THAT(run("night.toml").err, HasSubstr("day.toml"));
}

TEST_F(Exports, OnlyWhatLambentWroteIsDeleted) {
    ASSERT_EQ(run("a/orb.png").exit_code, 0);
    const Bytes mine = to_bytes("mine");
    Manifest listed = manifest();
    fs::create_directory_symlink(path("a"), path("lit/lambent"));
    fs::create_symlink(write("b/target", mine), path("lit/orb_bank7.s"));
    for (const char* name : {"main.c", "lambent/linked.c", "../outside.s", "orb_bank7.s", "orb_bank8.s"}) {
        write(std::string("lit/") + name, mine);
        listed.files[name] = checksum_of(mine);
    }
    listed.files[path("b/target")] = checksum_of(mine);
    listed.files["orb_bank9.s"] = checksum_of(to_bytes("before it was edited"));
    write("lit/orb_bank9.s", mine);
    write("lit/orb.lambent", encode_manifest(listed));

    EXPECT_THAT(run("a/orb.png").out, HasSubstr("orb_bank9.s, which is no longer needed"));
    for (const char* name : {"lit/main.c", "a/linked.c", "outside.s", "b/target", "lit/orb_bank9.s"})
        EXPECT_TRUE(has(name)) << name;
    EXPECT_FALSE(has("lit/orb_bank8.s"));
}

TEST_F(Exports, AFileBehindALinkIsNotOverwritten) {
    ASSERT_EQ(run("a/orb.png").exit_code, 0);
    fs::remove(path("lit/orb.h"));
    fs::create_symlink(write("mine.h", to_bytes("mine")), path("lit/orb.h"));
    EXPECT_THAT(run("a/orb.png").err, HasSubstr("orb.h: is in the way"));
    EXPECT_EQ(read_text("mine.h"), "mine");
}

// As release fd8ccc9 wrote them.
constexpr std::string_view unversioned_manifest =
    "# What lambent export wrote here, and may replace. Keep this with those files.\r\n"
    "file orb.h\r\nfile orb_bank2.s\r\nfile main.c\r\n"
    "claim 252 255 VRAM bank 1's tiles.\r\nclaim 3 9 VRAM bank 0's $9000 tiles.\r\nclaim 0 1 VRAM bank 1's $8000 "
    "tiles.\r\n"
    "claim 9 10 map $9800's row 8, columns.\r\nclaim 0 31 map $9C00's row 31, behind any objects, columns.\r\n"
    "claim 1 4 background palettes.\r\nclaim 1 2 sprite palettes.\r\nclaim 1 300 bytes of work RAM.\r\nclaim 2 3 ROM "
    "banks.\r\n";

TEST_F(Exports, TheManifestWithNoVersionIsMigratedWhole) {
    using enum Claim::Kind;
    const std::vector<Claim> claims{{tiles, 252, 255, 0x8800, 1},
                                    {tiles, 3, 9, 0x9000, 0},
                                    {tiles, 0, 1, 0x8000, 1},
                                    {cells, 9, 10, 0x9900},
                                    {backdrop_cells, 0, 31, 0x9FE0},
                                    {background_palettes, 1, 4},
                                    {sprite_palettes, 1, 2},
                                    {work_ram, 1, 300},
                                    {rom_banks, 2, 3}};
    write("lit/orb.lambent", to_bytes(unversioned_manifest));
    EXPECT_EQ(manifest().claims, claims);
    EXPECT_EQ(decode_manifest(encode_manifest(manifest()), "").claims, claims);

    write("lit/orb.h", to_bytes("// orb, from orb.png. Written by lambent export.\n"));
    write("lit/orb_bank2.s", {});
    write("lit/main.c", {});
    EXPECT_THAT(run("b/orb.png", {"--name", "other"}).err, HasSubstr("has map $9800's row 8, columns 9 to 10"));
    EXPECT_THAT(run("orb.obj").err, HasSubstr("is of another input"));
    ASSERT_EQ(run("a/orb.png").exit_code, 0);
    EXPECT_FALSE(has("lit/orb_bank2.s"));
    EXPECT_TRUE(has("lit/main.c"));
    EXPECT_EQ(manifest().source, "../a/orb.png");
}

TEST_F(Exports, ADamagedOrNewerManifestIsNamed) {
    write("lit/other.lambent", to_bytes("{\"format\": 1, \"console\""));
    EXPECT_THAT(run("a/orb.png").err, HasSubstr("other.lambent: "));
    write("lit/other.lambent", to_bytes("{\"format\": 2}"));
    EXPECT_THAT(run("a/orb.png").err, HasSubstr("update Lambent"));
}

TEST_F(Exports, TwoAtOnceCannotBothTakeTheSameTiles) {
    for (int pair = 0; pair < 20; ++pair) {
        const auto start = [&](const std::string& name) {
            return std::async(std::launch::async, [=, this] {
                return run("a/orb.png", {"--name", name}, "gbdk", std::to_string(pair)).exit_code;
            });
        };
        auto first = start("first"), second = start("second");
        EXPECT_EQ(first.get() + second.get(), 1) << pair;
    }
}

TEST_F(Exports, AnUnwritableOutputIsRefusedBeforeTheInputIsRead) {
    write("broken.obj", to_bytes("f 1 2 9"));
    EXPECT_THAT(run("broken.obj", {}, "gbdk", "orb.obj/lit").err, HasSubstr("cannot write it"));
    EXPECT_THAT(run("broken.obj", {"--report", path("a")}).err, HasSubstr("is not a plain file"));
    EXPECT_THAT(run_lambent({"build", path("broken.obj"), "-o", path("orb.obj/x.z64")}).err,
                HasSubstr("cannot write it"));
    EXPECT_FALSE(has("lit"));
}

TEST_F(Exports, AGbStudioPluginHasAReportPage) {
    fs::copy(fs::path(LAMBENT_SOURCE_DIR) / "examples/gbstudio", path("game"), fs::copy_options::recursive);
    fs::remove_all(path("game/plugins"));
    ASSERT_EQ(
        run("game/assets/backgrounds/crypt.png", {"--report", path("out.html")}, "gbstudio", "game/plugins/lambent")
            .err,
        "");
    EXPECT_THAT(read_text("out.html"), HasSubstr("alt=\"Exact lighting\""));
}

}  // namespace
}  // namespace lambent::test
