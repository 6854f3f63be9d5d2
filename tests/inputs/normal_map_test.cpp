#include <rapidcheck.h>

#include <glm/gtc/matrix_transform.hpp>

#include "inputs/input_test.h"

namespace lambent::test {
namespace {

glm::mat3 axis_signs(float x, float y, float z) { return {x, 0, 0, 0, y, 0, 0, 0, z}; }
const glm::mat3 camera_to_z_up(1, 0, 0, 0, 0, 1, 0, -1, 0);

glm::vec4 as_srgb(glm::vec4 c) { return {linear_to_srgb(c.r), linear_to_srgb(c.g), linear_to_srgb(c.b), c.a}; }

// A texture of round bumps, with no silhouette.
Pixels bumpy_texture() {
    return paint(48, 48, [](int x, int y) {
        const glm::vec2 at(0.4F * x, -0.4F * y);
        const glm::vec3 normal(-std::cos(at.x) * std::sin(at.y), -std::sin(at.x) * std::cos(at.y), 1.2F);
        return glm::vec4(0.5F * glm::normalize(normal) + 0.5F, 1);
    });
}

class NormalMaps : public InputTest {
protected:
    void expect_ball(const Bytes& file, float degrees = 1, float outline = 0.01F) {
        expect_same_picture(load({write("ball.png", file)}).views.at(0), surface_of(ball), degrees, outline);
    }

