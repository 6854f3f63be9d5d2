// A game's lights and transforms, on the host's build of runtime/n64/game.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <glm/glm.hpp>

#include "game/lambent_frame.h"
#include "n64/palette.h"
#include "n64_support/kernels.h"

namespace lambent::n64::test {
namespace {

// An object of one run, whose first block faces every way.
class LitObject {
public:
    explicit LitObject(std::uint32_t block_count = 1, float highlight = 0) : run_{0, block_count, 0, highlight, 20, 0} {
        std::vector<Entry> entries(16);
        for (int i = 0; i < 16; ++i) {
            entries[i] = {glm::vec3(0.5F), glm::normalize(glm::vec3(std::cos(i), std::sin(i), i / 8.F - 1))};
        }
        blocks_ = to_blocks(entries, block_count);
        palettes_.resize(16 * block_count);
    }

    // Returns the jobs that it asks for.
    std::vector<lambent_job> light(const lambent_lights& lights, const lambent_view& view = {{0, 0, 3}}) {
        const lambent_asset asset{
            .kind = &lambent_object_kind, .blocks = blocks_.data(), .runs = &run_, .run_count = 1};
        struct Counted : lambent_frame {
            std::uint32_t count = 0;
        } frame{{jobs_.data(), palettes_.data(), 0,
                 [](lambent_frame* own, std::uint32_t n) { static_cast<Counted*>(own)->count = n; }}};
        lambent_light(&asset, &view, &lights, &frame);
        return {jobs_.begin(), jobs_.begin() + frame.count};
    }

    Colors colors(const lambent_lights& lights, const lambent_view& view = {{0, 0, 3}}) {
        light(lights, view);
        return shade_on_host(jobs_[0].lighting, blocks_);
    }

private:
    lambent_run run_;
    std::vector<lambent_block> blocks_;
    std::vector<lambent_job> jobs_{8};
    std::vector<std::uint16_t> palettes_;
};

constexpr lambent_lights daylight{{0, 3, 4}, {1, 1, 1}, {0.1F, 0.1F, 0.1F}};

TEST(N64GameLights, AnUnchangedLightNeedsNoJobs) {
    LitObject object;
    EXPECT_EQ(object.light(daylight).size(), 1);
    EXPECT_EQ(object.light(daylight, {{3, 0, 0}}).size(), 0);
    EXPECT_EQ(object.light({{0, 4, 3}, {1, 1, 1}}).size(), 1);
    LitObject shiny(1, 0.5F);
    shiny.light(daylight);
    EXPECT_EQ(shiny.light(daylight, {{3, 0, 0}}).size(), 1);
}

TEST(N64GameLights, LongRunsAreCutIntoJobsThatCoverThem) {
    const std::vector<lambent_job> jobs = LitObject(2 * LAMBENT_JOB_BLOCKS + 5).light(daylight);
    ASSERT_EQ(jobs.size(), 3);
    EXPECT_EQ(jobs[2].block_count, 5);
    EXPECT_EQ(jobs[2].blocks - jobs[0].blocks, 2 * LAMBENT_JOB_BLOCKS * sizeof(lambent_block));
    EXPECT_EQ(jobs[2].palette - jobs[0].palette, 2 * LAMBENT_JOB_BLOCKS * 32);
}

TEST(N64GameLights, TheSunsDirectionHasAnyLengthAndNoneMeansNoSun) {
    EXPECT_EQ(LitObject().colors({{0, 3e4F, 4e4F}, {1, 1, 1}, {0.1F, 0.1F, 0.1F}}), LitObject().colors(daylight));
    EXPECT_EQ(LitObject().colors({{0, 0, 0}, {1, 1, 1}, {0.1F, 0.1F, 0.1F}}),
              LitObject().colors({{1, 0, 0}, {0, 0, 0}, {0.1F, 0.1F, 0.1F}}));
}

TEST(N64GameLights, LampsOutOfReachCostNothing) {
    const lambent_lights lights{
        {0, 1, 0}, {}, {}, 3, {{{1e9F, 0, 0}, {1, 1, 1}, 5}, {{0, 0, 0}, {1, 1, 1}, 0}, {{2, 0, 0}, {1, 1, 1}, 1.5F}}};
    EXPECT_EQ(LitObject().light(lights).at(0).lighting.lamp_count, 1);
}

TEST(N64GameLights, AFarLampWithALongRangeShinesAsASunOfItsStrength) {
    const float share = (1 - 0.25F) * (1 - 0.25F);
    const Colors lamp = LitObject().colors({{0, 1, 0}, {}, {0.1F, 0.1F, 0.1F}, 1, {{{0, 300, 400}, {1, 1, 1}, 1000}}});
    const Colors sun = LitObject().colors({{0, 3, 4}, {share, share, share}, {0.1F, 0.1F, 0.1F}});
    for (int i = 0; i < 16; ++i) EXPECT_NEAR(lamp[i] >> 11, sun[i] >> 11, 1);
}

TEST(N64GameLights, AFarEyeAndDazzlingColoursStayInRange) {
    const lambent_lights dazzling{{0, 3, 4}, {1e20F, 2, -1e20F}}, limited{{0, 3, 4}, {2, 2, 0}};
    EXPECT_EQ(LitObject(1, 1).colors(dazzling, {{0, 0, 0x1p40F}}), LitObject(1, 1).colors(limited, {{0, 0, 100}}));
}

RC_GTEST_PROP(N64GameLights, ATransformAndItsInverseBringALampBack, ()) {
    const auto number = [] { return static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(-20, 21))) / 4; };
    lambent_transform there{}, back{};
    for (auto& axis : there.axes) std::ranges::generate(axis, number);
    std::ranges::generate(there.origin, number);
    RC_PRE(std::abs(lambent_invert(&there, &back)) > 1);
    const lambent_lights lights{{0, 1, 0}, {}, {}, 1, {{{number(), number(), number()}, {}, 1}}};
    const lambent_lights moved = lambent_move_lights(&lights, &there), returned = lambent_move_lights(&moved, &back);
    for (int i = 0; i < 3; ++i) {
        RC_ASSERT(std::abs(returned.lamps[0].position[i] - lights.lamps[0].position[i]) < 0.01F);
        RC_ASSERT(std::abs(returned.to_sun[i] - lights.to_sun[i]) < 0.01F);
    }
}

}  // namespace
}  // namespace lambent::n64::test
