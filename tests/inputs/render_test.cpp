#include <ImfCompression.h>

#include <bit>

#include "inputs/input_test.h"

namespace lambent::test {
namespace {

class Renders : public InputTest {
protected:
    // A ball in Blender's world space: brown fur on the left, blue eyes on the right.
    std::string write_render(bool half, Imf::Compression compression, bool opaque = false,
                             const std::string& ids = "rgba") const {
        const auto pass = [&](const auto& value) {
            return paint(40, 40, [&](int x, int y) { return value(x < 20, ball(x, y)); });
        };
        const Pixels normal =
            pass([](bool, glm::vec4 c) { return c.a * glm::vec4(2 * c.r - 1, 1 - 2 * c.b, 2 * c.g - 1, 0); });
        const Pixels combined = pass([&](bool, glm::vec4 c) { return glm::vec4(0, 0, 0, opaque ? 1 : c.a); });
        const Pixels albedo = pass([&](bool left, glm::vec4 c) { return glm::vec4(c.a * (left ? brown : blue), 0); });
        const auto matte = [&](std::uint32_t on_left, std::uint32_t on_right) {
            return pass([&](bool left, glm::vec4 c) {
                return glm::vec4(c.a > 0 ? std::bit_cast<float>(left ? on_left : on_right) : 0, c.a, 0, 0);
            });
        };
        return write("0001.exr",
                     exr_file({{"ViewLayer.Combined.", "RGBA", combined, half},
                               {"ViewLayer.Normal.", "XYZ", normal, half},
                               {"ViewLayer.DiffCol.", "RGB", albedo, half},
                               {"ViewLayer.CryptoMaterial00.", ids, matte(0x3a1b2cf0, 0xc2345678)},
                               {"ViewLayer.CryptoObject00.", ids, matte(0x7f001234, 0x7f001234)}},
                              {{"cryptomatte/1111111/name", "ViewLayer.CryptoObject"},
                               {"cryptomatte/1111111/manifest", R"({"Ball":"7f801234"})"},
                               {"cryptomatte/2222222/name", "ViewLayer.CryptoMaterial"},
                               {"cryptomatte/2222222/manifest", R"({"Fur Brown":"3a1b2cf0","Eyes":"c2345678"})"}},
                              compression));
    }

    void expect_ball_with_passes(const std::string& file) {
        const Subject subject = load({file});
        expect_same_picture(subject.views.at(0), surface_of(ball), 0.5F, 0.005F);
        EXPECT_THAT(said, HasSubstr("world space with Z up"));
        for (const auto& [name, color] : {std::pair("Fur Brown", brown), {"Eyes", blue}}) {
            const auto texels = texels_of(subject, name);
            EXPECT_EQ(2 * texels.size(), texels_of(subject).size());
            for (const Texel& texel : texels) ASSERT_LT(glm::distance(texel.albedo, color), 0.08F);
        }
    }

    // The ball's left and right halves, multiplied by its coverage.
    Pixels halves(glm::vec3 left, glm::vec3 right) const {
        return paint(40, 40, [&](int x, int y) { return ball(x, y).a * glm::vec4(x < 20 ? left : right, 1); });
    }

