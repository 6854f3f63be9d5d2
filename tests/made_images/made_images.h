#pragma once

#include <functional>
#include <glm/glm.hpp>
#include <map>
#include <optional>
#include <string>

#include "base/artifacts.h"
#include "base/color.h"

// Image files, made as users' programs save them.
namespace lambent::test {

using Pixels = Grid<glm::vec4>;

Pixels paint(int width, int height, const std::function<glm::vec4(int x, int y)>& color);
Pixels recolor(Pixels pixels, const std::function<glm::vec4(glm::vec4)>& change);

// A ball's normals as 0.5 n + 0.5, with its coverage as straight alpha. `smooth` anti-aliases its edge.
Pixels ball_normals(int side = 40, bool smooth = true);
// The same image with its vectors transformed.
Pixels turned(const Pixels& normals, const glm::mat3& change);
// Without alpha, blended over a colour.
Pixels flattened(const Pixels& pixels, glm::vec3 background);

struct PngForm {
    int color_type = 6;  // PNG's own numbers: 0 grey, 2 RGB, 3 indexed, 4 grey and alpha, 6 RGBA
    int depth = 8;
    bool interlaced = false;
    std::optional<double> gamma;
    std::optional<double> profile_gamma;  // in an ICC profile
};

Bytes png_file(const Pixels& pixels, const PngForm& form = {});
Bytes jpeg_file(const Pixels& pixels);

// The same file with an EXIF block that gives this orientation.
Bytes with_orientation(Bytes jpeg, int orientation);
Bytes with_profile(Bytes jpeg, double gamma);
Bytes tiff_file(const Pixels& pixels, int orientation = 1);
Bytes grey_tiff_file(const Pixels& pixels, bool as_floats);  // or else at 16 bits
Bytes tga_file(const Pixels& pixels);

struct TimedPixels {
    Pixels pixels;
    int milliseconds = 100;
};
// Lossless. After the first frame, a GIF holds only what changed, as optimisers leave it.
Bytes gif_file(const std::vector<TimedPixels>& frames);
Bytes webp_file(const std::vector<TimedPixels>& frames);

struct ExrLayer {
    std::string prefix;   // such as "ViewLayer.Normal."
    std::string letters;  // such as "XYZ"
    Pixels pixels;
    bool half = false;
    std::string part;                   // layers with different names here go in different parts
    std::vector<std::string> spelling;  // in place of the letters
};

// `compression` is a value of Imf::Compression.
Bytes exr_file(const std::vector<ExrLayer>& layers, const std::map<std::string, std::string>& attributes = {},
               int compression = 3);

}  // namespace lambent::test
