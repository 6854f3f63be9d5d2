#include <fmt/format.h>

#include "inputs/input_test.h"

namespace lambent::test {
namespace {

using testing::ElementsAre;

class Sheets : public InputTest {
protected:
    // An orange bar, whose length tells the frame.
    static Pixels bar(int length) {
        return paint(8, 6, [&](int x, int y) {
            return y == 2 && x >= 1 && x <= length ? glm::vec4(1, 0.4F, 0, 1) : glm::vec4(0);
        });
    }
    static std::vector<int> lengths(const Subject& subject) {
        std::vector<int> found;
        for (const Surface& view : subject.views) {
            EXPECT_EQ(covered_box(view).left, 1);
            EXPECT_EQ(covered_box(view).top, 2);
            found.push_back(covered_box(view).right);
        }
        return found;
    }

    // Eleven frames, trimmed and packed as rows with a gap between. Their names are not in alphabetical order.
    std::string write_sheet(bool is_hash, const std::string& tags) const {
        write_png("art/packed.png",
                  paint(7, 22, [](int x, int y) { return y % 2 ? glm::vec4(0) : bar(1 + y / 2 % 7)(x + 1, 2); }));
        std::string frames;
        for (int frame = 0; frame < 11; ++frame) {
            frames += fmt::format(
                R"({}{}{{"frame":{{"x":0,"y":{},"w":7,"h":1}},"spriteSourceSize":{{"x":1,"y":2}},"sourceSize":{{"w":8,"h":6}},"duration":{}}})",
                frame ? "," : "", is_hash ? fmt::format("\"hero {}.aseprite\":", frame) : "", 2 * frame,
                frame == 1 ? 300 : 100);
        }
        return write_text("art/packed.json",
                          fmt::format(R"({{"frames":{},"meta":{{"image":"C:\\art\\packed.png","frameTags":[{}]}}}})",
                                      is_hash ? '{' + frames + '}' : '[' + frames + ']', tags));
    }
};

TEST_F(Sheets, AsepritesDataGivesFramesTagsAndDurations) {
    for (const bool is_hash : {false, true}) {
        const auto json = write_sheet(is_hash, R"({"name":"Walk","from":0,"to":2,"direction":"forward"},
            {"name":"sway","from":2,"to":5,"direction":"pingpong"},{"name":"back","from":9,"to":10,"direction":"reverse"})");
        for (const Arguments& inputs : {Arguments{json}, {path("art/packed.png")}, {path("art")}}) {
            const Subject all = load(inputs);
            EXPECT_THAT(lengths(all), ElementsAre(1, 2, 3, 4, 5, 6, 7, 1, 2, 3, 4));
            EXPECT_THAT(all.animations.at(1).views, ElementsAre(2, 3, 4, 5, 4, 3));
            EXPECT_THAT(said, HasSubstr("animations: Walk (3 views in 500 ms), sway"));
        }
        const Subject walk = load({json, "--animation", "walk"});
        EXPECT_THAT(lengths(walk), ElementsAre(1, 2, 3));
        EXPECT_THAT(walk.view_milliseconds, ElementsAre(100, 300, 100));
        EXPECT_EQ(walk.views_per_second, 6);
        EXPECT_THAT(lengths(load({json, "--animation", "back"})), ElementsAre(4, 3));
        EXPECT_EQ(load({json, "--animation", "back", "--play", "3"}).views_per_second, 3);
        EXPECT_THAT(refusal({json, "--animation", "wolk"}), HasSubstr("did you mean 'Walk'"));
    }
}

TEST_F(Sheets, DataThatIsDamagedOrStaleIsNamedAndOtherJsonIsLeftAlone) {
    const auto json = write_sheet(false, R"({"name":"Long","from":0,"to":11})");
    EXPECT_THAT(refusal({json}), HasSubstr("the tag 'Long' runs from frame 0 to 11"));
    std::filesystem::resize_file(json, 200);
    EXPECT_THAT(refusal({path("art/packed.png")}), HasSubstr("packed.json: the sheet's data is truncated"));
    write_sheet(false, "");
    write_png("art/packed.png", bar(3));
    EXPECT_THAT(refusal({json}), HasSubstr("its frames are not those of the image"));
    write_text("art/packed.json", R"({"author": "someone"})");
    EXPECT_THAT(lengths(load({path("art/packed.png")})), ElementsAre(3));
    EXPECT_THAT(refusal({json}), HasSubstr("neither a sprite sheet's data nor a Tiled map"));
}

TEST_F(Sheets, AnAnimatedFileIsItsFramesAtItsRate) {
    const std::vector<TimedPixels> frames{{bar(2), 50}, {bar(5), 50}, {bar(3), 200}};
    for (const auto& file : {write("a/walk.gif", gif_file(frames)), write("b/walk.webp", webp_file(frames))}) {
        const Subject subject = load({file});
        EXPECT_THAT(lengths(subject), ElementsAre(2, 5, 3));
        EXPECT_THAT(subject.view_milliseconds, ElementsAre(50, 50, 200));
        EXPECT_EQ(subject.views_per_second, 10);
        EXPECT_EQ(subject.animations.at(0).name, "walk");
    }
    // Its normal map may be a sheet of any shape.
    write_png("a/walk_n.png", paint(16, 12, [](int x, int y) {
                  return x < 8 && y >= 6 ? glm::vec4(0.8F, 0.5F, 0.9F, 1) : glm::vec4(0.5F, 0.5F, 1, 1);
              }));
    const Subject paired = load({path("a/walk.gif")});
    EXPECT_NEAR(paired.views.at(1)(2, 2).normal.x, 0, 0.01F);
    EXPECT_NEAR(paired.views.at(2)(2, 2).normal.x, 0.6F, 0.01F);
    write_png("a/walk_n.png", Pixels(16, 6, {0.5F, 0.5F, 1, 1}));
    EXPECT_THAT(refusal({path("a/walk.gif")}), HasSubstr("does not match its partner's 3 frames"));
    // In a folder of frames, it is a preview of them.
    write_png("b/1.png", bar(7));
    EXPECT_THAT(lengths(load({path("b")})), ElementsAre(7));
    EXPECT_THAT(said, HasSubstr("walk.webp, which is no frame"));
}

TEST_F(Sheets, AKeyColourIsEmptyHoweverManyFramesThereAre) {
    for (const std::size_t count : {16, 17}) {
        const std::vector<TimedPixels> frames(count, {flattened(bar(3), {1, 0, 1})});
        EXPECT_EQ(lengths(load({write("keyed.gif", gif_file(frames))})), std::vector(count, 3));
    }
}

TEST_F(Sheets, OneStillMaskServesEveryFrameOfAnAnimation) {
    write("walk.gif", gif_file({{bar(2)}, {bar(5)}, {bar(6)}}));
    write_png("right.png", paint(8, 6, [](int x, int) { return glm::vec4(x > 3); }));
    const auto project = write_text("p.toml", "input = 'walk.gif'\n[parts.Tip]\nmask = 'right.png'\nhidden = true\n");
    EXPECT_THAT(lengths(load({project})), ElementsAre(2, 3, 3));
}

TEST_F(Sheets, FilesOfUnequalLengthShareTheLimitOfViews) {
    const auto walk = write("walk.gif", gif_file(std::vector<TimedPixels>(200, {bar(2)})));
    EXPECT_EQ(load({walk, write("run.gif", gif_file(std::vector<TimedPixels>(56, {bar(3)})))}).views.size(), 256U);
    EXPECT_THAT(refusal({walk, write("run.gif", gif_file(std::vector<TimedPixels>(57, {bar(3)})))}),
                HasSubstr("limit of 256 views"));
}

}  // namespace
}  // namespace lambent::test
