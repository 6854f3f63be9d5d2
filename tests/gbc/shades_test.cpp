#include <rapidcheck.h>

#include <glm/geometric.hpp>

#include "base/error.h"
#include "gbc/console_test.h"
#include "gbc/engines/shared/lattice.h"
#include "support/workspace.h"

namespace lambent::test {
namespace {

TEST(Shades, FollowTheClassicFormulaAsCloselyAsReported) {
    for (const char* engine : {"compiled", "direct"}) {
        const Built built(made_subject({.views = 2}), {{"engine", engine}, {"look", "classic"}, {"outline", "true"}});
        const double wrong = measure_wrong_shade(built);
        EXPECT_LT(wrong, 0.04) << engine;
        EXPECT_NEAR(wrong, built.figure("wrong_shade"), 0.001) << engine;
    }
}

TEST(Shades, TheTeapotMeetsItsTarget) {
    const auto teapot = shared_data("normal-maps/teapot");
    if (!teapot) GTEST_SKIP() << "no shared data";
    const Flags flags{{"look", "classic"}, {"normals", "world-z-up"}, {"outline", "true"}};
    const Built built(load_views(*teapot, flags), flags);
    EXPECT_LT(measure_wrong_shade(built, 7), 0.04);
    EXPECT_LE(built.figure("mean_cycles"), 38500);
    EXPECT_LE(built.rom.bytes.size(), 256 << 10);
}

TEST(Shades, MoreCyclesBuyLessError) {
    double last_error = 1;
    for (const int cycles : {13000, 20000, 40000}) {
        const Built built(made_subject({}), {{"look", "classic"}, {"cycles", std::to_string(cycles)}});
        EXPECT_LE(built.figure("worst_cycles"), cycles);
        EXPECT_LT(built.figure("wrong_shade"), last_error);
        last_error = built.figure("wrong_shade");
    }
}

TEST(Shades, TooFewCyclesAreRefusedWithAFigureThatWorks) {
    try {
        const Built built(made_subject({}), {{"cycles", "2000"}});
        FAIL() << "it was built";
    } catch (const Error& error) {
        const std::string message = error.what();
        const std::string least = message.substr(message.rfind(' ') + 1);
        EXPECT_LE(Built(made_subject({}), {{"cycles", least}}).figure("worst_cycles"), std::stoi(least));
    }
}

TEST(Shades, TheRateDropsOnlyWhenThePictureWouldBeTooRough) {
    const Flags classic{{"look", "classic"}};
    EXPECT_GT(Built(made_subject({.width = 128, .height = 112, .views = 1}), classic).figure("pictures_per_second"),
              59);
    const Built rough(made_subject({.width = 128, .height = 112, .views = 1, .roughness = 0.25F}), classic);
    EXPECT_LT(rough.figure("pictures_per_second"), 30);
    EXPECT_LE(rough.figure("wrong_shade"), 0.06);
}

TEST(Shades, AFullScreenTakesTwoFramesRatherThanTurnBlocky) {
    const Subject screen =
        made_subject({.width = 160, .height = 144, .views = 1, .fills_frame = true, .roughness = 0.05F});
    const double in_one_frame = Built(screen, {{"look", "classic"}, {"cycles", "140448"}}).figure("wrong_shade");
    EXPECT_TRUE(in_one_frame > 0.026 && in_one_frame < 0.06) << in_one_frame;
    EXPECT_NEAR(Built(screen, {{"look", "classic"}}).figure("pictures_per_second"), 29.9, 0.1);
}

TEST(Shades, DirectTakesAtMost130CyclesAPixel) {
    const Built built(made_subject({.width = 160, .height = 144, .views = 1, .fills_frame = true}),
                      {{"engine", "direct"}});
    EXPECT_LE(built.figure("worst_cycles") / (160 * 144), 130);
}

TEST(Shades, TheStandardLookUsesAllFourInTheGivenColours) {
    const Built built(made_subject({.views = 1}), {{"colors", "000,f00,0f0,00f"}, {"lcd", "raw"}});
    Debugger console(built.rom);
    console.run(first_second);
    std::map<gbc::Color15, int> counts;
    for (const gbc::Color15 color : console.screen().cells) ++counts[color];
    EXPECT_EQ(counts.size(), 4);
    for (const gbc::Color15 color : {31, 31 << 5, 31 << 10}) EXPECT_GT(counts[color], 100);
}

TEST(Shades, AHighlightTakesTheTopShadeAtTheHalfVector) {
    const Built built(made_subject({.width = 64, .height = 64, .views = 1}), {{"engine", "compiled"},
                                                                              {"highlight", "0.8"},
                                                                              {"tightness", "30"},
                                                                              {"colors", "000,444,888,fff"},
                                                                              {"dither", "none"}});
    EXPECT_LT(built.figure("wrong_shade"), 0.06);
    Debugger console(built.rom);
    console.run(first_second);
    for (const gbc::LightAngles light : {gbc::LightAngles{0, 36}, {150, 20}}) {
        const Screenshot shot = console.show({0, light}, 1);
        glm::vec3 normals{0};
        for (int i = 0; i < 64 * 64; ++i) {
            if (shot(48 + i % 64, 40 + i / 64) == 0x7FFF) normals += built.subject.views[0].cells[i].normal;
        }
        // The diffuse light beneath it draws it a little towards the light.
        EXPECT_GT(glm::dot(glm::normalize(normals), light.half_vector().direction()), 0.99);
    }
}

TEST(Shades, AMatcapTurnsWithTheLight) {
    Image bright_on_the_right{2, 1, Image::Floats{{0.2F, 0.2F, 0.2F, 1}, {1, 1, 1, 1}}};
    const Built built(made_subject({.views = 2}), {{"engine", "compiled"}},
                      std::make_shared<Environment>(Environment::from_matcap(bright_on_the_right)));
    EXPECT_TRUE(plays_whole_pictures(built, random_script(60, 8, button::up | button::right | button::b), false));
    const Screenshot first = built.rom.predict({0, {gbc::first_azimuth, 36}});
    const Screenshot turned = built.rom.predict({0, {gbc::first_azimuth + 128, 36}});
    EXPECT_GT(first(92, 72) & 31, (first(68, 72) & 31) + 5);
    EXPECT_LT((turned(92, 72) & 31) + 5, turned(68, 72) & 31);
}

TEST(Lattice, ValuesStayWithinAByteAndNearTheDotProduct) {
    EXPECT_TRUE(rc::check([] {
        const auto number = [](int most) { return *rc::gen::resize(100, rc::gen::inRange(-most, most + 1)); };
        const glm::vec4 response = glm::vec4(number(150), number(150), number(150), number(60)) / 100.F;
        const gbc::LatticePoint point = gbc::LatticePoint::near(response);
        for (int zenith = 0; zenith <= 128; zenith += 3) {
            for (int azimuth = 0; azimuth < 256; azimuth += 3) {
                const gbc::LightAngles light{azimuth, zenith};
                const int value = point.value(gbc::light_steps(light));
                const float exact = glm::dot(point.response(), glm::vec4(light.direction(), 1));
                if (value < 0 || value > 255 || std::abs(gbc::cosine_of_value(value) - exact) > 0.07F)
                    RC_FAIL(std::to_string(value));
            }
        }
    }));
}

}  // namespace
}  // namespace lambent::test
