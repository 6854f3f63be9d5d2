#pragma once

#include "import/model/source_model.h"

// Where a material has a diffuse and a specular colour, a metal's diffuse is black, and all its colour is in its
// specular. A console has only an albedo, so that takes the specular colour wherever the material is a metal.
namespace lambent {

// Whether a Phong specular map is worth loading, given the material's colour map, which may be null.
bool may_show_metal(const Texture* color_map);

// Changes the colour, or the colour map. `specular_map` may be null; it is taken to lie as the colour map does.
void show_metal(const SourceMaterial& source, const Texture* specular_map, SceneMaterial& material);

}  // namespace lambent
