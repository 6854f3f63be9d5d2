#include "inputs/input_test.h"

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
    for (const auto& [name, whole] : {std::pair("cut.png", png_file(ball)),
                                      {"cut.jpg", jpeg_file(ball)},
                                      {"cut.exr", exr_file({{"", "RGB", ball}})}}) {
        for (int tenths = 1; tenths < 10; ++tenths) {
            const auto file = write(name, {whole.begin(), whole.begin() + whole.size() * tenths / 10});
            EXPECT_THAT(refusal({file}), AllOf(HasSubstr(name), HasSubstr("truncated")));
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

}  // namespace
}  // namespace lambent::test