    const Pixels ball = ball_normals();
    const Pixels signed_ball =
        recolor(ball, [](glm::vec4 c) { return glm::vec4(c.a * (2.F * glm::vec3(c) - 1.F), c.a); });
    const glm::vec3 brown{0.45F, 0.2F, 0.06F}, blue{0.05F, 0.5F, 0.9F};
};

TEST_F(Renders, PassesAreFoundByNameInEveryCodec) {
    for (const auto codec :
         {Imf::ZIP_COMPRESSION, Imf::PIZ_COMPRESSION, Imf::DWAA_COMPRESSION, Imf::PXR24_COMPRESSION}) {
        for (const bool half : {false, true}) expect_ball_with_passes(write_render(half, codec));
    }
}

TEST_F(Renders, AnOpaqueFilmAndUpperCaseCryptomatteAreRead) {
    expect_ball_with_passes(write_render(false, Imf::ZIP_COMPRESSION, true, "RGBA"));
}

TEST_F(Renders, PlainFilesMayBeSignedOrRemapped) {
    const Pixels remapped = recolor(ball, [](glm::vec4 c) { return glm::vec4(c.a * glm::vec3(c), c.a); });
    const Pixels as_is = recolor(ball, [](glm::vec4 c) { return glm::vec4(c.a * (2.F * glm::vec3(c) - 1.F), c.a); });
    for (const ExrLayer& layer : {ExrLayer{"", "RGBA", remapped},
                                  {"", "RGBA", as_is},
                                  {"", "RGB", as_is},
                                  {"", "XYZ", as_is},
                                  {"", "RGB", remapped}}) {
        expect_same_picture(load({write("plain.exr", exr_file({layer}))}).views[0], surface_of(ball));
    }
}

TEST_F(Renders, NanAndInfinityNeverReachAView) {
    Pixels broken = recolor(ball, [](glm::vec4 c) { return glm::vec4(c.a * (2.F * glm::vec3(c) - 1.F), c.a); });
    broken(20, 20) = glm::vec4(NAN);
    broken(21, 20).x = INFINITY;
    broken(22, 20) = {3e38F, -3e38F, 3e38F, 0.5F};
    const Subject subject =
        load({write("nan.exr", exr_file({{"Normal.", "XYZ", broken}, {"Albedo.", "RGB", broken}}))});
    for (const Texel& texel : subject.views[0].cells) {
        ASSERT_NEAR(glm::length(texel.normal), 1, 1e-3F);
        ASSERT_LE(glm::length(texel.albedo) + texel.coverage, 3);
    }
}

TEST_F(Renders, PartsAreSetByMaterialOrObjectName) {
    write_render(false, Imf::ZIP_COMPRESSION);
    const Subject subject =
        load({write_text("p.toml", "input = '0001.exr'\n[parts.Ball]\nunlit = 'ff0000'\n"), "--hide", "Eyes"});
    EXPECT_TRUE(texels_of(subject, "Eyes").empty());
    ASSERT_EQ(subject.materials.size(), 1U);
    EXPECT_TRUE(subject.materials[0].finish.unlit);
    EXPECT_EQ(texels_of(subject).at(0).albedo, glm::vec3(1, 0, 0));
}

TEST_F(Renders, PassesComeFromOneViewLayer) {
    const Pixels right_only = paint(40, 40, [&](int x, int y) { return x < 20 ? glm::vec4(0) : signed_ball(x, y); });
    const auto file = write("layers.exr", exr_file({{"Back.Combined.", "RGBA", right_only},
                                                    {"Back.Normal.", "XYZ", right_only},
                                                    {"Back.DiffCol.", "RGB", halves(brown, brown)},
                                                    {"Main.Combined.", "RGBA", ball},
                                                    {"Main.Normal.", "XYZ", signed_ball},
                                                    {"Main.DiffCol.", "RGB", halves(blue, blue)},
                                                    {"Main.Depth.", "Z", ball}}));
    const Surface view = load({file}).views[0];
    expect_same_picture(view, surface_of(ball));
    EXPECT_EQ(view(25, 20).albedo, blue);
    EXPECT_THAT(said, HasSubstr("--view-layer"));
    const Surface back = load({file, "--view-layer", "back"}).views[0];
    EXPECT_TRUE(!back(15, 20).covered() && back(25, 20).albedo == brown);
    EXPECT_THAT(refusal({file, "--view-layer", "Mian"}), HasSubstr("Main"));
}

TEST_F(Renders, AMetalShowsItsGlossyColourAndPlasticDoesNot) {
    for (const glm::vec3 metal : {glm::vec3(1, 0.77F, 0.34F), glm::vec3(0.9F)}) {
        const Surface view =
            load({write("metal.exr", exr_file({{"L.Normal.", "XYZ", signed_ball},
                                               {"L.DiffCol.", "RGB", halves(blue, glm::vec3(0))},
                                               {"L.GlossCol.", "RGB", halves(glm::vec3(0.05F), metal)}}))})
                .views[0];
        EXPECT_EQ(view(15, 20).albedo, blue);
        EXPECT_EQ(view(25, 20).albedo, metal);
    }
}

TEST_F(Renders, WhereGlossIsAlwaysWhiteThePictureTellsMetalFromBlackPlastic) {
    const auto right_half = [&](glm::vec3 light, glm::vec3 reflected) {
        return load({write("metal.exr", exr_file({{"L.Normal.", "XYZ", signed_ball},
                                                  {"L.DiffCol.", "RGB", halves(blue, glm::vec3(0))},
                                                  {"L.GlossCol.", "RGB", halves(glm::vec3(1), glm::vec3(1))},
                                                  {"L.Combined.", "RGBA", halves(light * blue, light * reflected)}}))})
            .views[0](25, 20)
            .albedo;
    };
    const glm::vec3 gold(0.9F, 0.7F, 0.3F), dim(0.1F);
    EXPECT_LT(glm::distance(right_half(dim, gold), gold), 0.01F);
    EXPECT_EQ(right_half(dim, glm::vec3(0.05F)), glm::vec3(0));
    EXPECT_EQ(right_half(glm::vec3(0), gold), glm::vec3(0.9F));
    EXPECT_THAT(said, HasSubstr("the passes hold no colour"));
}

TEST_F(Renders, PartsMayNameTheirPasses) {
    const Surface view = load({write("parts.exr", exr_file({{"", "RGBA", halves(blue, blue), false, "rgba"},
                                                            {"", "XYZ", signed_ball, false, "N"},
                                                            {"", "RGB", halves(brown, blue), false, "albedo"}}))})
                             .views[0];
    expect_same_picture(view, surface_of(ball));
    EXPECT_EQ(view(15, 20).albedo, brown);
}

TEST_F(Renders, CryptomatteMaySpellItsChannelsOutAndKeepItsManifestBeside) {
    const Pixels ids = paint(
        40, 40, [](int x, int) { return glm::vec4(std::bit_cast<float>(x < 20 ? 0x3f12ab34 : 0x41c0ffee), 1, 0, 0); });
    const auto file = write(
        "c.exr", exr_file({{"L.Normal.", "XYZ", signed_ball},
                           {"Crypto00.", "rgba", ids, false, "", {"red", "green", "blue", "alpha"}}},
                          {{"cryptomatte/abc1234/name", "Crypto"}, {"cryptomatte/abc1234/manif_file", "side.json"}}));
    EXPECT_THAT(refusal({file}), HasSubstr("side.json, is missing"));
    write_text("side.json", R"({"Left": "3f12ab34", "Right": "41c0ffee"})");
    const Subject subject = load({file});
    EXPECT_EQ(2 * texels_of(subject, "Left").size(), texels_of(subject).size());
    EXPECT_EQ(2 * texels_of(subject, "Right").size(), texels_of(subject).size());
}

}  // namespace
}  // namespace lambent::test
