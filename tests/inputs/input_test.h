#pragma once

#include <gmock/gmock.h>

#include "made_images/made_images.h"
#include "support/loading.h"
#include "support/workspace.h"

namespace lambent::test {

using ::testing::AllOf;
using ::testing::HasSubstr;
using Arguments = std::vector<std::string>;

class InputTest : public ::testing::Test, public Workspace {
protected:
    // The views for these inputs and flags, as a build gets them. Sets `said`.
    Subject load(const Arguments& arguments);
    // What the program prints as it refuses these inputs and flags.
    std::string refusal(Arguments arguments) const;

    std::string write_text(const std::string& name, std::string_view text) const { return write(name, to_bytes(text)); }
    std::string write_png(const std::string& name, const Pixels& pixels, const PngForm& form = {}) const {
        return write(name, png_file(pixels, form));
    }

    std::string said;
};

float degrees_between(glm::vec3 first, glm::vec3 second);

struct Difference {
    float mean_degrees = 0;  // where both are covered
    float edge_degrees = 0;  // the same, where the expected view is partly covered
    float outline = 0;       // pixels that only one covers, as a share of the expected view's
    float albedo = 0;        // mean distance
};

Difference difference(const Surface& actual, const Surface& expected);
void expect_same_picture(const Surface& actual, const Surface& expected, float degrees = 1, float outline = 0.01F);

// The pixels as views should have them, read without the importer.
Surface surface_of(const Pixels& normals);

// The covered texels of the materials with this name, or of all.
std::vector<Texel> texels_of(const Subject& subject, const std::string& material = "", int view = 0);

struct Box {
    int left, top, right, bottom;  // inclusive
};
Box covered_box(const Surface& view);

}  // namespace lambent::test
