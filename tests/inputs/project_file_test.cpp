#include "project/project_file.h"

#include <rapidcheck.h>

#include "cli/side_files.h"
#include "import/image/image_file.h"
#include "inputs/model_test.h"
#include "project/whole_game.h"
#include "support/loading.h"

namespace lambent::test {
namespace {

class ProjectFiles : public ModelTest {
protected:
    void SetUp() override {
        model.add_object("Card \"A\"", square(), add_white("Paint.001\n[x]"));
        write("art/my model.glb", model.glb());
    }
};

TEST_F(ProjectFiles, AWindowsFileEqualsACleanOneAndFlagsOverrideIt) {
    const auto file = write_text("lambent.toml",
                                 "\xef\xbb\xbf"
                                 "format = 1\r\ninput = 'art\\my model.glb'\r\nviews = 2\r\n"
                                 "size = \"16x8\"\r\nrows = 2\r\ntilt = [0, 22.5]\r\n");
    const Subject subject = load({file});
    EXPECT_EQ(subject.views.size(), 4U);
    EXPECT_EQ(subject.views[0].height, 8);
    EXPECT_NEAR(degrees_between(subject.views[2](8, 4).normal, {0, 0, 1}), 22.5F, 0.1F);
    EXPECT_EQ(load({file, "--views", "3"}).views.size(), 6U);
}

TEST_F(ProjectFiles, MistakesNameTheLineAndTheFix) {
    const auto complaint = [&](const std::string& text) {
        return refusal({write_text("p.toml", "input = 'a.glb'\n" + text)});
    };
    EXPECT_THAT(complaint("veiws = 3"),
                AllOf(HasSubstr("p.toml:2: veiws: unknown key"), HasSubstr("did you mean 'views'?")));
    EXPECT_THAT(complaint("[parts.A]\nhiden = true"),
                AllOf(HasSubstr("p.toml:3"), HasSubstr("did you mean 'hidden'?")));
    EXPECT_THAT(complaint("[parts.A]\nviews = 3"), HasSubstr("move it above"));
    EXPECT_THAT(complaint("[parts.Paint.001]\nhidden = true"), HasSubstr("[parts.\"Paint.001\"]"));
    EXPECT_THAT(complaint("views = 999"), HasSubstr("p.toml:2: views: '999' is not a whole number from 1 to 256"));
    EXPECT_THAT(complaint("format = 2\nnovelty = 1"), HasSubstr("reads format 1, not 2"));
    EXPECT_THAT(complaint("size = 64x64"), HasSubstr("p.toml:2"));
    EXPECT_THAT(refusal({write_text("p.toml", "views = 3")}), HasSubstr("names no input"));
}

TEST_F(ProjectFiles, InitListsEveryOptionForItsInputAndPartAndChangesNothing) {
    const Arguments init{"init", path("art/my model.glb"), "--size", "16x16", "--views", "2",
                         "-o",   path("game/lambent.toml")};
    ASSERT_EQ(run_lambent(init).exit_code, 0);
    const std::string text = read_text("game/lambent.toml");
    for (const OptionGroup& group : project_options()) {
        for (const Option& option : group.options) {
            EXPECT_EQ(text.find(" " + std::string(option.name) + " = ") != text.npos ||
                          text.find("\n" + std::string(option.name) + " = ") != text.npos,
                      option.scope.takes(only::inputs, only::models))
                << option.name;
        }
    }
    EXPECT_THAT(text, HasSubstr("input = \"../art/my model.glb\""));
    EXPECT_THAT(text, AllOf(HasSubstr(R"([parts."Card \"A\""])"), HasSubstr(R"([parts."Paint.001\n[x]"])")));
    expect_same_picture(load({path("game/lambent.toml")}).views[0],
                        load({init[1], "--size", "16", "--views", "2"}).views[0], 0, 0);
    EXPECT_THAT(run_lambent(init).err, HasSubstr("already exists"));
    EXPECT_EQ(read_text("game/lambent.toml"), text);
}

TEST(ProjectText, AnyBytesInANameLeaveAValidFile) {
    EXPECT_TRUE(rc::check([](const std::string& name) {
        const Project project =
            parse_project_file(write_project_file({"a.glb"}, only::models, {{"title", name}}, {name}), "p.toml");
        const bool is_ascii = std::ranges::all_of(name, [](unsigned char letter) { return letter < 128; });

        if (is_ascii) RC_ASSERT(project.input.parts[0].name == name && project.title == name);
    }));
}

TEST_F(ProjectFiles, InspectShowsNormalsAlbedoAndLightingSideBySide) {
    write_png("dot.png", Pixels(2, 2, {1, 0.4F, 0, 1}));
    const ProgramRun run =
        run_lambent({"inspect", write_png("dot_n.png", Pixels(2, 2, {0.2F, 0.5F, 0.9F, 1})), "-o", path("sheet.png")});
    ASSERT_EQ(run.exit_code, 0) << run.err;
    const Image sheet = disk_image(path("sheet.png"));
    const auto panel = [&](int column) {
        return glm::vec3(sheet(sheet.width * (2 * column + 1) / 10, sheet.height / 2));
    };
    EXPECT_LT(glm::distance(panel(0), {0.2F, 0.5F, 0.9F}), 0.01F);
    EXPECT_LT(glm::distance(panel(1), {1, 0.4F, 0}), 0.01F);
    EXPECT_TRUE(panel(4).r > 0.5F && panel(4).r < 1 && panel(4).b == 0);
}

TEST_F(ProjectFiles, TheDepfileListsAllThatWasReadInMakesSpelling) {
    write_png("a #1/$paint%.png", Pixels(1, 1, glm::vec4(1)));
    write_text("card.mtl", "newmtl Paint\nmap_Kd a #1/$paint%.png\n");
    write_text("card.obj", "mtllib card.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Paint\nf 1 2 3\n");
    const Request request{
        {write_text("p.toml", "input = 'card.obj'\nviews = 1\nsize = 8")}, "my game.gbc", {{"depfile", "game.d"}}};
    Outcome outcome;
    DiskFiles files;
    const Project project = request.project(files, Target::gbc_rom);
    load_subject(project, {outcome.report, files});
    add_depfile(request, request.output, project, files, outcome);
    const std::string text(outcome.artifacts.at("game.d").begin(), outcome.artifacts.at("game.d").end());
    EXPECT_TRUE(text.starts_with("my\\ game.gbc: \\\n"));
    for (const std::string name : {"p.toml", "card.obj", "card.mtl", "a\\ \\#1/$$paint%.png"}) {
        EXPECT_THAT(text, HasSubstr("  " + path(name)));
    }
    EXPECT_THAT(text, HasSubstr("$$paint\\%.png:\n"));
}

TEST_F(ProjectFiles, AProjectBuildsTheRomThatItsFlagsDo) {
    const auto file = write_text("p.toml", "input = 'art/my model.glb'\nviews = 3\nsize = 24\ntitle = 'CARD'\n");
    ASSERT_EQ(run_lambent({"build", file, "-o", path("a.gbc"), "--depfile", path("a.d")}).exit_code, 0);
    ASSERT_EQ(run_lambent({"build", path("art/my model.glb"), "--views", "3", "--size", "24", "--title", "CARD", "-o",
                           path("b.gbc")})
                  .exit_code,
              0);
    EXPECT_EQ(read("a.gbc"), read("b.gbc"));
    EXPECT_THAT(read_text("a.d"), HasSubstr("my\\ model.glb"));
}

TEST(ProjectText, AStarStandsForJustTheAssetsThatStartSo) {
    const auto slot = [](const std::string& name) {
        const std::string assets = "[assets]\nkey-red.input = 'a'\nkey_blue.input = 'a'\nkeyboard.input = 'a'\n";
        return parse_project_file(assets + "[scenes]\nhall = ['" + name + "']", "p.toml")
            .whole_game->scenes[0]
            .slots[0];
    };
    EXPECT_EQ(slot("key_*"), (std::vector{0, 1}));
    EXPECT_EQ(slot("key*"), (std::vector{0, 1, 2}));
    EXPECT_EQ(slot("*"), (std::vector{0, 1, 2}));
}

}  // namespace
}  // namespace lambent::test
