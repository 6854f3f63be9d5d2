#include <gmock/gmock.h>
#include <spng.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "encode/png.h"
#include "support/workspace.h"

namespace lambent {
namespace {

using testing::HasSubstr;

constexpr Rgb8 brick{200, 60, 40}, moss{30, 120, 50};
constexpr Rgb8 facing_front{128, 128, 255}, facing_right{204, 128, 230}, facing_back{128, 128, 0};

Picture row_of(std::vector<Rgb8> pixels) {
    Picture picture(static_cast<int>(pixels.size()), 1);
    picture.cells = std::move(pixels);
    return picture;
}

// One row of RGBA as a TGA file, the simplest format with alpha.
Bytes tga_row(const std::vector<std::pair<Rgb8, std::uint8_t>>& pixels) {
    Bytes file{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, static_cast<std::uint8_t>(pixels.size()), 0, 1, 0, 32, 8};
    for (const auto& [color, alpha] : pixels) file.insert(file.end(), {color.b, color.g, color.r, alpha});
    return file;
}

struct IndexedTexture {
    Picture albedos, normals;
    std::size_t entries = 0;
};

class PaletteCommand : public testing::Test {
protected:
    test::ProgramRun run(const Bytes& albedo, const Bytes& normal, std::vector<std::string> flags) const {
        flags.insert(flags.begin(), {"palette", "--albedo", folder.write("albedo.png", albedo), "--normal",
                                     folder.write("normal.png", normal), "-o", folder.path("out")});
        return test::run_lambent(flags);
    }

    test::ProgramRun run(const Picture& albedo, const Picture& normal, std::vector<std::string> flags) const {
        return run(encode_png(albedo), encode_png(normal), std::move(flags));
    }

    // Looks each index up in the list of entries.
    IndexedTexture output() const {
        const Bytes png = folder.read("out/indices.png");
        const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> decoder(spng_ctx_new(0), spng_ctx_free);
        spng_set_png_buffer(decoder.get(), png.data(), png.size());
        spng_ihdr header{};
        spng_get_ihdr(decoder.get(), &header);
        EXPECT_EQ(header.color_type, SPNG_COLOR_TYPE_INDEXED);
        Bytes indices(static_cast<std::size_t>(header.width) * header.height);
        EXPECT_EQ(spng_decode_image(decoder.get(), indices.data(), indices.size(), SPNG_FMT_PNG, 0), 0);

        const auto entries = nlohmann::json::parse(folder.read_text("out/entries.json"));
        const Picture blank(static_cast<int>(header.width), static_cast<int>(header.height));
        IndexedTexture texture{blank, blank, entries.size()};
        for (std::size_t texel = 0; texel < indices.size(); ++texel) {
            const auto member = [&](const char* name) {
                const auto bytes = entries.at(indices[texel]).at(name).get<std::array<std::uint8_t, 3>>();
                return Rgb8{bytes[0], bytes[1], bytes[2]};
            };
            texture.albedos.cells[texel] = member("albedo");
            texture.normals.cells[texel] = member("normal");
        }
        return texture;
    }

