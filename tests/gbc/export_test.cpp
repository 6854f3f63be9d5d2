#include <gmock/gmock.h>

#include <set>

#include "base/source_text.h"
#include "gbc_support/game_watch.h"
#include "gbc_support/subjects.h"
#include "support/workspace.h"

namespace lambent::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class GameBoyExport : public testing::Test {
protected:
    ProgramRun run(const std::string& name, std::vector<std::string> flags = {}, const std::string& tools = "gbdk") {
        flags.insert(flags.begin(), {"export", input, "--for", tools, "--name", name, "-o", work.path("lit")});
        return run_lambent(flags);
    }
    std::map<fs::path, fs::file_time_type> dates() const {
        std::map<fs::path, fs::file_time_type> found;
        for (const auto& entry : fs::directory_iterator(work.path("lit")))
            found[entry.path().filename()] = entry.last_write_time();
        return found;
    }

    Workspace work;
    std::string input = source_path("tests/gbc_support/torch/art/orb.png");
};

TEST_F(GameBoyExport, AgainTouchesOnlyWhatChanged) {
    ASSERT_EQ(run("orb").exit_code, 0);
    work.write("lit/mine.c", to_bytes("mine"));
    for (const auto& [name, date] : dates()) fs::last_write_time(work.path("lit") / name, date - std::chrono::hours(1));
    const auto before = dates();
    ASSERT_EQ(run("orb").exit_code, 0);
    EXPECT_EQ(dates(), before);

    ASSERT_EQ(run("orb", {"--light-color", "ff0000"}).exit_code, 0);
    for (const auto& [name, date] : dates())
        EXPECT_EQ(date != before.at(name), name == "orb_bank1.s" || name == "orb.lambent") << name;
}

TEST_F(GameBoyExport, RemovesItsOwnStaleFilesAndNoOthers) {
    ASSERT_EQ(run("first", {"--overlay"}).exit_code, 0);
    ASSERT_EQ(run("second", {"--overlay"}).exit_code, 0);
    ASSERT_EQ(run("first", {"--overlay"}, "rgbds").exit_code, 0);
    std::vector<std::string> names;
    for (const auto& file : dates()) names.push_back(file.first);
    EXPECT_THAT(names,
                testing::UnorderedElementsAre("first.asm", "first.bin", "first.inc", "first.lambent", "lambent.asm",
                                              "lambent.h", "lambent.inc", "lambent.s", "lambent_overlays.s", "second.h",
                                              "second.lambent", "second.s", "second_bank1.s"));
}

TEST_F(GameBoyExport, OverlaysShareTheirRamAndAStaleHandlerDoesNothing) {
    constexpr int items = 8;
    std::string source = "#include <gb/cgb.h>\n#include <gb/gb.h>\n";
    for (int i = 0; i < items; ++i) {
        input = source_path(i % 2 ? "examples/game-boy-art/gem.png" : "examples/game-boy-art/shield.png");
        const std::string name = "item" + std::to_string(i), bank = std::to_string(1 + 2 * i);
        ASSERT_EQ(run(name, {"--overlay", "--engine", "hicolor", "--at", "6,6", "--first-bank", bank}).err, "");
        source += "#include \"" + name + ".h\"\n";
    }
    // The first item's handler stays, and each round starts the item that the test asks for.
    source += R"(
volatile uint8_t asked;
static void handlers(void) {
    item0_hblank();
    if (asked == 2) item7_hblank();
}
void main(void) {
    uint8_t shown = 0;
    cpu_fast();
    lambent_reset();
    add_VBL(lambent_present);
    add_LCD(handlers);
    STAT_REG = 0x40;
    LCDC_REG = 0x81;
    set_interrupts(VBL_IFLAG | LCD_IFLAG);
    for (;; lambent_work(20), vsync()) {
        if (asked == shown) continue;
        shown = asked;
        shown == 2 ? item7_init() : item0_init();
        LYC_REG = shown == 2 ? item7_object.y - ITEM7_LEAD : item0_object.y - ITEM0_LEAD;
    }
})";
    Artifacts files;
    for (const auto& file : dates()) files[file.first] = work.read(work.path("lit") / file.first);
    const gbc::Rom rom = build_with_sdcc(work.write("main.c", to_bytes(source)), files);
    const auto screen_after = [&](std::initializer_list<int> choices) {
        Debugger console(rom, 0);
        for (const int choice : choices) {
            console.run(10);
            console.poke(console.address_of("asked"), choice);
        }
        console.run(20);
        return console.screen().cells;
    };
    const auto first = screen_after({1}), last = screen_after({2});
    EXPECT_GT(std::set(last.begin(), last.end()).size(), 8);
    EXPECT_NE(first, last);
    EXPECT_EQ(screen_after({1, 2}), last);
    EXPECT_EQ(screen_after({1, 2, 1}), first);
}

