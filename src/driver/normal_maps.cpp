#include "driver/normal_maps.h"

#include <algorithm>

#include "base/error.h"
#include "driver/load_input.h"
#include "encode/png.h"
#include "import/image/image_subject.h"
#include "import/map/map_import.h"

namespace lambent {

Artifacts make_normal_maps(const Project& project, const ImportLog& log) {
    const bool is_tiled = is_tiled_map(log.files, project.inputs[0]);
    if (!is_tiled && input_kind(project, log.files) != only::images) {
        throw UsageError(project.inputs[0].string() + ": a model has normals of its own",
                         "give an image or a Tiled map");
    }
    if (is_tiled && (project.input.frame || project.input.scrolls)) {
        throw UsageError("--frame and --layer are only for images",
                         "leave them out: a Tiled map gives its own tile sizes");
    }
    Artifacts files;
    for (const auto& [art, normals] :
         (is_tiled ? make_tileset_normals : make_image_normals)(project.inputs, project.input, log)) {
        Picture picture(normals.width, normals.height);
        std::ranges::transform(std::get<Image::Bytes8>(normals.pixels), picture.cells.begin(), [](glm::u8vec4 pixel) {
            return Rgb8{pixel.r, pixel.g, pixel.b};
        });
        files[art.parent_path() / (art.stem().string() + "_n.png")] = encode_png(picture);
    }
    return files;
}

}  // namespace lambent
