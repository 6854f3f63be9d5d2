#pragma once

#include <optional>
#include <span>
#include <string>

#include "import/image/frame.h"
#include "import/image/made_normals.h"
#include "import/image/normal_axes.h"
#include "import/image/normal_encoding.h"

namespace lambent {

// Where a set of frames gets its normals. It is judged from a few of them, so that all are read alike.
struct Reading {
    enum class Source { normals, heights, art };
    Source source = Source::normals;
    NormalEncoding encoding;
    float depth = 1;             // of heights, in pixels; of art, as a strength
    std::optional<Green> green;  // by the file's name
    bool keeps_colors = true;    // of art

    // The axes of views that were read this way, with words for the summary.
    NormalAxes axes(const Subject& views, const InputOptions& options, bool may_be_world) const;
};

// `first` is the first sample's. Throws an Error that names the flags if the pixels cannot settle it.
Reading choose_reading(std::span<const Frame* const> samples, const FrameFiles& first, const InputOptions& options);
// The encoding of one frame of a set. Throws an Error if it is of another kind than the rest.
NormalEncoding confirm_reading(const Frame& frame, const Reading& reading, const InputOptions& options);

// For --depth where there are only normal maps.
UsageError idle_depth(const std::string& name);

// The pieces of art that are given normals one by one: those listed, or else a grid of this size.
struct ArtPieces {
    ArtKind kind = ArtKind::frame;
    glm::ivec2 grid{0};
    std::vector<Rect> listed;
};

// Makes the frame's shape a normal map, if it is not one. Art becomes the frame's albedo, unless that is declined.
void give_normals(Frame& frame, const Reading& reading, const ArtPieces& pieces);

}  // namespace lambent