    test::Workspace folder;
};

TEST_F(PaletteCommand, KeepsAFewColoursExactly) {
    const Picture albedo = row_of({brick, brick, moss, brick});
    const Picture normal = row_of({facing_front, facing_right, facing_front, facing_front});
    const auto result = run(albedo, normal, {"--size", "4x1"});
    ASSERT_EQ(result.exit_code, 0) << result.err;
    EXPECT_THAT(result.out, testing::AllOf(HasSubstr("3 of 16"), HasSubstr("no loss"), HasSubstr("tangent space")));
    EXPECT_EQ(output().albedos, albedo);
    EXPECT_EQ(output().normals, normal);
}

TEST_F(PaletteCommand, DefaultsTo64TexelsASideAnd16Entries) {
    Picture albedo(40, 30);
    for (std::size_t at = 0; at < albedo.cells.size(); ++at) albedo.cells[at].g = static_cast<std::uint8_t>(at);
    ASSERT_EQ(run(albedo, row_of({facing_front}), {}).exit_code, 0);
    EXPECT_EQ(output().albedos.width, 64);
    EXPECT_EQ(output().albedos.height, 64);
    EXPECT_EQ(output().entries, 16);
}

TEST_F(PaletteCommand, AveragesInLinearLightAndRenormalises) {
    const Picture normal = row_of({{204, 204, 195}, {51, 204, 195}, {204, 204, 195}, {53, 204, 195}});
    ASSERT_EQ(run(row_of({{0, 0, 0}, {255, 255, 255}}), normal, {"--size", "1"}).exit_code, 0);
    EXPECT_EQ(output().albedos, row_of({{188, 188, 188}}));
    EXPECT_EQ(output().normals, row_of({{128, 223, 212}}));
}

TEST_F(PaletteCommand, TransparentTexelsTakeNoEntries) {
    const Bytes albedo = tga_row({{brick, 255}, {{0, 0, 255}, 100}, {{255, 255, 255}, 0}, {moss, 200}});
    const auto result = run(albedo, encode_png(row_of({facing_front})), {"--size", "4x1", "--colors", "2"});
    ASSERT_EQ(result.exit_code, 0) << result.err;
    EXPECT_THAT(result.out, HasSubstr("2 texels transparent"));
    EXPECT_EQ(output().albedos(0, 0), brick);
    EXPECT_EQ(output().albedos(3, 0), moss);
}

TEST_F(PaletteCommand, IgnoresANormalMapsAlpha) {
    const Bytes normal = tga_row({{facing_right, 0}, {facing_front, 255}});
    ASSERT_EQ(run(encode_png(row_of({brick})), normal, {"--size", "2x1"}).exit_code, 0);
    EXPECT_EQ(output().normals, row_of({facing_right, facing_front}));
}

TEST_F(PaletteCommand, KnowsObjectSpaceByItsBackwardNormals) {
    const Rgb8 rim{249, 128, 89};
    EXPECT_THAT(run(row_of({brick}), row_of({facing_front, rim}), {}).out, HasSubstr("tangent space"));
    const Picture normal = row_of({facing_front, facing_back});
    EXPECT_THAT(run(row_of({brick}), normal, {}).out, HasSubstr("object space"));
    EXPECT_EQ(output().normals(63, 0), facing_back);
    EXPECT_THAT(run(row_of({brick}), normal, {"--space", "tangent"}).out, HasSubstr("tangent space"));
}

TEST_F(PaletteCommand, ReadsAGreyNormalMapAsHeights) {
    Picture rising(16, 1);
    for (std::uint8_t x = 0; x < 16; ++x) rising(x, 0) = to_rgb8(glm::vec3(srgb_to_linear(x / 15.F)));
    EXPECT_THAT(run(row_of({brick}), rising, {"--size", "16x1"}).out, HasSubstr("height map"));
    EXPECT_LT(output().normals(8, 0).r, 110);
    EXPECT_NEAR(output().normals(8, 0).g, 128, 1);
}

TEST_F(PaletteCommand, UndoesSrgbAndMendsBlackNormals) {
    const auto through_srgb = [](Rgb8 raw) { return to_rgb8(glm::vec3(raw.r, raw.g, raw.b) / 255.F); };
    const Picture normal = row_of({through_srgb(facing_front),
                                   through_srgb(facing_right),
                                   {0, 0, 0},
                                   through_srgb(facing_right),
                                   through_srgb({51, 128, 230})});
    EXPECT_THAT(run(row_of({brick}), normal, {"--size", "5x1"}).out, HasSubstr("saved as sRGB"));
    for (const int x : {1, 2}) {
        EXPECT_NEAR(output().normals(x, 0).r, facing_right.r, 1);
        EXPECT_NEAR(output().normals(x, 0).b, facing_right.b, 1);
    }
}

TEST_F(PaletteCommand, RefusesSwappedMapsUnlessTheSpaceIsGiven) {
    const Picture colors = row_of({{150, 110, 90}, {140, 120, 100}, {120, 100, 70}, {160, 100, 110}});
    EXPECT_THAT(run(row_of({facing_front}), colors, {}).err,
                testing::AllOf(HasSubstr("does not look like a normal map"), HasSubstr("--space")));
    EXPECT_EQ(run(row_of({facing_front}), colors, {"--space", "object"}).exit_code, 0);
}

TEST_F(PaletteCommand, BadInputNamesItsCauseAndLeavesEarlierOutput) {
    const Bytes albedo = encode_png(row_of({brick})), normal = encode_png(row_of({facing_front}));
    ASSERT_EQ(run(albedo, normal, {}).exit_code, 0);
    const auto expect_refusal = [&](const test::ProgramRun& result, const std::string& cause) {
        EXPECT_NE(result.exit_code, 0);
        EXPECT_THAT(result.err, HasSubstr(cause));
        EXPECT_EQ(output().albedos, Picture(64, 64, brick));
    };
    expect_refusal(run(albedo, normal, {"--colors", "257"}), "--colors: '257' is not a whole number from 1 to 256");
    expect_refusal(run(albedo, normal, {"--size", "64x0"}), "--size: '0' is not a whole number from 1 to 2048");
    expect_refusal(run(albedo, normal, {"--space", "world"}), "tangent, object");
    expect_refusal(run(albedo, to_bytes("text"), {}), "normal.png");
    expect_refusal(run(tga_row({{brick, 0}}), normal, {}), "every texel is more than half transparent");
    expect_refusal(test::run_lambent({"palette", "--albedo", folder.path("albedo.png"), "-o", folder.path("out")}),
                   "--normal is required");
    expect_refusal(test::run_lambent({"palette", "--albedo", folder.path("out/indices.png"), "--normal",
                                      folder.path("normal.png"), "-o", folder.path("out")}),
                   "both an input and an output");
}

}  // namespace
}  // namespace lambent