TEST_F(GameBoyExport, LeavesAFileOfTheUsersAlone) {
    work.write("lit/orb.h", to_bytes("mine"));
    const ProgramRun result = run("orb");
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.err, HasSubstr("orb.h: is in the way"));
    EXPECT_EQ(work.read_text("lit/orb.h"), "mine");
    EXPECT_EQ(dates().size(), 1);
}

TEST_F(GameBoyExport, SeparateExportsTakeWhatIsFree) {
    for (const char* name : {"first", "second", "first"}) {
        const ProgramRun result = run(name, {"--layer", "sprites"});
        EXPECT_THAT(result.out + result.err, HasSubstr(name[0] == 'f' ? "tiles 124 to 127" : "tiles 120 to 123"));
    }
    EXPECT_THAT(run("third", {"--layer", "sprites"}).err, HasSubstr("of the sprite palettes"));
}

TEST_F(GameBoyExport, TwoObjectsCannotTakeTheSameThing) {
    ASSERT_EQ(run("first", {"--palettes", "1-3"}).exit_code, 0);
    EXPECT_THAT(run("second", {"--palettes", "4-7", "--at", "0,0", "--first-tile", "250"}).err,
                HasSubstr("has VRAM bank 1's tiles 252 to 255"));
    EXPECT_THAT(run("second", {"--palettes", "3-7", "--at", "0,0", "--vram-bank", "0"}).err,
                HasSubstr("palettes 1 to 3"));
    EXPECT_THAT(run("second", {"--palettes", "4-7", "--vram-bank", "0"}).err, HasSubstr("row 8, columns 9 to 10"));
    EXPECT_EQ(run("second", {"--palettes", "4-7", "--at", "0,0", "--vram-bank", "0"}).exit_code, 0);
    EXPECT_EQ(run("third", {"--layer", "sprites"}).exit_code, 0);
}

TEST_F(GameBoyExport, WhatDoesNotFitIsAnError) {
    EXPECT_THAT(run("orb", {"--first-tile", "253"}).err, HasSubstr("needs 4 tiles, and a bank has 3 from tile 253 on"));
    EXPECT_THAT(run("orb", {"--engine", "hicolor", "--palettes", "3"}).err, HasSubstr("at least two palettes"));
    EXPECT_THAT(run("orb", {"--engine", "hicolor", "--at", "3,0"}).err, HasSubstr("needs 5 lines above it"));
    EXPECT_THAT(run("orb", {"--palettes", "5-2"}).err, HasSubstr("--palettes"));
    work.write("lit/large.lambent", to_bytes("claim 1 7600 bytes of work RAM.\r\n"));
    EXPECT_THAT(run("orb").err, HasSubstr("bytes of work RAM, and there are 7680"));
    EXPECT_EQ(dates().size(), 1);
}

TEST_F(GameBoyExport, ItsReportHasFiguresOrPictures) {
    ASSERT_EQ(run("orb", {"--report", work.path("orb.json")}).exit_code, 0);
    EXPECT_THAT(work.read_text("orb.json"), HasSubstr("\"vram_bytes\": 72"));
    ASSERT_EQ(run("orb", {"--report", work.path("orb.html")}).exit_code, 0);
    EXPECT_THAT(work.read_text("orb.html"), HasSubstr("data:image/png"));
}

TEST_F(GameBoyExport, AnyFileNameGivesSourceThatAssembles) {
    const std::string name = "3 \"Caf\xC3\xA9\" {x} *\n.area \\";
    input = work.path(name + ".png");
    fs::copy_file(source_path("tests/gbc_support/torch/art/orb_n.png"), input);
    const ProgramRun result = run_lambent({"export", input, "--for", "gbdk", "-o", work.path("lit")});
    ASSERT_EQ(result.exit_code, 0) << result.err;
    const std::string symbol = work.path("lit/lit_3_cafc3a9_x_area");
    const ScratchFolder folder;
    folder.write("use.c", to_bytes("#include \"" + symbol + ".h\"\nvoid use(void) { lit_3_cafc3a9_x_area_init(); }\n"));
    folder.run(find_program("sdcc", "/usr/bin").value(), {"-msm83", "--Werror", "-c", "use.c"});
    folder.run(find_program("sdasgb", "/usr/bin").value(), {"-o", "thing.rel", symbol + ".s"});
    const Bytes object = folder.read("thing.rel");
    EXPECT_THAT(std::string(object.begin(), object.end()), HasSubstr("S _lit_3_cafc3a9_x_area_init Def"));
}

TEST(SourceText, SymbolsAreValidAndKeepNamesApart) {
    EXPECT_EQ(to_symbol("Old Statue (2)"), "old_statue_2");
    EXPECT_EQ(to_symbol("..."), "lit");
    EXPECT_EQ(to_symbol("Lambent"), "lit_lambent");
    EXPECT_NE(to_symbol("\xE7\x8C\xAB"), to_symbol("\xE7\x8A\xAC"));
    EXPECT_EQ(to_comment("a*/b\n?\?/"), "a%2A/b%0A%3F%3F/");
}

}  // namespace
}  // namespace lambent::test
