#include <fmt/format.h>
#include <rapidcheck.h>

#include "base/resize.h"
#include "inputs/input_test.h"

namespace lambent::test {
namespace {

class PixelArt : public InputTest {
protected:
    void expect_exact_colors(const Subject& subject) const {
        ASSERT_EQ(subject.views.size(), 1U);
        ASSERT_EQ(subject.views[0].width, colors.width);
        EXPECT_TRUE(subject.has_albedo);
        for (std::size_t index = 0; index < colors.cells.size(); ++index) {
            const glm::u8vec4 wanted(255.F * colors.cells[index] + 0.5F);
            const Texel& texel = subject.views[0].cells[index];
            ASSERT_EQ(texel.covered(), wanted.a > 0);
            ASSERT_TRUE(!texel.covered() || to_rgb8(texel.albedo) == (Rgb8{wanted.r, wanted.g, wanted.b}));
        }
    }

    const Pixels ball = ball_normals(17, false);
    const Pixels colors = paint(17, 17, [&](int x, int y) { return glm::vec4(x % 2, y / 16.F, 0.2F, ball(x, y).a); });
    // As sprite tools save it: flat blue outside the sprite.
    const Pixels normals = flattened(ball, {0.5F, 0.5F, 1});
};

TEST_F(PixelArt, TheUsualNamesPairUpFromEitherFileOrTheFolder) {
    int folder = 0;
    for (const auto& [color, normal] : {std::pair("hero.png", "hero_n.png"),
                                        {"hero.png", "Hero_Normal.PNG"},
                                        {"diffuse.png", "normal.png"},
                                        {"wall_diff_1k.png", "wall_nor_gl_1k.png"},
                                        {"Wood_Color.png", "Wood_NormalGL.png"},
                                        {"Hero_BaseColor.png", "Hero_Normal_OpenGL.png"},
                                        {"Hero_Base_Color.png", "Hero_Normal.png"},
                                        {"rust_albedo.png", "rust_normal-ogl.png"},
                                        {"fabric_07_col_1_2k.png", "fabric_07_nor_gl_1k.png"},
                                        {"hero_diffuse.png", "hero_diffuse_n.png"},
                                        {"button_normal.png", "button_normal_n.png"},
                                        {"arm.png", "arm_n.png"},
                                        {"heroBaseColor.png", "heroNormal.png"}}) {
        const std::string place = std::to_string(++folder) + "/";
        for (const auto& input : {write_png(place + color, colors), write_png(place + normal, normals), path(place)}) {
            SCOPED_TRACE(input);
            const Subject subject = load({input});
            expect_exact_colors(subject);
            expect_same_picture(subject.views[0], surface_of(ball), 0.3F, 0);
        }
        expect_exact_colors(load({path(place + color), path(place + normal)}));
    }
}

TEST_F(PixelArt, TheAlbedoFlagNamesOrDeclinesAColourImage) {
    expect_exact_colors(load({write_png("a.png", normals), "--albedo", write_png("b.png", colors)}));
    EXPECT_FALSE(load({write_png("b_n.png", normals), "--albedo", "none"}).has_albedo);
    EXPECT_THAT(refusal({path("a.png"), "--albedo", write_png("wide.png", Pixels(34, 17))}),
                HasSubstr("wide.png: 34x17"));
}

TEST_F(PixelArt, OtherMapsInTheFolderAreSkippedAloud) {
    write_png("s/hero.png", colors);
    write_png("s/hero_n.png", normals);
    write_png("s/hero_specular.png", colors);
    expect_exact_colors(load({path("s")}));
    EXPECT_THAT(said, HasSubstr("hero_specular.png"));
    write_png("s/villain_n.png", normals);
    EXPECT_THAT(refusal({path("s")}), HasSubstr("villain_n.png: it has no colour image"));
}

TEST_F(PixelArt, ColoursAreNeverResampledForNormalsOfAnotherSize) {
    for (const int side : {9, 34, 40}) {
        const Subject subject =
            load({write_png("a.png", ball_normals(side)), "--albedo", write_png("b.png", colors), "--size", "64"});
        expect_exact_colors(subject);
        EXPECT_LT(difference(subject.views[0], surface_of(ball)).mean_degrees, side < 17 ? 10 : 4);
    }
}

TEST_F(PixelArt, BlackOutlineNormalsAreFilledFromInside) {
    const Pixels outlined = recolor(ball, [](glm::vec4 c) { return c.b < 0.75F ? glm::vec4(0, 0, 0, c.a) : c; });
    const Subject subject = load({write_png("a.png", outlined), "--albedo", write_png("b.png", colors)});
    expect_exact_colors(subject);
    for (const Texel& texel : texels_of(subject)) ASSERT_TRUE(subject.is_lit(texel) && texel.normal.z > 0);
    expect_same_picture(subject.views[0], surface_of(ball), 5, 0);
}

TEST_F(PixelArt, ASheetIsCutAlongItsRowsWithoutItsEmptyEnd) {
    const auto sheet = write_png("sheet.png", paint(15, 8, [](int x, int y) {
                                     const int frame = y / 4 * 3 + x / 5;
                                     return glm::vec4(0.5F, 0.5F, 1, frame < 4 && x % 5 <= frame);
                                 }));
    const Subject subject = load({sheet, "--frame", "5x4", "--play", "8"});
    ASSERT_EQ(subject.views.size(), 4U);
    for (int view = 0; view < 4; ++view) EXPECT_EQ(std::ssize(texels_of(subject, "", view)), 4 * (view + 1));
    EXPECT_EQ(subject.views_per_second, 8);
    EXPECT_EQ(load({sheet, "--frame", "5x4", "--rows", "2"}).rows, 2);
    EXPECT_THAT(run_lambent({"build", sheet, "-o", path("a.gbc"), "--frame", "5x4", "--rows", "4"}).err,
                HasSubstr("6 views do not make 4 equal rows"));
    EXPECT_THAT(refusal({sheet, "--frame", "4x4"}), HasSubstr("15x8 does not divide into frames of 4x4"));
}

TEST_F(PixelArt, HeightsNearTheLargestFloatStillGiveNormals) {
    const Pixels heights = paint(8, 8, [](int x, int) { return glm::vec4(glm::vec3(x < 4 ? -3e38F : 3e38F), 1); });
    const Surface view = load({write("h.exr", exr_file({{"", "RGBA", heights}})), "--height"}).views[0];
    EXPECT_LT(degrees_between(view(1, 3).normal, {0, 0, 1}), 1);
    EXPECT_LT(view(3, 3).normal.x, -0.3F);
}

TEST_F(PixelArt, AHeightMapGivesItsSurface) {
    // The ball's radius is 0.42 of the side, and so is its height.
    const Pixels round = ball_normals(60, false);
    const Pixels heights = recolor(round, [](glm::vec4 c) { return glm::vec4(glm::vec3(2 * c.b - 1), c.a); });
    for (const PngForm& form : {PngForm{4, 16}, {4, 8}, {6, 8}}) {
        const Subject subject = load({write_png("h.png", heights, form), "--height", "--depth", "25.2"});
        expect_same_picture(subject.views[0], surface_of(round), 2, 0);
    }
    for (const int depth : {1, 2, 4, 8, 16}) {
        const auto ramp =
            write_png("g.png", paint(8, 8, [](int x, int) { return glm::vec4(glm::vec3(x / 7.F), 1); }), {0, depth});
        EXPECT_LT(load({ramp, "--height"}).views[0](3, 3).normal.x, -0.3F) << depth;
    }
    EXPECT_LT(load({path("g.png")}).views[0](3, 3).normal.x, -0.3F);
    EXPECT_THAT(said, AllOf(HasSubstr("height map"), HasSubstr("--height")));
    EXPECT_THAT(refusal({path("g.png"), "--normals", "camera"}), HasSubstr("--height"));
}

TEST_F(PixelArt, ScalingAveragesInLinearLightAndKeepsTheShape) {
    const Pixels stripes = paint(96, 96, [](int x, int) { return glm::vec4(glm::vec3(x % 2), 1); });
    const Subject subject = load(
        {write_png("a.png", ball_normals(96, false)), "--albedo", write_png("b.png", stripes), "--size", "24x100"});
    expect_same_picture(subject.views[0], surface_of(ball_normals(24)), 1, 0.03F);
    EXPECT_NEAR(subject.views[0](12, 12).albedo.r, 0.5F, 1e-3F);
}

TEST_F(PixelArt, ANameGivesGreensDirectionAndTwoSpellingsAreOneView) {
    // With one lean everywhere, only the name can tell.
    const auto leaning = [](float green) { return Pixels(17, 17, {0.5F, green, 0.9F, 1}); };
    int folder = 0;
    for (const std::string name : {"a_NormalDX", "a_Normal_DirectX", "a_nor_dx", "A_NORMALDX", "a-normal-dx"}) {
        const std::string place = std::to_string(++folder) + "/";
        write_png(place + name + ".png", leaning(0.2F));
        EXPECT_NEAR(load({write_png(place + "a_Color.png", colors)}).views[0](8, 8).normal.y, 0.6F, 0.01F) << name;
    }
    EXPECT_NEAR(load({path("1"), "--normals", "camera"}).views[0](8, 8).normal.y, -0.6F, 0.01F);
    for (const std::string other : {"Roughness", "Displacement", "AmbientOcclusion"})
        write_png("1/a_" + other + ".png", Pixels(17, 17, glm::vec4(1)));
    write_png("1/a_NormalGL.png", leaning(0.8F));
    const Subject both = load({path("1")});
    expect_exact_colors(both);
    EXPECT_NEAR(both.views[0](8, 8).normal.y, 0.6F, 0.01F);
}

TEST_F(PixelArt, FramesNamedByLettersAreFrames) {
    int folder = 0;
    for (const std::string letters : {"nesw", "abcd", "udlr", "abcdefghijklmn", "ns"}) {
        for (const std::string normal_suffix : {"_normal", "_n", ""}) {
            const std::string place = std::to_string(++folder) + "/";
            for (const char letter : letters) {
                write_png(place + "hero_" + letter + ".png", colors);
                if (!normal_suffix.empty())
                    write_png(fmt::format("{}hero_{}{}.png", place, letter, normal_suffix), normals);
            }
            const Subject subject = load({path(place)});
            EXPECT_EQ(subject.views.size(), letters.size()) << letters << normal_suffix;
            EXPECT_TRUE(subject.has_albedo);
            EXPECT_EQ(said.find("made from") != std::string::npos, normal_suffix.empty()) << letters << said;
        }
    }
}

TEST_F(PixelArt, APartnerIsReadInAnyFormatOrRefusedByName) {
    for (const auto& [name, bytes] : {std::pair("hero.gif", gif_file({{colors}})),
                                      {"hero.webp", webp_file({{colors}})},
                                      {"hero.tiff", tiff_file(colors)}}) {
        write(name + std::string("s/") + name, bytes);
        expect_exact_colors(load({write_png(name + std::string("s/hero_n.png"), normals)}));
    }
    write_text("hero.aseprite", "layers");
    EXPECT_THAT(refusal({write_png("hero_n.png", normals)}), HasSubstr("hero.aseprite: it belongs with hero_n.png"));
    EXPECT_FALSE(load({path("hero_n.png"), "--albedo", "none"}).has_albedo);
    expect_exact_colors(load({write_png("hero.png", colors)}));
    write_text("wall_normal.dds", "blocks");
    EXPECT_THAT(refusal({write_png("wall.png", colors)}),
                AllOf(HasSubstr("wall_normal.dds"), HasSubstr("--normals make")));
    write("wall_normal.webp", {});
    EXPECT_THAT(refusal({path("wall.png")}), HasSubstr("wall_normal.webp: the file is empty"));
}

TEST(Resize, KeepsCoverageAndIgnoresWhatIsNotCovered) {
    EXPECT_TRUE(rc::check([] {
        const auto side = rc::gen::inRange(1, 12);
        Surface surface(*side, *side);
        double coverage = 0;
        for (Texel& texel : surface.cells) {
            const bool covered = *rc::gen::arbitrary<bool>();
            texel = covered ? Texel{{0.6F, 0, 0.8F}, glm::vec3(0.25F), 1, 1, 3} : Texel{{0, -1, 0}, glm::vec3(1)};
            coverage += texel.coverage / surface.cells.size();
        }
        const Surface resized = resize(surface, *side, *side);
        for (const Texel& texel : resized.cells) {
            coverage -= texel.coverage / resized.cells.size();
            if (texel.coverage == 0) continue;
            RC_ASSERT(glm::distance(texel.normal, {0.6F, 0, 0.8F}) + std::abs(texel.albedo.r - 0.25F) < 1e-4F);
            RC_ASSERT(texel.material == 3);
        }
        RC_ASSERT(std::abs(coverage) < 1e-4);
    }));
}

}  // namespace
}  // namespace lambent::test
