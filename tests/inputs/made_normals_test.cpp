#include <random>

#include "import/image/image_content.h"
#include "import/image/image_file.h"
#include "import/image/made_normals.h"
#include "inputs/input_test.h"

namespace lambent::test {
namespace {

glm::vec4 paint_color(unsigned rgb) { return glm::vec4(rgb >> 16, rgb >> 8 & 255, rgb & 255, 255) / 255.F; }

Image image_of(const Pixels& pixels) {
    Image::Bytes8 bytes;
    for (const glm::vec4 pixel : pixels.cells) bytes.emplace_back(255.F * pixel + 0.5F);
    return {pixels.width, pixels.height, std::move(bytes)};
}

// A disc with a dark outline, and a patch of another colour.
Pixels outlined_disc(int side, unsigned fill, unsigned patch) {
    return paint(side, side, [&](int x, int y) {
        const float radius = glm::length(glm::vec2(x, y) + 0.5F - side / 2.F);
        if (radius > side / 2.F - 1) return glm::vec4(0);
        return paint_color(radius > side / 2.F - 2                                    ? 0
                           : std::abs(x - side / 3) < 2 && std::abs(y - side / 3) < 2 ? patch
                                                                                      : fill);
    });
}

// Blobs, bands, shading from one side or noise, in a few colours of one palette.
Pixels random_sprite(std::mt19937& random) {
    static const std::vector<std::vector<unsigned>> palettes{
        // PICO-8, DawnBringer 32, Sweetie 16, the Game Boy, GB Studio and some of the NES.
        {0x000000, 0x1d2b53, 0x7e2553, 0x008751, 0xab5236, 0x5f574f, 0xc2c3c7, 0xfff1e8, 0xff004d, 0xffa300, 0xffec27,
         0x00e436, 0x29adff, 0x83769c, 0xff77a8, 0xffccaa},
        {0x000000, 0x222034, 0x45283c, 0x663931, 0x8f563b, 0xdf7126, 0xd9a066, 0xeec39a, 0xfbf236, 0x99e550, 0x6abe30,
         0x37946e, 0x4b692f, 0x524b24, 0x323c39, 0x3f3f74, 0x306082, 0x5b6ee1, 0x639bff, 0x5fcde4, 0xcbdbfc, 0xffffff,
         0x9badb7, 0x847e87, 0x696a6a, 0x595652, 0x76428a, 0xac3232, 0xd95763, 0xd77bba, 0x8f974a, 0x8a6f30},
        {0x1a1c2c, 0x5d275d, 0xb13e53, 0xef7d57, 0xffcd75, 0xa7f070, 0x38b764, 0x257179, 0x29366f, 0x3b5dc9, 0x41a6f6,
         0x73eff7, 0xf4f4f4, 0x94b0c2, 0x566c86, 0x333c57},
        {0x0f380f, 0x306230, 0x8bac0f, 0x9bbc0f},
        {0x071821, 0x306850, 0x86c06c, 0xe0f8cf},
        {0x000000, 0xfcfcfc, 0x7c7c7c, 0x0000fc, 0x0078f8, 0x3cbcfc, 0x6888fc, 0x9878f8, 0x6844fc, 0xf878f8, 0xf83800,
         0xf8b800, 0x00b800, 0x008888, 0xb8b8f8, 0xe40058}};
    const auto below = [&](std::size_t count) { return static_cast<int>(random() % count); };
    const std::vector<unsigned>& palette = palettes[below(palettes.size())];
    std::vector<std::pair<glm::vec2, unsigned>> spots(2 + below(7));
    const int side = 8 << below(3), style = below(4);
    for (auto& spot : spots) spot = {{below(side), below(side)}, palette[below(palette.size())]};
    const bool is_outlined = below(2), is_opaque = below(5) == 0;
    return paint(side, side, [&](int x, int y) {
        const float radius = glm::length(glm::vec2(x, y) + 0.5F - side / 2.F) - side / 2.F;
        if (!is_opaque && radius > 0) return glm::vec4(0);
        if (!is_opaque && is_outlined && radius > -1) return paint_color(palette[0]);
        const int count = static_cast<int>(spots.size());
        if (style > 0)
            return paint_color(spots[style == 1   ? y * count / side
                                     : style == 2 ? (x + y) * count / (2 * side)
                                                  : below(count)]
                                   .second);
        return paint_color(std::ranges::min(spots, {}, [&](const auto& spot) {
                               return glm::distance(spot.first, glm::vec2(x, y));
                           }).second);
    });
}

TEST(TellingArtFromNormals, NoRandomSpriteIsTakenForANormalMap) {
    std::mt19937 random(1);
    int unsure = 0;
    for (int sprite = 0; sprite < 1000; ++sprite) {
        const Content content = judge_content(image_of(random_sprite(random)));
        EXPECT_TRUE(content != Content::normals && content != Content::heights) << sprite;
        unsure += content == Content::unsure;
    }
    EXPECT_LE(unsure, 2);
    RecordProperty("unsure", unsure);
}

TEST(TellingArtFromNormals, NoSharedNormalMapIsTakenForArt) {
    if (!shared_data("sprites")) GTEST_SKIP() << "no ../shared/data";
    DiskFiles files;
    for (const std::string folder : {"sprites", "maps", "materials"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(*shared_data(folder))) {
            const std::filesystem::path& file = entry.path();
            if (file.extension() != ".png" && file.extension() != ".jpg") continue;
            const bool is_normal_map = file.stem() == "normal" || file.stem().string().ends_with("_n");
            const Content content = judge_content(load_image(files, file));
            EXPECT_EQ(content >= Content::unsure, is_normal_map) << file;
            EXPECT_NE(content, Content::unsure) << file;
        }
    }
}

using MadeNormals = InputTest;

TEST_F(MadeNormals, ASpriteKeepsItsColoursAndIsRounded) {
    for (const auto& [fill, patch] :
         {std::pair(0xdf7126U, 0xac3232U), {0x8bac0f, 0x306230}, {0x639bff, 0x5b6ee1}, {0xaaaaaa, 0x555555}}) {
        const Subject subject = load({write_png("sprite.png", outlined_disc(32, fill, patch))});
        const Surface& view = subject.views.at(0);
        EXPECT_TRUE(subject.has_albedo);
        EXPECT_EQ(to_rgb8(view(16, 16).albedo),
                  (Rgb8{std::uint8_t(fill >> 16), std::uint8_t(fill >> 8), std::uint8_t(fill)}));
        EXPECT_TRUE(subject.is_lit(view(1, 16)) && !view(1, 1).covered());
        EXPECT_LT(degrees_between(view(16, 16).normal, {0, 0, 1}), 3);
        EXPECT_LT(view(4, 16).normal.x, -0.4F);
        EXPECT_GT(view(16, 4).normal.y, 0.4F);
    }
    const float usual = load({path("sprite.png")}).views[0](8, 20).normal.x;
    EXPECT_LT(load({path("sprite.png"), "--depth", "2"}).views[0](8, 20).normal.x, 1.5F * usual);
    EXPECT_NEAR(load({path("sprite.png"), "--depth", "0"}).views[0](8, 20).normal.x, 0, 0.01F);
    EXPECT_FALSE(load({path("sprite.png"), "--albedo", "none"}).has_albedo);
}

TEST_F(MadeNormals, APhotographAndAKeyedSpriteAreArtToo) {
    const Pixels sky = paint(
        64, 48, [](int x, int y) { return glm::vec4(0.25F + y / 150.F + x / 900.F, 0.5F + y / 200.F, 0.92F, 1); });
    EXPECT_TRUE(load({write("sky.jpg", jpeg_file(sky))}).has_albedo);
    const Pixels disc = outlined_disc(16, 0xdf7126, 0xac3232);
    expect_same_picture(load({write_png("keyed.png", flattened(disc, {1, 0, 1}), {2})}).views[0],
                        load({write_png("clear.png", disc)}).views[0], 0.01F, 0);
}

TEST_F(MadeNormals, PixelsThatSettleNothingAskForTheFlag) {
    const auto file =
        write_png("lilac.png", paint(8, 8, [](int x, int) { return glm::vec4(0.8F, 0.5F, 0.9F, x > 1); }));
    EXPECT_THAT(refusal({file}), AllOf(HasSubstr("--normals make"), HasSubstr("--normals camera")));
    EXPECT_TRUE(load({file, "--normals", "make"}).has_albedo);
    EXPECT_FALSE(load({file, "--normals", "camera"}).has_albedo);
}

TEST_F(MadeNormals, ASheetIsTreatedFrameByFrame) {
    // Frames that touch each other.
    const Pixels disc = outlined_disc(18, 0xdf7126, 0xac3232);
    const Pixels frame = paint(16, 16, [&](int x, int y) { return disc(x + 1, y + 1); });
    const Surface alone = load({write_png("one.png", frame)}).views[0];
    const Subject sheet = load(
        {write_png("sheet.png", paint(48, 16, [&](int x, int y) { return frame(x % 16, y); })), "--frame", "16x16"});
    for (const Surface& view : sheet.views) expect_same_picture(view, alone, 0.01F, 0);
}

TEST_F(MadeNormals, TilesMeetWithNoBevelAndMirrorExactly) {
    // A plain light tile, a plain dark one, one with a line of mortar, and its mirror image.
    const Image art = image_of(paint(32, 8, [](int x, int) {
        return paint_color(x < 8 ? 0xe0f8cf : x < 16 || x == 18 || x == 29 ? 0x306850 : 0x86c06c);
    }));
    const Image normals = make_normals(art, grid_pieces(art.size(), {8, 8}), ArtKind::tile, 1);
    for (int y = 0; y < 8; ++y) {
        for (int x = 0; x < 16; ++x) ASSERT_EQ(normals.srgb(x, y), glm::u8vec4(128, 128, 255, 255));
        for (int x = 0; x < 7; ++x) ASSERT_NEAR(normals.srgb(16 + x, y).r + normals.srgb(31 - x, y).r, 255, 1);
    }
    EXPECT_GT(normals(17, 4).r, 0.6F);
    EXPECT_LT(normals(19, 4).r, 0.4F);
    EXPECT_NEAR(normals(23, 4).r, 0.5F, 0.02F);
}

TEST_F(MadeNormals, TheSavedMapGivesTheSamePictureAndIsNeverReplaced) {
    const auto sprite = write_png("hero.png", outlined_disc(24, 0xdf7126, 0xac3232));
    const Surface made = load({sprite, "--depth", "1.5"}).views[0];
    ASSERT_EQ(run_lambent({"normals", sprite, "-o", path("hero_n.png"), "--depth", "1.5"}).exit_code, 0);
    expect_same_picture(load({sprite}).views[0], made, 0.01F, 0);
    EXPECT_THAT(said, HasSubstr("camera space, green up"));
    EXPECT_THAT(run_lambent({"normals", sprite, "-o", path()}).err, HasSubstr("hero_n.png: already exists"));
    EXPECT_GT(difference(load({sprite, "--normals", "make"}).views[0], made).mean_degrees, 3);
}

TEST_F(MadeNormals, AreNearTheArtistsOwn) {
    if (!shared_data("sprites")) GTEST_SKIP() << "no ../shared/data";
    for (const auto& [sprite, most] : {std::pair("skull", 10), {"godot_head", 14}, {"vase", 30}}) {
        const std::string art = (*shared_data("sprites") / sprite / "diffuse.png").string();
        const Surface painted = load({art, "--layer", "map"}).views[0];
        ASSERT_EQ(run_lambent({"normals", art, "-o", path(sprite + std::string(".png"))}).exit_code, 0);
        const Surface made =
            load({path(sprite + std::string(".png")), "--albedo", art, "--normals", "camera", "--layer", "map"})
                .views[0];
        const float degrees = difference(made, painted).mean_degrees;
        EXPECT_LT(degrees, most) << sprite;
        RecordProperty(sprite + std::string("_degrees"), std::to_string(degrees));
    }
}

}  // namespace
}  // namespace lambent::test
