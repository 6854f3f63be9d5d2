#pragma once

#include <glm/ext/vector_int3_sized.hpp>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/grid.h"
#include "import/image/reading.h"

namespace lambent {

// A pixel of a map's art. It is small and exact, so that tiles can be compared as bytes.
struct ArtPixel {
    static constexpr float unit = 127;  // the length of `normal`

    glm::u8vec4 color{0};  // sRGB, in which Tiled blends layers, with straight alpha
    glm::i8vec3 normal{0, 0, unit};
    bool unlit = false;
};

using Artwork = Grid<ArtPixel>;

// Gives a map's images their normals, and tells how.
class ArtworkReader {
public:
    ArtworkReader(const InputOptions& options, const ImportLog& log) : options_(options), log_(log) {}

    // `transparent` is a colour that stands for nothing.
    Frame load(const FrameFiles& files, std::optional<glm::u8vec4> transparent = {}) const;
    // `tiles` are the pieces whose normals are made one by one, if there is no normal map.
    Artwork read(Frame frame, const FrameFiles& files, const ArtPieces& tiles);
    // Throws a UsageError if a setting had nothing to act on in all that was read. `name` starts the message.
    void check_settings_used(const std::string& name) const;

    std::vector<MadeNormalMap>* made = nullptr;  // if set, gets the normal maps that are made

private:
    const InputOptions& options_;
    const ImportLog& log_;
    bool used_depth_ = false, used_axes_ = false;
    std::set<std::string> said_;
};

}  // namespace lambent