    const Pixels ball = ball_normals();
};

TEST_F(NormalMaps, EveryDepthInterlaceAndColourChunkGivesTheSamePicture) {
    for (const PngForm& form :
         {PngForm{6, 16}, {6, 8}, {6, 16, true}, {6, 8, true}, {6, 16, false, 1 / 2.2}, {6, 8, false, 1.0}}) {
        expect_ball(png_file(ball, form), 0.3F, 0);
        EXPECT_THAT(said, HasSubstr("normals: camera space, green up"));
    }
}

TEST_F(NormalMaps, PackedIndexedFilesEqualTrueColour) {
    const std::array<glm::vec4, 4> colors{
        {{0, 0, 0, 0}, {0.2F, 0.5F, 0.9F, 1}, {0.5F, 0.5F, 1, 1}, {0.8F, 0.5F, 0.9F, 1}}};
    const Pixels art = paint(7, 5, [&](int x, int y) { return colors[y == 0 ? 0 : 1 + x * 3 / 7]; });
    for (const int depth : {2, 4, 8}) {
        expect_same_picture(load({write_png("art.png", art, {3, depth})}).views[0], surface_of(art), 0.5F, 0);
    }
}

TEST_F(NormalMaps, BackgroundsWithoutAlphaAreRemovedWithNoFringe) {
    for (const glm::vec3 background : {glm::vec3(0.5F), glm::vec3(0.05F), glm::vec3(0), glm::vec3(1, 0, 1)}) {
        SCOPED_TRACE(background.r);
        expect_ball(png_file(flattened(ball, background), {2}), 1, 0.015F);
        const Pixels hard = ball_normals(40, false);
        expect_same_picture(load({write_png("hard.png", flattened(hard, background), {2})}).views[0], surface_of(hard),
                            0.3F, 0);
    }
}

TEST_F(NormalMaps, ADitheredBackgroundIsStillEmpty) {
    int pixel = 0;
    const auto dither = [&](glm::vec4 c) { return c + glm::vec4(glm::vec3(++pixel * 7 % 3 - 1) / 255.F, 0); };
    for (const float grey : {0.5F, 0.05F}) {
        expect_ball(png_file(recolor(flattened(ball, glm::vec3(grey)), dither), {2}), 1, 0.015F);
    }
}

TEST_F(NormalMaps, WhiteIsUnlitAndMidGreyIsEmpty) {
    Pixels pixels = flattened(ball_normals(40, false), glm::vec3(0.5F));
    pixels(20, 20) = glm::vec4(1);
    pixels(22, 20) = {0.5F, 0.5F, 0.5F, 1};
    const Subject subject = load({write_png("marked.png", pixels, {2})});
    const Surface& view = subject.views[0];
    EXPECT_TRUE(view(20, 20).covered() && !subject.is_lit(view(20, 20)));
    EXPECT_EQ(view(20, 20).albedo, glm::vec3(1));
    EXPECT_TRUE(subject.is_lit(view(21, 20)));
    EXPECT_FALSE(view(22, 20).covered());
    EXPECT_FALSE(subject.has_albedo);
}

TEST_F(NormalMaps, TheStandardViewTransformIsUndone) {
    expect_ball(png_file(recolor(ball, as_srgb), {6, 16}), 0.1F, 0);
    EXPECT_THAT(said, HasSubstr("sRGB"));
    expect_ball(png_file(recolor(flattened(ball, glm::vec3(0.5F)), as_srgb), {2, 16}));
}

TEST_F(NormalMaps, OneOddFrameAmongManyIsReadOrRefusedByItself) {
    for (int frame = 0; frame < 9; ++frame) write_png("spin/" + std::to_string(frame) + ".png", ball);
    write_png("spin/4.png", recolor(flattened(ball, glm::vec3(0.5F)), as_srgb));
    expect_same_picture(load({path("spin")}).views[4], surface_of(ball));
    write_png("spin/4.png", recolor(ball, [](glm::vec4 c) { return glm::vec4(2.F * glm::vec3(c) - 1.F, c.a); }));
    EXPECT_THAT(refusal({path("spin")}), HasSubstr("4.png: its negative components are clipped"));
}

TEST_F(NormalMaps, FilmicIsRefusedByName) {
    // Blender's output for a few grey levels.
    const std::map<float, float> curve{{0, 0},         {0.02F, 0.173F}, {0.09F, 0.371F}, {0.16F, 0.478F},
                                       {0.3F, 0.601F}, {0.51F, 0.7F},   {0.72F, 0.759F}, {1.01F, 0.81F}};
    const auto filmic = [&](float level) {
        const auto above = curve.upper_bound(level), below = std::prev(above);
        return glm::mix(below->second, above->second, (level - below->first) / (above->first - below->first));
    };
    const auto file = write_png(
        "f.png", recolor(ball, [&](glm::vec4 c) { return glm::vec4(filmic(c.r), filmic(c.g), filmic(c.b), c.a); }));
    EXPECT_THAT(refusal({file}), AllOf(HasSubstr("f.png"), HasSubstr("Filmic"), HasSubstr("Raw")));
    EXPECT_THAT(refusal({file, "--normals", "camera"}), HasSubstr("Filmic"));
}

TEST_F(NormalMaps, AMissingRemapIsRefused) {
    for (const glm::mat3& space : {glm::mat3(1), camera_to_z_up}) {
        const Pixels clipped =
            recolor(turned(ball, space), [](glm::vec4 c) { return glm::vec4(2.F * glm::vec3(c) - 1.F, c.a); });
        EXPECT_THAT(refusal({write_png("clipped.png", clipped)}), HasSubstr("remap to 0..1 is missing"));
    }
}

TEST_F(NormalMaps, FlippedAxesAreFoundFromTheSilhouette) {
    for (const auto& [change, words] : {std::pair(axis_signs(1, -1, 1), "DirectX"),
                                        {axis_signs(1, 1, -1), "Z away"},
                                        {axis_signs(-1, 1, 1), "red left"},
                                        {camera_to_z_up, "world space with Z up"}}) {
        expect_ball(png_file(turned(ball, change)));
        EXPECT_THAT(said, HasSubstr(words));
    }
}

TEST_F(NormalMaps, NamedSpacesAreObeyed) {
    for (const auto& [change, name] : {std::pair(axis_signs(1, -1, 1), "camera-dx"),
                                       {axis_signs(1, 1, -1), "camera-z-away"},
                                       {glm::mat3(1), "camera"},
                                       {glm::mat3(1), "world"},
                                       {camera_to_z_up, "world-z-up"}}) {
        const Subject subject = load({write_png("ball.png", ball), "--normals", name});
        expect_same_picture(subject.views[0], surface_of(turned(ball, glm::transpose(change))));
    }
}

TEST_F(NormalMaps, AnOrbitInWorldSpaceKeepsTheLightWithTheObject) {
    const bool holds = rc::check([&] {
        const float start = *rc::gen::inRange(0, 360), pitch = *rc::gen::inRange(-30, 30);
        const glm::mat3 to_file = *rc::gen::arbitrary<bool>() ? camera_to_z_up : glm::mat3(1);
        const Pixels small = ball_normals(12, false);
        std::vector<Pixels> expected;
        for (int view = 0; view < 3; ++view) {
            const glm::mat4 orbit = glm::rotate(glm::mat4(1), glm::radians(start + 120 * view), {0, 1, 0});
            expected.push_back(turned(small, glm::rotate(orbit, glm::radians(pitch), {1, 0, 0})));
            write_png("orbit/" + std::to_string(view) + ".png", turned(expected.back(), to_file));
        }
        const Subject subject = load({path("orbit")});
        for (int view = 0; view < 3; ++view)
            RC_ASSERT(difference(subject.views[view], surface_of(expected[view])).mean_degrees < 1);
    });
    EXPECT_TRUE(holds);
}

TEST_F(NormalMaps, GreenIsFoundFromCurlWithoutASilhouette) {
    const Pixels texture = bumpy_texture();
    for (const float green : {1, -1}) {
        expect_same_picture(load({write_png("t.png", turned(texture, axis_signs(1, green, 1)))}).views[0],
                            surface_of(texture));
        EXPECT_THAT(said, HasSubstr("from the slopes"));
    }
}

TEST_F(NormalMaps, AGuessNamesTheFlagThatSettlesIt) {
    const Subject flat = load({write_png("flat.png", Pixels(8, 8, {0.5F, 0.5F, 1, 1}))});
    EXPECT_EQ(texels_of(flat).size(), 64U);
    EXPECT_THAT(said, AllOf(HasSubstr("guess"), HasSubstr("--normals")));
}

TEST_F(NormalMaps, ZMayFillTheByteOrBeLeftOut) {
    expect_ball(png_file(recolor(ball, [](glm::vec4 c) { return glm::vec4(c.r, c.g, 2 * c.b - 1, c.a); })));
    EXPECT_THAT(said, HasSubstr("Z stored as 0..1"));
    for (const float blue : {0, 1}) {
        expect_ball(png_file(recolor(ball, [&](glm::vec4 c) { return glm::vec4(c.r, c.g, blue, c.a); })));
        EXPECT_THAT(said, HasSubstr("Z left out"));
    }
}

TEST_F(NormalMaps, JpegsAreRead) {
    const Pixels texture = bumpy_texture();
    expect_same_picture(load({write("t.jpg", jpeg_file(texture))}).views[0], surface_of(texture), 6, 0);
    const Pixels two_channels = recolor(texture, [](glm::vec4 c) { return glm::vec4(c.r, c.g, 0, 1); });
    expect_same_picture(load({write("t.jpg", jpeg_file(two_channels))}).views[0], surface_of(texture), 6, 0);
    const Pixels large = ball_normals(96);
    for (const float grey : {0.5F, 0.F, 0.05F}) {
        const Subject subject = load({write("ball.jpg", jpeg_file(flattened(large, glm::vec3(grey))))});
        expect_same_picture(subject.views[0], surface_of(large), 6, 0.03F);
    }
}

TEST_F(NormalMaps, AColourPictureIsNotTakenForNormals) {
    const Pixels photo =
        paint(32, 32, [](int x, int y) { return glm::vec4(0.3F + x / 99.F, 0.4F + y / 199.F, 0.35F, 1); });
    EXPECT_TRUE(load({write_png("photo.png", photo)}).has_albedo);
    write_png("photo_n.png", photo);
    EXPECT_THAT(refusal({path("photo.png")}),
                AllOf(HasSubstr("photo_n.png: it does not look like a normal map"), HasSubstr("--normals make")));
}

}  // namespace
}  // namespace lambent::test
