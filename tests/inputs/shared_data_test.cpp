#include "base/error.h"
#include "import/image/image_file.h"
#include "inputs/input_test.h"
#include "support/loading.h"

namespace lambent::test {
namespace {

class SharedData : public InputTest {
protected:
    void SetUp() override {
        if (!shared_data("blender")) GTEST_SKIP() << "no ../shared/data";
    }
    static std::string data(const std::string& name) { return shared_data(name).value().string(); }
};

TEST_F(SharedData, EachWayOfSavingTheTurntableGivesOnePicture) {
    const Subject camera = load({data("blender/cam_raw16"), "--normals", "camera"});
    for (const std::string form :
         {"raw16", "raw8_dither", "raw8_grey", "raw8_opaque", "standard16", "raw16_zaway", "raw16_noaa"}) {
        SCOPED_TRACE(form);
        const Subject subject = load({data("blender/cam_" + form)});
        for (int view = 0; view < 8; ++view) {
            expect_same_picture(subject.views.at(view), camera.views[view], form == "raw16_noaa" ? 3 : 1);
        }
    }
    const Subject world = load({data("blender/world_raw16"), "--normals", "world-z-up"});
    expect_same_picture(world.views[0], camera.views[0]);
    for (const std::string form : {"world_raw16", "exr32_zip", "exr32_piz", "exr16_zip", "exr16_dwaa"}) {
        SCOPED_TRACE(form);
        const Subject subject = load({data("blender/" + form)});
        for (std::size_t view = 0; view < subject.views.size(); ++view)
            expect_same_picture(subject.views[view], world.views[view]);
        if (!form.starts_with("exr")) continue;
        EXPECT_GT(texels_of(subject, "Eyes").size(), 100U);
        EXPECT_LT(glm::distance(texels_of(subject, "Fur Brown").at(0).albedo, {0.45F, 0.2F, 0.06F}), 0.05F);
    }
    EXPECT_THAT(refusal({data("blender/cam_filmic8")}), HasSubstr("Filmic"));
    EXPECT_THAT(refusal({data("blender/world_raw16_noremap")}), HasSubstr("remap"));
}

TEST_F(SharedData, SuzanneIsWithinThreeDegreesOfBlendersRender) {
    const Subject blender = load({data("blender/cam_raw16")});
    for (const std::string format : {"glb", "obj", "fbx"}) {
        // FBX is in centimetres, and Blender's camera orbits the other way.
        const Subject ours = load({data("models/suzanne/suzanne." + format), "--views", "8", "--tilt", "0", "--span",
                                   format == "fbx" ? "320" : "3.2"});
        float degrees = 0;
        for (int view = 0; view < 8; ++view) {
            const Difference found = difference(ours.views[(8 - view) % 8], blender.views[view]);
            degrees += found.mean_degrees / 8;
            EXPECT_LT(found.outline, 0.01F);
        }
        EXPECT_LT(degrees, 3);
        RecordProperty(format + "_degrees", std::to_string(degrees));
    }
}

TEST_F(SharedData, TheOriginalsScenesKeepEveryLitUnlitAndEmptyPixel) {
    for (const auto& [scene, words] :
         {std::pair("teapot", "Z up"), {"gbspin", "world space, "}, {"suzanne", "camera space"}}) {
        const Subject subject = load({data("normal-maps/") + scene});
        EXPECT_THAT(said, HasSubstr(words));
        const Image first = disk_image(data("normal-maps/") + scene + "/0001.png");
        for (int y = 0; y < first.height; ++y) {
            for (int x = 0; x < first.width; ++x) {
                const float length = glm::length(2.F * glm::vec3(first(x, y)) - 1.F);
                ASSERT_EQ(subject.views[0](x, y).covered(), length > 0.7F);
                ASSERT_EQ(subject.is_lit(subject.views[0](x, y)), length > 0.7F && length < 1.42F);
            }
        }
    }
}

// Each of the 15 pairs of tiles has a real bump on the left and a mapped one on the right.
TEST_F(SharedData, MappedBumpsMatchTheRealOnesBesideThem) {
    const Surface view =
        load({data("models/normal_tangent_test/NormalTangentTest.glb"), "--views", "1", "--tilt", "0"}).views[0];
    const auto middles_of_runs = [](int length, const auto& is_covered) {
        std::vector<int> middles;
        for (int at = 1, start = 0; at < length; ++at) {
            if (is_covered(at) && !is_covered(at - 1)) start = at;
            if (!is_covered(at) && is_covered(at - 1)) middles.push_back((start + at) / 2);
        }
        return middles;
    };
    const Box box = covered_box(view);
    const auto rows = middles_of_runs(view.height, [&](int y) { return view(box.left + 3, y).covered(); });
    const auto columns = middles_of_runs(view.width, [&](int x) { return view(x, box.top + 3).covered(); });
    ASSERT_EQ(rows.size() * columns.size(), 30U);
    // The mean lean of each half of a bump does not depend on where the pixels fall.
    const auto lean = [&](int x, int y, glm::ivec2 side) {
        glm::vec2 sum(0);
        for (int dy = -8; dy <= 8; ++dy) {
            for (int dx = -8; dx <= 8; ++dx)
                sum += float(dx * side.x + dy * side.y) * glm::vec2(view(x + dx, y + dy).normal);
        }
        return glm::vec3(sum, 0);
    };
    float worst = 0;
    for (const int y : rows) {
        for (std::size_t pair = 0; pair < columns.size(); pair += 2) {
            for (const glm::ivec2 side : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
                worst =
                    std::max(worst, degrees_between(lean(columns[pair], y, side), lean(columns[pair + 1], y, side)));
            }
        }
    }
    EXPECT_LT(worst, 3);
    RecordProperty("worst_degrees", std::to_string(worst));
}

TEST_F(SharedData, PngSuiteAndTheOpenExrSamplesDecode) {
    int decoded = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(data("formats"))) {
        if (!entry.path().has_extension()) continue;
        EXPECT_NO_THROW(decoded += disk_image(entry.path()).width > 0) << entry.path();
    }
    EXPECT_EQ(decoded, 171);
}

}  // namespace
}  // namespace lambent::test
