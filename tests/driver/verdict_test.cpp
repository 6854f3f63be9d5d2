#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "driver/compile.h"
#include "driver/load_project.h"
#include "driver/memory_files.h"
#include "gbc/build.h"
#include "gbc/control_list.h"
#include "small_inputs.h"

namespace lambent::test {
namespace {

Compilation compile_small(const char* input, const Settings& flags, Target target = Target::gbc_rom) {
    MemoryFiles files{small_inputs()};
    Project project = load_project(files, {input}, flags);
    project.target = target;
    project.name = "small";
    return compile(project, files);
}

std::string line_of(const Compilation& compilation, std::string_view label) {
    for (const auto& [name, text] : compilation.report.lines) {
        if (name == label) return text;
    }
    return "";
}

TEST(Verdict, AllEnginesAreMeasuredAgainstOnePicture) {
    const Compilation best = compile_small("ball_n.png", {{"engine", "hicolor"}});
    const gbc::Pose pose{.light = {40, gbc::standard_zenith}};
    for (const char* engine : {"palette", "compiled", "direct"}) {
        EXPECT_EQ(compile_small("ball_n.png", {{"engine", engine}}).gbc->exact(pose), best.gbc->exact(pose)) << engine;
    }
}

TEST(Verdict, ExactLightingInShadesOfTheirOwnIsSmooth) {
    const Compilation classic = compile_small("ball_n.png", {{"look", "classic"}});
    std::set<int> reds;
    for (const Rgb8 color : classic.gbc->exact({.light = {40, classic.gbc->zenith}}).cells) reds.insert(color.r);
    EXPECT_GT(reds.size(), 30);
}

TEST(Verdict, TheSettingThatItNamesHelps) {
    const Compilation rough = compile_small("ball_n.png", {{"engine", "direct"}});
    EXPECT_THAT(line_of(rough, "result"), testing::ContainsRegex("^(rough|fair): "));
    EXPECT_THAT(line_of(rough, "to improve"), testing::StartsWith("--engine hicolor"));
    EXPECT_GT(compile_small("ball_n.png", {{"engine", "hicolor"}}).report.number("relit_psnr"),
              rough.report.number("relit_psnr") + 3);
}

TEST(Verdict, AModelThatLostTrianglesIsToldToKeepMore) {
    const Compilation rough = compile_small("gem.gltf", {{"triangles", "4"}}, Target::n64_rom);
    EXPECT_THAT(line_of(rough, "to improve"), testing::StartsWith("--triangles 100,"));
    EXPECT_GT(compile_small("gem.gltf", {{"triangles", "100"}}, Target::n64_rom).report.number("relit_psnr"),
              rough.report.number("relit_psnr") + 3);
}

TEST(Verdict, EveryConsoleTargetHasOneAndASheetHasNone) {
    for (const Target target : {Target::gbc_rom, Target::gbdk, Target::rgbds})
        EXPECT_NE(line_of(compile_small("ball_n.png", {}, target), "result"), "");
    for (const Target target : {Target::n64_rom, Target::libdragon})
        EXPECT_NE(line_of(compile_small("gem.gltf", {{"texture-bytes", "4096"}}, target), "result"), "");
    EXPECT_EQ(line_of(compile_small("ball_n.png", {}, Target::sheet), "result"), "");
}

TEST(ControlList, NamesJustWhatChangesThePicture) {
    const std::vector<std::pair<const char*, Settings>> cases{
        {"ball_n.png", {}},
        {"ball_n.png", {{"engine", "direct"}}},
        {"ball_n.png", {{"look", "classic"}}},
        {"ball_n.png", {{"matcap", "matcap.png"}}},
        {"ball_n.png", {{"sky", "sky.png"}, {"engine", "compiled"}}},
        {"gem.gltf", {{"size", "24"}, {"views", "3"}}}};
    for (const auto& [input, flags] : cases) {
        SCOPED_TRACE(testing::PrintToString(flags));
        const Compilation built = compile_small(input, flags);
        const auto controls = gbc::read_control_list(built.artifacts.at(main_artifact));
        const auto lists = [&](gbc::Buttons button, gbc::Buttons held) {
            return std::ranges::any_of(controls,
                                       [&](const auto& each) { return each.buttons & button && each.held == held; });
        };
        const gbc::Rom& rom = *built.gbc;
        EXPECT_TRUE(lists(gbc::button::up, 0));
        EXPECT_EQ(lists(gbc::button::up, gbc::button::a),
                  rom.predict({.light = {0, 20}}) != rom.predict({.light = {0, 70}}));
        EXPECT_EQ(lists(gbc::button::b, 0), rom.presets > 1);
        EXPECT_EQ(lists(gbc::button::left, 0), built.report.number("views") > 1);
        EXPECT_FALSE(lists(gbc::button::left, gbc::button::a));
    }
}

}  // namespace
}  // namespace lambent::test
