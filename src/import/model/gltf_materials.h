#pragma once

#include "import/model/gltf_file.h"
#include "import/model/source_model.h"

namespace lambent::gltf {

// Adds the file's materials to the model as meshes ask for them, with their images.
class Materials {
public:
    Materials(const File& file, SourceModel& model) : file_(file), model_(model) {}

    // The model's index for the primitive's material.
    int of_primitive(const Json& primitive);

private:
    SourceMaterial read(const Json& source);
    void read_reflectance(const Json& source, SourceMaterial& material);
    SourceMap map(const Json& owner, const char* key);
    int image(const Json& index);

    const File& file_;
    SourceModel& model_;
    std::map<int, int> materials_, images_;  // from the file's indices to the model's
    int named_ = 0;
};

}  // namespace lambent::gltf
