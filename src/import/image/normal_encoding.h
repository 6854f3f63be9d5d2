#pragma once

#include <glm/glm.hpp>
#include <optional>
#include <span>
#include <string>

#include "base/color.h"
#include "base/image.h"

namespace lambent {

// How an image's values stand for vectors, whatever their axes.
struct NormalEncoding {
    enum class Kind {
        remapped,   // 0.5 n + 0.5
        srgb,       // the same, saved through the sRGB curve
        whole_z,    // x and y remapped, z as it is
        without_z,  // x and y remapped
        as_is,      // floats from -1 to 1
        heights,    // grey, and no normal map at all
    };
    Kind kind = Kind::remapped;
    // Decoded, where an opaque image's border has one colour that is no normal.
    std::optional<glm::vec3> background;
    bool has_grey_areas = false;  // without them, a short vector is a crease and not a hole

    bool has_signed_z() const { return kind != Kind::whole_z && kind != Kind::without_z; }
    glm::vec3 decode(glm::vec3 stored) const;
    // Such as ", saved as sRGB"; empty for the usual form.
    std::string description() const;
};

inline glm::vec3 without_srgb(glm::vec3 c) { return {srgb_to_linear(c.r), srgb_to_linear(c.g), srgb_to_linear(c.b)}; }

inline glm::vec3 NormalEncoding::decode(glm::vec3 stored) const {
    if (kind == Kind::as_is) return stored;
    glm::vec3 vector = 2.F * (kind == Kind::srgb ? without_srgb(stored) : stored) - 1.F;
    if (kind == Kind::whole_z) vector.z = stored.z;
    if (kind == Kind::without_z) vector.z = std::sqrt(std::max(1 - vector.x * vector.x - vector.y * vector.y, 0.F));
    return vector;
}

// The pixel with any multiplication by alpha undone.
inline glm::vec4 straight_pixel(const Image& image, int x, int y) {
    const glm::vec4 pixel = image(x, y);
    return image.is_float() && pixel.a > 1e-3F && pixel.a < 1 ? glm::vec4(glm::vec3(pixel) / pixel.a, pixel.a) : pixel;
}

// Finds the encoding in which the vectors have unit length. Throws an Error, starting with `name`, for images whose
// normals cannot be recovered, and, unless the user `vouches` for them, for those that do not look like normals.
NormalEncoding detect_encoding(std::span<const Image* const> images, const std::string& name, bool vouches);

// The same for one frame of a set: it is read as the `others` are, unless its own pixels contradict that.
NormalEncoding confirm_encoding(const Image& image, const NormalEncoding& others, const std::string& name,
                                bool vouches);

}  // namespace lambent
