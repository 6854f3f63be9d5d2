#include "import/image/image_file.h"
#include "inputs/input_test.h"
#include "process/disk_files.h"

namespace lambent::test {
namespace {

class ImageFiles : public InputTest {
protected:
    // A frame that shows its number as its count of covered pixels.
    static Pixels numbered(int number) {
        return paint(13, 3, [&](int x, int y) { return glm::vec4(0.5F, 0.5F, 1, y == 1 && x < number); });
    }
};

TEST_F(ImageFiles, AFolderIsReadInNumericOrderWithoutItsClutter) {
    for (int frame = 1; frame <= 12; ++frame) {
        write_png("-my fr\u00e4mes/" + std::to_string(frame) + (frame % 2 ? ".PNG" : ".png"), numbered(frame));
    }
    for (const std::string name : {"Thumbs.db", ".DS_Store", "._1.png", "old.png/note.txt"})
        write_text("-my fr\u00e4mes/" + name, "junk");
    const auto before = std::filesystem::current_path();
    std::filesystem::current_path(path());
    const Subject subject = load({"--", "-my fr\u00e4mes"});
    std::filesystem::current_path(before);
    ASSERT_EQ(subject.views.size(), 12U);
    for (int view = 0; view < 12; ++view) EXPECT_EQ(std::ssize(texels_of(subject, "", view)), view + 1);
}

TEST_F(ImageFiles, FilesKeepTheOrderGiven) {
    const auto first = write_png("n.png", numbered(2)), second = write_png("d.png", numbered(5));
    const Subject subject = load({first, second, first});
    ASSERT_EQ(subject.views.size(), 3U);
    EXPECT_EQ(texels_of(subject, "", 1).size(), 5U);
    EXPECT_FALSE(subject.has_albedo);
}

TEST_F(ImageFiles, AnImageIsKnownByItsContent) {
    EXPECT_EQ(texels_of(load({write_png("no extension", numbered(4))})).size(), 4U);
    EXPECT_EQ(texels_of(load({write_png("really a png.jpg", numbered(4))})).size(), 4U);
}

TEST_F(ImageFiles, MissingAndEmptyInputsAreNamed) {
    EXPECT_THAT(refusal({path("absent.png")}), HasSubstr("absent.png: no such file"));
    EXPECT_THAT(refusal({path("absent"), "--frame", "8x8"}), HasSubstr("absent: no such file"));
    EXPECT_THAT(refusal({write("zero.png", {})}), HasSubstr("zero.png: the file is empty"));
    EXPECT_THAT(refusal({write_text("words.png", "not a picture")}), HasSubstr("words.png: this is not an image"));
    write_text("bare/readme.txt", "");
    EXPECT_THAT(refusal({path("bare")}), HasSubstr("bare: the folder holds no"));
    for (const glm::vec4 color : {glm::vec4(0), glm::vec4(0.5F, 0.5F, 0.5F, 1), glm::vec4(0, 0, 0, 1)}) {
        EXPECT_THAT(refusal({write_png("blank.png", Pixels(8, 8, color))}),
                    HasSubstr("blank.png: the picture is empty"));
    }
}

TEST_F(ImageFiles, TruncatedFilesAreNamedWhereverTheyEnd) {
    const Pixels ball = flattened(ball_normals(), glm::vec3(0.5F));
    Bytes hdr = to_bytes("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 99 +X 8\n");
    // Each row is four runs.
    for (int row = 0; row < 99; ++row) hdr.insert(hdr.end(), {2, 2, 0, 8, 136, 90, 136, 60, 136, 30, 136, 128});
    for (const auto& [name, whole] : {std::pair("cut.png", png_file(ball)),
                                      {"cut.jpg", jpeg_file(ball)},
                                      {"cut.gif", gif_file({{numbered(3)}, {numbered(9)}})},
                                      {"cut.webp", webp_file({{ball}})},
                                      {"cut.tif", tiff_file(ball)},
                                      {"cut.tga", tga_file(ball)},
                                      {"cut.hdr", hdr},
                                      {"cut.exr", exr_file({{"", "RGB", ball}})}}) {
        for (int tenths = 1; tenths < 10; ++tenths) {
            const auto file = write(name, {whole.begin(), whole.begin() + whole.size() * tenths / 10});
            EXPECT_THAT(refusal({file}), AllOf(HasSubstr(name), HasSubstr("truncated")));
            // A file that has its full length before its bytes arrive may decode, but must not crash or hang.
            std::filesystem::resize_file(file, whole.size());
            const ProgramRun run = run_lambent({"inspect", file, "-o", path("zeroed.png")});
            EXPECT_TRUE(run.exit_code == 0 || run.err.find(name) != std::string::npos) << run.err;
        }
    }
}

TEST_F(ImageFiles, FramesOfDifferentSizesAreNamed) {
    write_png("f/1.png", ball_normals(16));
    write_png("f/2.png", ball_normals(24));
    EXPECT_THAT(refusal({path("f"), "--size", "8"}),
                AllOf(HasSubstr("2.png: it is 24x24"), HasSubstr("1.png is 16x16")));
}

TEST_F(ImageFiles, AnOversizedImageNamesTheFix) {
    const auto file = write_png("big.png", Pixels(161, 8, {0.5F, 0.5F, 1, 1}));
    EXPECT_THAT(refusal({file}), AllOf(HasSubstr("big.png: 161x8"), HasSubstr("--size 160x144")));
}

TEST_F(ImageFiles, LimitsAreCheckedBeforeDecoding) {
    // Only a header, so the refusal cannot have come from its pixels.
    const auto huge = write_text("huge.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16000 +X 16000\n");
    EXPECT_THAT(refusal({huge, "--size", "64"}), AllOf(HasSubstr("16000x16000"), HasSubstr("limit")));
    std::filesystem::resize_file(write_png("long.png", numbered(1)), (1 << 30) + 1);
    EXPECT_THAT(refusal({path("long.png")}), HasSubstr("limit of 1073741824"));
    for (int frame = 0; frame < 256; ++frame) write_png("many/" + std::to_string(frame) + ".png", numbered(1));
    EXPECT_EQ(load({path("many")}).views.size(), 256U);
    write_text("many/256.png", "");
    EXPECT_THAT(refusal({path("many")}), HasSubstr("limit of 256 views"));
}

TEST_F(ImageFiles, ASettingThatWouldDoNothingIsRefused) {
    EXPECT_THAT(refusal({write_png("a.png", numbered(1)), "--tilt", "10"}), HasSubstr("--tilt is only for models"));
}

TEST_F(ImageFiles, EveryExifOrientationComesUpright) {
    // Where each shows the stored image's top left corner, whose next pixels to the right are green.
    const std::array<glm::ivec2, 8> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    const Pixels stored = paint(32, 16, [](int x, int y) { return glm::vec4(x < 16 && y < 8, y < 8, 0.2F, 1); });
    for (int orientation = 1; orientation <= 8; ++orientation) {
        for (const auto& file : {write("a.jpg", with_orientation(jpeg_file(stored), orientation)),
                                 write("a.tif", tiff_file(stored, orientation))}) {
            const Image shown = disk_image(file);
            ASSERT_EQ(shown.width, orientation < 5 ? 32 : 16);
            const glm::ivec2 corner = corners[orientation - 1] * (shown.size() - 1),
                             opposite = shown.size() - 1 - corner;
            EXPECT_GT(shown(corner.x, corner.y).r, 0.8F) << orientation << file;
            EXPECT_GT((orientation < 5 ? shown(opposite.x, corner.y) : shown(corner.x, opposite.y)).g, 0.8F)
                << orientation << file;
        }
    }
}

TEST_F(ImageFiles, AColourImagesGammaIsHonouredAndSrgbIsKeptExactly) {
    const Rgb8 color{200, 100, 50};
    write_png("s_n.png", Pixels(4, 4, {0.5F, 0.5F, 1, 1}));
    const auto albedo = [&](glm::vec3 stored, const PngForm& form) {
        return to_rgb8(load({write_png("s.png", Pixels(4, 4, {stored, 1}), form)}).views[0](1, 1).albedo);
    };
    EXPECT_EQ(albedo(to_linear(color), {.depth = 16, .gamma = 1}), color);
    EXPECT_EQ(albedo(to_linear(color), {.depth = 16, .profile_gamma = 1}), color);
    EXPECT_EQ(albedo(glm::pow(to_linear(color), glm::vec3(1 / 1.8F)), {.depth = 16, .gamma = 1 / 1.8}), color);
    EXPECT_EQ(albedo(glm::vec3(200, 100, 50) / 255.F, {.gamma = 1 / 2.2}), color);

    DiskFiles files;
    const auto photo = write("s.jpg", with_profile(jpeg_file(Pixels(8, 8, {0.5F, 0.5F, 0.5F, 1})), 1));
    EXPECT_NEAR(load_image(files, photo).color(1, 1).g, 0.5, 0.01);
}

TEST_F(ImageFiles, ADeepTiffKeepsItsDepth) {
    DiskFiles files;
    const Pixels slope =
        paint(9, 3, [](int x, int y) { return glm::vec4(0.5F + 0.0005F * static_cast<float>(x + 9 * y)); });
    for (const bool as_floats : {false, true}) {
        const Image image = load_image(files, write("deep.tif", grey_tiff_file(slope, as_floats)));
        EXPECT_EQ(image.is_float(), as_floats);
        for (int i = 0; i < 27; ++i) {
            EXPECT_NEAR(image(i % 9, i / 9).b, slope.cells[i].r, 1e-5) << i;
            EXPECT_EQ(image(i % 9, i / 9).a, 1);
        }
    }
}

TEST_F(ImageFiles, AMapMayBeScaledToTheSizeThatItsErrorAdvises) {
    const auto floor = write_png("floor_n.png", Pixels(2048, 16, {0.5F, 0.5F, 1, 1}));
    EXPECT_THAT(refusal({floor, "--layer", "map"}), HasSubstr("--size 1024x1024"));
    EXPECT_EQ(load({floor, "--layer", "map", "--size", "1024x1024"}).views[0].width, 1024);
    EXPECT_THAT(refusal({floor, "--size", "1024x1024"}), HasSubstr("--layer map"));
}

TEST_F(ImageFiles, HeightsThatAreNoNumberAreZero) {
    Pixels ramp = paint(8, 8, [](int x, int) { return glm::vec4(x / 7.F); });
    const Surface expected = load({write("h.tif", grey_tiff_file(ramp, true))}).views[0];
    ramp(0, 2).r = NAN;
    ramp(0, 5).r = -INFINITY;
    expect_same_picture(load({write("h.tif", grey_tiff_file(ramp, true))}).views[0], expected, 0, 0);
}

}  // namespace
}  // namespace lambent::test
