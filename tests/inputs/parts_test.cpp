#include "inputs/model_test.h"
#include "models/models.h"

namespace lambent::test {
namespace {

class Parts : public ModelTest {
protected:
    // Three cards side by side; the outer two share a material.
    void SetUp() override {
        const int wood = add_white("Dark Wood");
        model.add_object("Left", square({-2, 0, 0}), wood);
        model.add_object("Middle", square(), add_white("Glass.001"));
        model.add_object("Right", square({2, 0, 0}), wood);
        write_model();
    }

    std::string project(const std::string& parts) const {
        return write_text("p.toml", "input = 'model.glb'\nviews = 1\ntilt = 0\nsize = '96x32'\nspan = 6\n" + parts);
    }

    // A square of the view shows the ball, a little smaller than the square.
    static void expect_ball_at(const Subject& subject, int left) {
        const Surface& view = subject.views[0];
        EXPECT_FALSE(subject.is_lit(view(left + 1, 1)));
        ASSERT_TRUE(subject.is_lit(view(left + 8, 16)));
        EXPECT_LT(degrees_between(view(left + 8, 16).normal, {-0.59F, -0.04F, 0.8F}), 6);
        EXPECT_LT(degrees_between(view(left + 16, 8).normal, {0.04F, 0.59F, 0.8F}), 6);
    }
};

TEST_F(Parts, AnObjectsSettingsDoNotReachOthersOfItsMaterial) {
    const Subject subject =
        load({project("[parts.dark_wood]\nhighlight = 0.75\ntightness = 50\nglow = 0.25\n"
                      "[parts.Right]\nunlit = '#00ff00'\n[parts.'Glass.001']\nhidden = true\n")});
    const Surface& view = subject.views[0];
    EXPECT_EQ(subject.materials[view(16, 16).material].finish, (Finish{false, 0.75F, 50, 0.25F}));
    EXPECT_FALSE(view(48, 16).covered());
    EXPECT_TRUE(subject.materials[view(80, 16).material].finish.unlit);
    EXPECT_EQ(view(80, 16).albedo, glm::vec3(0, 1, 0));
    EXPECT_EQ(view(16, 16).albedo, glm::vec3(1));
}

TEST_F(Parts, HiddenPartsTakeNoRoomInTheFrame) {
    EXPECT_EQ(texels_of(front(path("model.glb"), {"--hide", "Left, Right"}), "Glass.001").size(), 1024U);
    EXPECT_THAT(refusal({path("model.glb"), "--hide", "Dark Wood,Middle"}), HasSubstr("every part is hidden"));
}

TEST_F(Parts, AnUnknownPartSuggestsTheNearest) {
    EXPECT_THAT(refusal({project("[parts.Midle]\nhidden = true\n")}),
                AllOf(HasSubstr("'Midle'"), HasSubstr("did you mean 'Middle'?")));
}

TEST_F(Parts, AModelsPartShowsASecondInputLit) {
    write_png("ball.png", ball_normals());
    for (const float mirror : {1, -1}) {
        node(1)["scale"] = {mirror, 1, 1};
        write_model();
        expect_ball_at(load({project("[parts.Middle]\nunlit = true\nshow = 'ball.png'\n")}), 32);
    }
}

TEST_F(Parts, MasksMarkPartsOfAnImage) {
    write_png("ball.png", ball_normals());
    write_png("wall.png", Pixels(96, 32, {0.5F, 0.5F, 1, 1}));
    write_png("screen.png", paint(96, 32, [](int x, int) { return glm::vec4(glm::vec3(x >= 64), 1); }), {0, 1});
    write_png("hole.png", paint(3, 1, [](int x, int) { return glm::vec4(1, 1, 1, x == 0); }));
    const Subject subject = load({write_text("p.toml",
                                             "input = 'wall.png'\n[parts.Screen]\nmask = 'screen.png'\nunlit = '000'\n"
                                             "show = 'ball.png'\n[parts.Hole]\nmask = 'hole.png'\nhidden = true\n")});
    expect_ball_at(subject, 64);
    EXPECT_EQ(covered_box(subject.views[0]).left, 32);
    EXPECT_TRUE(subject.is_lit(subject.views[0](48, 16)));
}

TEST_F(Parts, AProjectThatShowsItselfIsRefused) {
    EXPECT_THAT(refusal({project("[parts.Middle]\nshow = 'p.toml'\n")}), HasSubstr("show itself"));
}

TEST_F(Parts, TheHandheldExampleHasATurningTeapotOnItsScreen) {
    write("handheld.glb", example::handheld());
    write("teapot.glb", example::teapot());
    std::filesystem::copy(LAMBENT_SOURCE_DIR "/examples/models/handheld.toml", path("handheld.toml"));
    const Subject subject = load({path("handheld.toml"), "--views", "2"});
    EXPECT_GT(texels_of(subject, "Glaze").size(), 300U);
    EXPECT_GT(texels_of(subject, "Screen").size(), 1000U);
    EXPECT_TRUE(texels_of(subject, "Glaze", 1).empty());
}

}  // namespace
}  // namespace lambent::test
