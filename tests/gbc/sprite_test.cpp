#include <glm/geometric.hpp>
#include <random>

#include "base/error.h"
#include "gbc/console_test.h"
#include "gbc/engines/sprite/sprite.h"
#include "gbc/sprite_copy.h"
#include "gbc_support/game_watch.h"
#include "gbc_support/random_job.h"

namespace lambent::test {
namespace {

using gbc::SpriteLight;

Subject drawn_monk() { return load_views(source_path("examples/game-boy-art/monk.png"), {{"frame", "16x16"}}); }

TEST(Sprites, ThreeColorsTurnTheirLitSideToTheLightAndStayAsDrawn) {
    const Subject monk = drawn_monk();
    const gbc::Placement placement(monk, false);
    const gbc::SpriteSheet sheet(placement, 8, {}, 7);
    ASSERT_EQ(sheet.layers(), 1);
    const Surface& drawn = monk.views[0];
    const auto color_at = [&](int shading, int i) {
        return to_rgb8(sheet.colors()[sheet.pixels(0, shading).cells[i]].albedo);
    };
    for (int direction = 0; direction < SpriteLight::directions; ++direction) {
        const glm::vec3 towards = gbc::LightAngles{32 * direction, 64}.direction();
        int covered = 0, changed = 0;
        for (int i = 0; i < 256; ++i) {
            ASSERT_EQ(sheet.pixels(0, direction).cells[i] != gbc::clear_pixel, drawn.cells[i].covered());
            if (!drawn.cells[i].covered()) continue;
            ++covered;
            EXPECT_EQ(color_at(gbc::overhead_shading, i), to_rgb8(drawn.cells[i].albedo));
            const float gain = luminance(to_linear(color_at(direction, i))) - luminance(drawn.cells[i].albedo);
            if (std::abs(gain) < 0.01F) continue;
            ++changed;
            EXPECT_GT(gain * glm::dot(drawn.cells[i].normal, towards), 0) << direction << ", pixel " << i;
        }
        EXPECT_GT(changed, covered / 20) << direction;
        EXPECT_LT(changed, covered / 3) << direction;
        for (const int eye : {6 * 16 + 6, 7 * 16 + 9})
            EXPECT_EQ(color_at(direction, eye), color_at(gbc::overhead_shading, eye));
    }
}

TEST(Sprites, EachFrameHasItsOwnList) {
    Subject snake = made_subject({.width = 64, .height = 64, .views = 2, .fills_frame = true});
    for (int i = 0; i < 64 * 64; ++i) snake.views[i < 32 * 64].cells[i].coverage = 0;
    EXPECT_THROW(Exported(snake, {{"layer", "sprites"}}), Error);
    EXPECT_EQ(Exported(snake, {{"engine", "sprite"}}).exported.engine.report.number("sprites"), 32);
}

TEST(Sprites, TheViewerShowsWhatWasPredicted) {
    const Built built(made_subject({.width = 24, .height = 32, .colored = true}), {{"engine", "sprite"}});
    Debugger console(built.rom);
    console.run(first_second);
    console.run(2, button::select);
    for (const gbc::Pose pose : {gbc::Pose{1, {40, 30}, 1}, {2, {200, 4}}, {3, {150, 90}, 2}, {0, {250, 126}}}) {
        Screenshot shown = console.show(pose, 4, 4), predicted = built.rom.predict(pose);
        // Without the help line.
        shown.cells.resize(160 * (shown.height = 128));
        predicted.cells.resize(160 * (predicted.height = 128));
        EXPECT_TRUE(same_picture(shown, predicted)) << pose.view;
    }
    EXPECT_EQ(console.lost_writes(), 0);
}

// tests/gbc_support/console/crowd.c.
class Crowd : public GameWatch {
public:
    Crowd(const Exported& thing, bool single_speed)
        : GameWatch(build_with_sdcc(source_path("tests/gbc_support/console/crowd.c"), thing.files()), {&thing}) {
        constexpr int tall_sprites = 0x04;
        run(2);
        ask(1, single_speed);
        ask(0, gbc::lcdc::on | gbc::lcdc::sprites | (thing.exported.job.project().sprite.tall ? tall_sprites : 0));
        run(4);
    }

