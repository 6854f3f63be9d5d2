#pragma once

#include "base/artifacts.h"
#include "n64/page.h"
#include "n64/memory_image.h"
#include "n64/presentation.h"

namespace lambent::n64 {

struct ViewerData {
    Bytes bytes;                  // as runtime/n64/formats/model.h describes them
    std::uint32_t ram_bytes = 0;  // that the viewer needs in all
    std::vector<Piece> pieces;    // of `bytes`; exports follow the addresses in them
};

// Throws an Error that names the flags to lower if the console's RAM is too small.
ViewerData lay_out_viewer_data(const Object& asset, const Presentation& presentation);

// The steps that objects and scenes share. The image starts with room for the header.
ViewerData finish_viewer_data(MemoryImage& image, console::Header header, const std::vector<console::Batch>& batches,
                              const Presentation& presentation, std::uint32_t most_jobs);

}  // namespace lambent::n64
