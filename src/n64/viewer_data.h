#pragma once

#include "base/artifacts.h"
#include "n64/asset.h"
#include "n64/memory_image.h"
#include "n64/staging.h"

namespace lambent::n64 {

struct ViewerData {
    Bytes bytes;                  // as runtime/n64/viewer/format.h describes them
    std::uint32_t ram_bytes = 0;  // that the viewer needs in all
    std::vector<Piece> pieces;    // of `bytes`; exports follow the addresses in them
};

// Throws an Error that names the flags to lower if the console's RAM is too small.
ViewerData lay_out_viewer_data(const Asset& asset, const Staging& staging);

// The steps that objects and scenes share. The image starts with room for the header.
ViewerData finish_viewer_data(MemoryImage& image, console::Header header, const std::vector<console::Batch>& batches,
                              const Staging& staging, std::uint32_t most_jobs);

}  // namespace lambent::n64