    void ask(int offset, int byte) { console.poke(console.address_of("asked") + offset, byte & 255); }
    int field(int copy, int offset) const {
        return console.address_of("thing_copies") + copy * gbc::sprite_copy::size + offset;
    }
};

struct CopyState {
    int frame = 0;
    bool flip_x = false, flip_y = false;
    SpriteLight light;
};

// The prediction for one copy, mirrored here, with the light mirrored to match. Returns its pixels' greatest error.
int copy_error(const Screenshot& screen, const Exported& thing, int copy, const CopyState& state, int palette_level) {
    const gbc::Placement& placement = thing.exported.job.placement();
    const gbc::Presets presets(thing.exported.job.project(), nullptr);
    const SpriteOptions& options = thing.exported.job.project().sprite;
    const gbc::SpriteSheet sheet(placement, options.tall ? 16 : 8,
                                 static_cast<int>(thing.exported.engine.report.number("layers")), 4);
    SpriteLight light = state.light;
    if (state.flip_x) light.direction = (12 - light.direction) % 8;
    if (state.flip_y) light.direction = (8 - light.direction) % 8;
    const gbc::SpritePixels& pixels = sheet.pixels(state.frame, shading_of(light));
    int most = 0;
    for (int i = 0; i < std::ssize(pixels.cells); ++i) {
        if (pixels.cells[i] == gbc::clear_pixel) continue;
        const int x = i % pixels.width - pixels.width / 2, y = i / pixels.width - pixels.height / 2,
                  middle = 40 + 20 * copy;
        const int shown = screen(middle + (state.flip_x ? -1 - x : x), middle + (state.flip_y ? -1 - y : y));
        const int wanted =
            gbc::nearest_color(sheet.colors()[pixels.cells[i]].lit(presets[0], palette_level), presets.lcd());
        for (const int shift : {0, 5, 10})
            most = std::max(most, std::abs((shown >> shift & 31) - (wanted >> shift & 31)));
    }
    return most;
}

void check_copies(const Exported& thing, bool single_speed, const std::function<int(int)>& palette_level) {
    Crowd game(thing, single_speed);
    std::mt19937 random(first_seed());
    std::vector<CopyState> states(thing.exported.job.project().sprite.copies);
    for (int round = 0; round < 8; ++round) {
        for (int copy = 0; copy < std::ssize(states); ++copy) {
            CopyState& state = states[copy] = {static_cast<int>(random() % thing.exported.job.placement().views()),
                                               random() % 2 == 0, random() % 2 == 0, SpriteLight::of(random() & 255)};
            game.console.poke(game.field(copy, gbc::sprite_copy::frame), state.frame);
            game.console.poke(game.field(copy, gbc::sprite_copy::flip), 0x20 * state.flip_x + 0x40 * state.flip_y);
            game.ask(2 + copy, state.light.byte());
        }
        // From here on the game sets a light of the export's own colour, which the console rounds differently.
        if (round == 5) game.ask(18, 0xED);
        game.run(4);
        for (int copy = 0; copy < std::ssize(states); ++copy) {
            EXPECT_LE(
                copy_error(game.console.screen(), thing, copy, states[copy], palette_level(states[copy].light.level)),
                round < 5 ? 0 : 3)
                << "copy " << copy << " in round " << round;
        }
    }
    EXPECT_EQ(game.broken_promises(), "");
}

TEST(Sprites, EachCopyHasItsOwnFrameFlipAndLight) {
    check_copies({drawn_monk(), {{"copies", "5"}, {"first-bank", "1"}, {"lcd", "raw"}}}, true, std::identity{});
}

TEST(Sprites, TallLayeredCopiesShareAFewLevelsOfLight) {
    const Exported thing(made_subject({.width = 18, .height = 20, .colored = true}), {{"copies", "4"},
                                                                                      {"layers", "2"},
                                                                                      {"tall-sprites", "true"},
                                                                                      {"first-bank", "1"},
                                                                                      {"lcd", "raw"},
                                                                                      {"vram-bank", "0"}});
    check_copies(thing, false, [](int level) { return level < 4 ? 0 : level < 12 ? 8 : 15; });
}

TEST(Sprites, ANamedAnimationKeepsItsTimes) {
    Subject monk = drawn_monk();
    monk.animations = {{"Idle", {0}, {100}}, {"Walk \"left\"", {1, 0}, {50, 117}}};
    const Exported thing(monk, {{"engine", "sprite"}, {"first-bank", "1"}});
    const Bytes header = thing.files().at("thing.h");
    EXPECT_NE(std::string(header.begin(), header.end()).find("#define THING_PLAY_WALK_LEFT 2"), std::string::npos);
    Crowd game(thing, false);
    game.console.poke(game.field(0, gbc::sprite_copy::animation), 2);
    std::string frames;
    for (int i = 0; i < 22; ++i) {
        game.run(1);
        frames += std::to_string(game.console.peek(game.field(0, gbc::sprite_copy::frame)));
    }
    EXPECT_EQ(frames, "1110000000111000000011");
}

TEST(Sprites, APlacedLightGivesItsDirectionAndFadesWithDistance) {
    const Exported thing(drawn_monk(), {{"engine", "sprite"}, {"first-bank", "1"}});
    Crowd game(thing, false);
    std::mt19937 random(first_seed());
    for (int i = 0; i < 150; ++i) {
        std::uniform_int_distribution<int> along(i < 130 ? -60 : -600, i < 130 ? 60 : 600);
        const glm::ivec2 lamp(along(random), along(random));
        for (int byte = 0; byte < 4; ++byte) game.ask(19 + byte, lamp[byte / 2] >> 8 * (byte % 2));
        game.run(1);
        const SpriteLight light = SpriteLight::of(game.console.peek(game.console.address_of("lamp_light")));
        const float share = glm::length(glm::vec2(lamp)) / 64;
        EXPECT_NEAR(light.level, 15 * std::max(1 - share * share, 0.F), 3) << lamp.x << ", " << lamp.y;
        if (light.level == 0 || share < 0.2F) continue;
        EXPECT_FALSE(light.overhead);
        const glm::vec2 towards = gbc::LightAngles{32 * light.direction, 64}.direction();
        EXPECT_GT(glm::dot(towards, glm::normalize(glm::vec2(lamp.x, -lamp.y))), 0.85F) << lamp.x << ", " << lamp.y;
    }
}

}  // namespace
}  // namespace lambent::test
